"""Ranges for the page: read from text, or as Bluffr plays a line."""

from dataclasses import replace

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.blueprint.file import Blueprint
from engine.cards.range_text import parse_range
from engine.errors import InputError
from engine.game.rake import Rake
from engine.game.rules import BOARD_SIZES
from engine.game.view import Public
from engine.preflop.charts import chart_at
from play.compute.capacity import Priority, capacity
from play.study.fields import sentence
from play.study.forms import ChartForm, LineForm
from play.study.preflop import describe_chart, without_strays
from play.study.views.answers import field_errors, refusals_in_json, wanted_line
from play.study.walking import rounded, spot_fields
from play.versions.blueprints import live_blueprint

_MOST_WARNINGS = 3


@require_POST
@refusals_in_json
def read_range(request: HttpRequest) -> JsonResponse:
    warnings: list[str] = []
    weights = parse_range(request.POST.get("text", ""), warnings.append)
    return JsonResponse(
        {"weights": rounded(weights), "warning": " ".join(map(sentence, warnings[:_MOST_WARNINGS]))}
    )


@require_safe
@refusals_in_json
def line_ranges(request: HttpRequest) -> JsonResponse:
    if not (form := LineForm(request.GET)).is_valid():
        return field_errors(form)
    try:
        return JsonResponse(
            capacity.run(Priority.PAGE, _fields_after, live_blueprint(), form.public, form.raked)
        )
    except InputError as error:
        form.add_error("line", sentence(error))
        return field_errors(form)


@require_http_methods(["GET", "HEAD", "POST"])
@refusals_in_json
def chart(request: HttpRequest) -> JsonResponse:
    """One point of the betting before the flop: `at` some actions, or after a `line` in words.

    Locks can be too long for a query, and are then posted.
    """
    if not (form := ChartForm(request.GET.dict() | request.POST.dict())).is_valid():
        return field_errors(form)
    wanted = wanted_line(request) or form.cleaned_data["line"]
    arguments = live_blueprint(), form.start, wanted, form.menu, form.raked, form.cleaned_data["locks"]
    return JsonResponse(capacity.run(Priority.PAGE, describe_chart, *arguments))


def _fields_after(blueprint: Blueprint, public: Public, rake: Rake) -> dict[str, str]:
    # Without the newest cards, whose blocking would only break up whole starting hands in the text.
    before = replace(public, board=public.board[: BOARD_SIZES[public.betting.street - 1]])
    ranges = without_strays(chart_at(blueprint, before, rake=rake).ranges)
    return spot_fields(public.betting, public.board, ranges)
