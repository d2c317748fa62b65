"""The table's page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play.accounts.access import PlayerRequest, with_player
from play.hands.opponents import OPPONENTS, RIVAL, rival_as_opponent
from play.models import DEEPEST, SHALLOWEST, Player, Table


@require_safe
@never_cache
@with_player
def table(request: PlayerRequest) -> HttpResponse:
    rival = Table.objects.filter(player=request.user).values_list("rival", flat=True).first()
    opponents = OPPONENTS | ({RIVAL: rival_as_opponent(rival)} if rival else {})
    context = {"opponents": opponents, "paces": Player.Pace.choices, "depths": (SHALLOWEST, DEEPEST)}
    return render(request, "play/table.html", context)
