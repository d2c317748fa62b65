"""The figures of the results page."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from django.db.models import Count, F, Func, Q, QuerySet, Sum, TextField, Value
from numpy.typing import NDArray

from engine.arena.statistics import Score, score_hands
from engine.arrays import Doubles
from engine.game.rules import BIG_BLIND
from play.review.chart import ResultsGraph, draw
from play.review.models import Entry, GradedDecision, Mark
from play.review.rows import row_cursor
from play.review.spots import SPOT_NAMES, SpotMove, turns

MEASURES = ("Raw", "All-in adjusted", "Luck-adjusted (AIVAT)")
PARTS = ("At showdown", "Without showdown")  # of the raw result

_NUMBERS = ("net", "all_in_net", "luck_net", "big_blind", "money")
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


class Ledger:
    """Some hands' results, oldest first, read in one query."""

    def __init__(self, entries: QuerySet[Entry]) -> None:
        # Reading a column costs more than anything done with it, so the small ones come in pairs.
        label = Func("line", Value(" "), "currency", function="", arg_joiner=" || ", output_field=TextField())
        columns = (*_NUMBERS, 2 * F("reached") + F("seat"), label)
        types = [*((name, np.float64) for name in _NUMBERS), ("place", np.int64), ("label", object)]
        with row_cursor(entries.order_by("played_at", "pk").values_list(*columns)) as rows:
            table = np.fromiter(rows, types)
        kinds: defaultdict[str, int] = defaultdict(count().__next__)
        kind = np.fromiter(map(kinds.__getitem__, table["label"]), np.int64)
        reached, seats = np.divmod(table["place"], 2)
        *measures, big_blinds, money = (table[name] for name in _NUMBERS)
        self.hands = len(table)
        # [measure, hand]. A hand that is not yet adjusted counts as it is.
        self.chips: Doubles = np.where(np.isnan(measures), measures[0], measures)
        self._cents: Doubles = 100 * (money + (self.chips - self.chips[0]) * big_blinds / BIG_BLIND)
        lines, currencies = np.array([one.split(" ", 1) for one in kinds], object).reshape(-1, 2).T
        self._showdowns = reached == Entry.Reached.SHOWDOWN.value
        self._in_currency = {one: (currencies == one)[kind] for one in sorted(set(currencies)) if one}
        self.lines: Counter[tuple[int, str]] = Counter()  # hands, by the player's seat and the line
        for seat in range(2):
            for line, hands in zip(lines, np.bincount(kind[seats == seat]).tolist(), strict=False):
                self.lines[seat, line] += hands

    @property
    def currencies(self) -> list[str]:
        return list(self._in_currency)

    def scores(self) -> list[tuple[str, float, Score]]:
        return _scores(MEASURES, self.chips)

    def part_scores(self) -> list[tuple[str, float, Score]]:
        return _scores(PARTS, _parts(self.chips, self._showdowns))

    def money(self) -> list[dict[str, float]]:
        """For each measure and then each part, its total by currency."""
        lines = np.vstack([self._cents, _parts(self._cents, self._showdowns)])
        return [{one: line[hands].sum() / 100 for one, hands in self._in_currency.items()} for line in lines]

    def graph(self, currency: str = "") -> ResultsGraph:
        """In big blinds, or else the hands that were played for one currency in that."""
        hands = self._in_currency[currency] if currency else slice(None)
        amounts = (self._cents if currency else self.chips)[:, hands]
        return draw(amounts, _parts(amounts, self._showdowns[hands]), currency)


def _parts(amounts: Doubles, showdowns: NDArray[np.bool]) -> Doubles:
    return np.stack([amounts[0] * showdowns, amounts[0] * ~showdowns])


def _scores(names: Iterable[str], chips: Doubles) -> list[tuple[str, float, Score]]:
    return [(name, float(row.sum()), score_hands(row)) for name, row in zip(names, chips, strict=True)]


def frequencies(entries: QuerySet[Entry], ledger: Ledger) -> list[SpotFrequencies]:
    """What the player did, beside what Bluffr would have done and what their opponents did."""
    counts: defaultdict[tuple[str, bool], list[int]] = defaultdict(lambda: [0, 0, 0])
    for (seat, line), hands in ledger.lines.items():
        for turn in _turns(line):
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


@lru_cache(maxsize=1 << 13)
def _turns(line: str) -> tuple[SpotMove, ...]:
    return tuple(turn for turn in turns(line) if turn.move)


def _frequencies(*moves: float) -> Frequencies:
    times = round(sum(moves))
    return Frequencies(times, tuple(round(100 * made / times) for made in moves) if times else ())


def _graded(entries: QuerySet[Entry]) -> QuerySet[GradedDecision]:
    return GradedDecision.objects.filter(
        entry__in=entries.filter(mark__gte=Mark.BEST).order_by().values("pk")
    )


def leaks(entries: QuerySet[Entry]) -> Iterable[Leak]:
    """The kinds of decision that lost the most in all."""
    rows = (
        _graded(entries)
        .values_list("spot", "move")
        .annotate(decisions=Count("pk"), costly=Count("pk", filter=Q(loss__gt=0)), lost=Sum("loss"))
    )
    worst = rows.filter(lost__gt=0).order_by("-lost")[:_LEAKS_SHOWN]
    return [Leak(spot, SPOT_NAMES[spot], *figures) for spot, *figures in worst]
