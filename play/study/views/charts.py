"""Ranges for the page: read from text, or as Bluffr plays a line."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_POST, require_safe

from engine.blueprint.file import Blueprint
from engine.cards.range_text import parse_range
from engine.errors import InputError
from engine.game.rules import BOARD_SIZES
from engine.game.view import Public
from engine.preflop.charts import chart_at
from play.compute.capacity import BusyError, Priority, capacity
from play.study.forms import ChartForm, LineForm, sentence
from play.study.preflop import describe_chart
from play.study.views.answers import field_errors, problem, wanted_line
from play.study.walking import rounded, spot_fields
from play.versions.blueprints import live_blueprint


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
    try:
        return _solved(partial(_fields_after, live_blueprint(), form.public))
    except InputError as error:
        form.add_error("line", sentence(error))
        return field_errors(form)


@require_safe
def chart(request: HttpRequest) -> JsonResponse:
    """One point of the betting before the flop."""
    if not (form := ChartForm(request.GET)).is_valid():
        return field_errors(form)
    return _solved(partial(describe_chart, live_blueprint(), form.start, wanted_line(request), form.menu))


def _fields_after(blueprint: Blueprint, public: Public) -> dict[str, str]:
    # Without the newest cards, whose blocking would only break up whole starting hands in the text.
    before = replace(public, board=public.board[: BOARD_SIZES[public.betting.street - 1]])
    return spot_fields(public.betting, public.board, chart_at(blueprint, before).ranges)


def _solved(describe: Callable[[], dict[str, Any]]) -> JsonResponse:
    try:
        return JsonResponse(capacity.run(Priority.PAGE, describe))
    except BusyError:
        return problem(503, "The server is too busy. Try again in a minute.")
