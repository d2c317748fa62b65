"""The table's page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play.accounts.access import PlayerRequest, with_player
from play.hands.opponents import OPPONENTS
from play.models import DEEPEST, SHALLOWEST, Player


@require_safe
@never_cache
@with_player
def table(request: PlayerRequest) -> HttpResponse:
    context = {"opponents": OPPONENTS, "paces": Player.Pace.choices, "depths": (SHALLOWEST, DEEPEST)}
    return render(request, "play/table.html", context)
