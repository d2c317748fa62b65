"""The health check, the icon and the error pages."""

import logging

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.errors import InputError
from play.models import Table
from play.versions import blueprints
from play.web.refusals import refuse

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 if a hand could be dealt now."""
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
