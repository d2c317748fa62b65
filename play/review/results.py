"""The figures of the results page."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from django.db.models import Count, FloatField, Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from engine.arena.statistics import Score, score_hands
from engine.arrays import Doubles
from play.review.models import Entry, GradedDecision
from play.review.spots import SPOT_NAMES, turns

MEASURES = ("Raw", "All-in adjusted", "Luck-adjusted (AIVAT)")

_LEAKS_SHOWN = 8
_COLUMN_OF_MOVE = {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}


class Frequencies(NamedTuple):
    """In one kind of spot."""

    times: int
    percents: tuple[int, ...]  # fold, check or call, bet or raise


class SpotFrequencies(NamedTuple):
    name: str
    own: Frequencies
    advised: Frequencies  # Bluffr's with the player's cards, where they are graded
    other: Frequencies


class Leak(NamedTuple):
    spot: str
    name: str
    move: str
    decisions: int
    costly: int  # those that lost anything
    loss: float


def winnings(entries: QuerySet[Entry]) -> Doubles:
    """[measure, hand] in chips, oldest hand first. A hand that is not yet adjusted counts as it is."""
    adjusted = (Coalesce(name, "net", output_field=FloatField()) for name in ("all_in_net", "luck_net"))
    rows = entries.order_by("played_at", "pk").values_list("net", *adjusted)
    return np.array(list(rows), np.float64).reshape(-1, len(MEASURES)).T


def scores(chips: Doubles) -> list[tuple[str, float, Score]]:
    return [(name, float(row.sum()), score_hands(row)) for name, row in zip(MEASURES, chips, strict=True)]


def frequencies(entries: QuerySet[Entry]) -> list[SpotFrequencies]:
    """What the player did, beside what Bluffr would have done and what their opponents did."""
    counts: defaultdict[tuple[str, bool], list[int]] = defaultdict(lambda: [0, 0, 0])
    for seat, line, hands in entries.order_by().values_list("seat", "line").annotate(Count("pk")):
        for turn in turns(line):
            counts[turn.spot, turn.seat == seat][_COLUMN_OF_MOVE[turn.move]] += hands
    sums = _graded(entries).values_list("spot").annotate(Count("pk"), Sum("would_fold"), Sum("would_raise"))
    advised = {
        spot: _frequencies(folds, times - folds - raises, raises) for spot, times, folds, raises in sums
    }
    rows = (
        SpotFrequencies(
            name,
            _frequencies(*counts[spot, True]),
            advised.get(spot, _frequencies()),
            _frequencies(*counts[spot, False]),
        )
        for spot, name in SPOT_NAMES.items()
    )
    return [row for row in rows if row.own.times or row.other.times]


def _frequencies(*moves: float) -> Frequencies:
    times = round(sum(moves))
    return Frequencies(times, tuple(round(100 * count / times) for count in moves) if times else ())


def _graded(entries: QuerySet[Entry]) -> QuerySet[GradedDecision]:
    return GradedDecision.objects.filter(entry__in=entries.exclude(mark=None).order_by().values("pk"))


def leaks(entries: QuerySet[Entry]) -> Iterable[Leak]:
    """The kinds of decision that lost the most in all."""
    rows = (
        _graded(entries)
        .values_list("spot", "move")
        .annotate(decisions=Count("pk"), costly=Count("pk", filter=Q(loss__gt=0)), lost=Sum("loss"))
    )
    worst = rows.filter(lost__gt=0).order_by("-lost")[:_LEAKS_SHOWN]
    return [Leak(spot, SPOT_NAMES[spot], *figures) for spot, *figures in worst]
