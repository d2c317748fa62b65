"""The two pages, and the way in from a reviewed hand."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from engine.cards.deck import format_cards
from engine.game.rules import BOARD_SIZES, CALL, PREFLOP, Betting
from engine.game.words import action_word, format_big_blinds
from engine.search.study import EARLIER_LIMIT, RIVER_LIMIT
from play.accounts.access import PlayerRequest, owned_or_404, with_player
from play.models import Hand
from play.study.forms import DepthForm, LineForm, SpotForm

_DEPTHS = (10, 15, 20, 25, 40, 60, 100, 200)  # big blinds


@require_safe
@ensure_csrf_cookie
@with_player
def solver(request: PlayerRequest) -> HttpResponse:
    context = {"form": SpotForm(), "line_form": LineForm(), "river": RIVER_LIMIT, "earlier": EARLIER_LIMIT}
    return render(request, "study/solver.html", context)


@require_safe
def preflop(request: HttpRequest) -> HttpResponse:
    return render(request, "study/preflop.html", {"form": DepthForm(), "depths": _DEPTHS})


@require_safe
def from_hand(request: HttpRequest, number: int, street: int) -> HttpResponse:
    public = owned_or_404(request, Hand, pk=number).public
    if not any(step.before.street == street for step in public.steps):
        raise Http404
    depth = format_big_blinds(min(public.stacks))
    if street == PREFLOP:
        return redirect(f"{reverse('study:preflop')}#depth={depth}")
    line = ", ".join(_typed(*step) for step in public.steps if step.before.street < street)
    board = format_cards(public.board[: BOARD_SIZES[street]], " ")
    return redirect(f"{reverse('study:solver')}#{urlencode({'board': board, 'depth': depth, 'line': line})}")


def _typed(betting: Betting, action: int) -> str:
    return action_word(betting, action) + (f" {format_big_blinds(action)}" if action > CALL else "")
