"""Ranges for the page: read from text, or taken from the blueprint."""

from dataclasses import replace

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from engine.blueprint.mixes import range_mix
from engine.bot.belief import blueprint_ranges
from engine.cards.holdings import any_two
from engine.cards.range_text import parse_range
from engine.errors import InputError
from engine.game.rules import BOARD_SIZES, start_hand
from engine.game.view import Public
from play.blueprints import live_blueprint
from play.study.forms import DepthForm, LineForm, sentence
from play.study.views.answers import field_errors, problem, wanted_line
from play.study.walking import describe_walk, rounded, spot_fields, walk

_DICE = 0  # for translating bets that are off the blueprint's menu, so that an address always means the same


@require_POST
def read_range(request: HttpRequest) -> JsonResponse:
    try:
        return JsonResponse({"weights": rounded(parse_range(request.POST.get("text", "")))})
    except InputError as error:
        return problem(422, sentence(error))


@require_safe
def line_ranges(request: HttpRequest) -> JsonResponse:
    if not (form := LineForm(request.GET)).is_valid():
        return field_errors(form)
    public, blueprint = form.public, live_blueprint()
    # Without the newest cards, whose blocking would only break up whole starting hands in the text.
    before = replace(public, board=public.board[: BOARD_SIZES[public.betting.street - 1]])
    oop, ip = blueprint_ranges(blueprint, before, _DICE)
    try:
        return JsonResponse(spot_fields(public.betting, public.board, (oop, ip)))
    except InputError as error:
        form.add_error("line", sentence(error))
        return field_errors(form)


@require_safe
def chart(request: HttpRequest) -> JsonResponse:
    """One node of the blueprint's play before the flop."""
    if not (form := DepthForm(request.GET)).is_valid():
        return field_errors(form)
    stacks, blueprint = form.stacks, live_blueprint()
    end = walk(
        start_hand(stacks),
        (any_two(), any_two()),
        lambda line: range_mix(blueprint, Public(stacks, (), line), _DICE),
        wanted_line(request),
    )
    return JsonResponse(describe_walk(end, ()))
