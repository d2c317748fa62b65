"""A tracker's statistics, whole or split."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from play.accounts.access import PlayerRequest, with_player
from play.review.background import wake
from play.review.depths import DEPTH_NAMES
from play.review.models import Entry, Position
from play.review.self_play import HANDS, depths_waiting
from play.review.statistics import STATISTICS
from play.review.tallies import Group, Tally, most_met, tally
from play.review.views.listing import query_of
from play.review.views.scope import Scope
from play.web.refusals import refuse

MOST_COLUMNS = 12  # stakes or opponents

# Each split's name, and the columns that it groups by.
_SPLITS = {
    "": ("All", ()),
    "position": ("Position", ("position",)),
    "depth": ("Depth", ("depth",)),
    "stake": ("Stake", ("stake",)),
    "opponent": ("Opponent", ("opponent", "site")),
}


class TallyColumn(NamedTuple):
    heading: str
    tally: Tally
    filters: Mapping[str, str]  # that choose its hands
    page: str = ""  # that is about it alone


@require_safe
@with_player
def statistics(request: PlayerRequest) -> HttpResponse:
    if (split := request.GET.get("split", "")) not in _SPLITS:
        return refuse(request, 400, "The split must be position, depth, stake or opponent.")
    scope, by = Scope(request), _SPLITS[split][1]
    entries, more = scope.entries, False
    if split == "opponent":
        names = list(most_met(entries)[: MOST_COLUMNS + 1])
        entries, more = entries.filter(opponent__in=names[:MOST_COLUMNS]), len(names) > MOST_COLUMNS
    order = sorted(tallies := tally(entries, by))
    if split in ("stake", "opponent"):
        order.sort(key=lambda group: -tallies[group].winnings.score.hands)
        order, more = order[:MOST_COLUMNS], more or len(order) > MOST_COLUMNS
    columns = [_column(split, group, tallies[group], scope.filters) for group in order]
    context = scope.context() | table_context(request, scope, columns)
    context |= {"split": split, "splits": {key: name for key, (name, _) in _SPLITS.items()}, "more": more}
    return render(request, "review/statistics.html", context, status=scope.status)


def _column(split: str, group: Group, counted: Tally, filters: dict[str, str]) -> TallyColumn:
    if not split:
        return TallyColumn("You", counted, filters)
    heading, narrower, page = str(group[0]), {split: str(group[0])}, "review:statistics"
    if split == "position":
        heading, narrower = str(Position(group[0]).label), {split: Position(group[0]).name.lower()}
    elif split == "depth":
        heading = DEPTH_NAMES[group[0]]
    elif split == "opponent":
        heading = f"Against {heading}"
        narrower, page = {"against": group[0], "site": group[1]}, "review:opponent"
    return TallyColumn(heading, counted, filters | narrower, reverse(page) + query_of(filters | narrower))


def table_context(request: PlayerRequest, scope: Scope, columns: list[TallyColumn]) -> dict[str, Any]:
    """For review/tallies.html. A bigger table's hands all saw a flop, so they say nothing of the preflop."""
    hands = reverse("review:list")
    rows = [
        (
            statistic,
            [(one.tally.rates[key], hands + query_of({**one.filters, "stat": key})) for one in columns],
        )
        for key, statistic in STATISTICS.items()
        if not (statistic.preflop and scope.big_table)
    ]
    return {"columns": columns, "rows": rows, "self_play_hands": HANDS, **_pending(request)}


def _pending(request: PlayerRequest) -> dict[str, int]:
    uncounted = Entry.objects.filter(events=None)
    pending = {
        "uncounted": uncounted.filter(player=request.user).count() if uncounted.exists() else 0,
        "unmeasured": depths_waiting(),
    }
    if any(pending.values()):
        wake()
    return pending


@require_safe
@with_player
def progress(request: PlayerRequest) -> JsonResponse:
    return JsonResponse(_pending(request))
