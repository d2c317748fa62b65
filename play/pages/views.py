"""The health check, the icon and the error pages."""

import logging
import sys
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.errors import InputError
from play.models import Table
from play.versions import blueprints
from play.web import disk
from play.web.refusals import refuse

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 if a hand could be dealt now."""
    if connection.vendor == "sqlite" and disk.is_full():
        logger.warning("Cannot deal: the disk is full")
        return JsonResponse({"error": "the disk is full"}, status=503)
    try:
        Table.objects.exists()
        blueprints.live_blueprint()
    except (Error, InputError) as error:
        logger.warning("Cannot deal: %s", error)
        part = "database" if isinstance(error, Error) else "blueprint"
        return JsonResponse({"error": f"the {part} is not available"}, status=503)
    return JsonResponse({"status": "ok"})


@require_safe
def icon(request: HttpRequest) -> HttpResponse:
    """For pages that name none, such as the admin's."""
    return redirect(static("logo.svg"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": "there is no such route; see /api/v1/docs"}, status=404)
    return refuse(request, 404, "There is no such page, or it belongs to someone else.")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    causes: dict[type[Exception], str] = {
        TooManyFilesSent: f"Send at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at once, or zip them.",
        TooManyFieldsSent: f"A form may have at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields.",
        RequestDataTooBig: "That is too much text for a form: send it as a file.",
        DisallowedHost: "This site does not answer to that name. Its owner can add it to BLUFFR_HOSTS.",
        MultiPartParserError: "That form arrived damaged. Send it again.",
    }
    return _error_page(400, causes.get(type(exception), "The server cannot read that request."))


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if disk.is_out_of_room(error) or (isinstance(error, Error) and disk.is_full()):
        return _error_page(507, "The server's disk is full. Your hands are safe; try again later.")
    if isinstance(error, blueprints.UnreadableBlueprintError):
        return _error_page(503, "Bluffr's blueprint is damaged, and an administrator has to repair it.")
    return defaults.server_error(request)


def _error_page(status: int, cause: str) -> HttpResponse:
    """Without the request, which may be what is broken."""
    page = render_to_string("play/refusal.html", {"title": HTTPStatus(status).phrase, "cause": cause})
    return HttpResponse(page, status=status)
