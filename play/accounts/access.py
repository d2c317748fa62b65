"""Who is asking, and what is theirs."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.cache import patch_cache_control

from play.models import Player
from play.web.limits import HOUR, client_address, seconds_to_wait
from play.web.refusals import too_many

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"

_SEEN_PRECISION = timedelta(hours=1)

Arguments = ParamSpec("Arguments")
Owned = TypeVar("Owned", bound=Model)


class PlayerRequest(HttpRequest):
    """The request that a view under `with_player` gets."""

    user: Player


def with_player(
    view: Callable[Concatenate[PlayerRequest, Arguments], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Make a guest of a visitor who is not signed in."""

    @wraps(view)
    def seat_and_call(request: Any, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> HttpResponseBase:
        if request.user.is_authenticated:
            request.session.modified |= mark_seen(request.user)  # which renews the cookie
        elif wait := seconds_to_wait(
            f"guests:{client_address(request)}", settings.LIMITS.guests_per_hour, HOUR
        ):
            return too_many(request, "Too many new guests have come from your address.", wait)
        else:
            if was_signed_out(request):
                messages.warning(
                    request, "You were signed out, so this is a new guest. Sign in for your hands."
                )
            login(request, create_guest(), PASSWORD_BACKEND)
        response = view(request, *args, **kwargs)
        patch_cache_control(response, private=True)
        return response

    return seat_and_call


def was_signed_out(request: HttpRequest) -> bool:
    """Whether the browser still counts on a session that has ended."""
    return bool(request.COOKIES.get(settings.SESSION_COOKIE_NAME)) and not request.user.is_authenticated


def create_guest() -> Player:
    # Nobody can choose a name with a colon in it.
    return Player.objects.create_user(f"guest:{secrets.token_hex(8)}", is_guest=True)


def mark_seen(player: Player) -> bool:
    """True if the player had been away."""
    now = timezone.now()
    if away := now - player.last_seen > _SEEN_PRECISION:
        Player.objects.filter(pk=player.pk).update(last_seen=now)
    return away


def owned_or_404(request: HttpRequest, model: type[Owned], **lookup: Any) -> Owned:
    """The requester's own row of a model with a `player` field. Another's seems not to exist."""
    if not request.user.is_authenticated:
        raise Http404
    return get_object_or_404(model, player=request.user, **lookup)
