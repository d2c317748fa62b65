"""The solver and the charts, and the way in from a reviewed hand."""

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
from play.study.forms import FLOP_COUNTS, DepthForm, LineForm, SpotForm
from play.study.models import NamedRange

# In big blinds; a rake is a percentage and its cap.
_CHOICES: dict[str, object] = {"depths": (10, 15, 20, 25, 40, 60, 100, 200), "rakes": ((5, 1), (5, 4))}


@require_safe
@ensure_csrf_cookie
@with_player
def solver(request: PlayerRequest) -> HttpResponse:
    context = {
        "form": SpotForm(),
        "line_form": LineForm(),
        "river": RIVER_LIMIT,
        "earlier": EARLIER_LIMIT,
        "flop_counts": FLOP_COUNTS,
        "named_ranges": NamedRange.objects.filter(player=request.user).only("name").order_by("name", "pk"),
    }
    return render(request, "study/solver.html", context | _CHOICES)


@require_safe
@ensure_csrf_cookie
def preflop(request: HttpRequest) -> HttpResponse:
    return render(request, "study/preflop.html", {"form": DepthForm(label_suffix="")} | _CHOICES)


@require_safe
def from_hand(request: HttpRequest, number: int, street: int) -> HttpResponse:
    public = owned_or_404(request, Hand, pk=number).public
    if not any(step.before.street == street for step in public.steps):
        raise Http404
    game = {"depth": format_big_blinds(min(public.stacks))}
    if public.ante:
        game["ante"] = format_big_blinds(public.ante)
    if street == PREFLOP:
        return redirect(f"{reverse('study:preflop')}#{urlencode(game)}")
    line = ", ".join(_typed(*step) for step in public.steps if step.before.street < street)
    board = format_cards(public.board[: BOARD_SIZES[street]], " ")
    address = urlencode({"board": board, **game, "line": line, "at": ""})
    return redirect(f"{reverse('study:solver')}#{address}")


def _typed(betting: Betting, action: int) -> str:
    return action_word(betting, action) + (f" {format_big_blinds(action)}" if action > CALL else "")
