"""Adds up hands' events into statistics, each with its margin and with Bluffr's figure in the same spots."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Count, F, FloatField, QuerySet, Sum
from django.db.models.functions import Cast

from engine.arena.statistics import BB_PER_100_PER_CHIP, Score, t_quantile
from engine.arrays import Doubles, Ints
from play.review.models import TALLIED, Entry
from play.review.rows import plain_rows
from play.review.self_play import EventCounts, own_events
from play.review.statistics import DONE, STATISTICS

Group = tuple[Any, ...]  # the values of the columns that hands are split by

_Z = NormalDist().inv_cdf(0.975)
_CHANCES = np.array([statistic.chances for statistic in STATISTICS.values()])
_RESULT_SUMS = (Count("*"), Sum("net"), Sum(Cast("net", FloatField()) * F("net")), Sum("money"))


class Rate(NamedTuple):
    """One statistic. Shares are in percent."""

    taken: int
    chances: int
    bluffr: float | None = None  # None while it is measured, or where Bluffr never has that chance
    bluffr_margin: float = 0.0

    @property
    def percent(self) -> float:
        return 100 * self.taken / self.chances

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%: unlike the normal one, it holds for a handful of chances."""
        middle = (self.taken + _Z**2 / 2) / (self.chances + _Z**2)
        spread = (
            _Z * math.sqrt(self.taken * (1 - self.taken / self.chances) + _Z**2 / 4) / (self.chances + _Z**2)
        )
        return max(100 * (middle - spread), 0), min(100 * (middle + spread), 100)

    @property
    def margin(self) -> float:
        """To the farther end of the interval, which is lopsided near 0 and 100."""
        return max(abs(end - self.percent) for end in self.interval)

    @property
    def verdict(self) -> str:
        """Whether it is `higher` or `lower` than Bluffr's beyond both margins."""
        if self.bluffr is None:
            return ""
        low, high = self.interval
        if low > self.bluffr + self.bluffr_margin:
            return "higher"
        return "lower" if high < self.bluffr - self.bluffr_margin else ""


class Winnings(NamedTuple):
    score: Score
    chips: float
    money: dict[str, float]  # by currency


class Tally(NamedTuple):
    winnings: Winnings
    rates: dict[str, Rate]  # by the keys of STATISTICS


def most_met(entries: QuerySet[Entry]) -> QuerySet[Entry, str]:
    """The opponents' names, by their number of hands."""
    counted = entries.values("opponent").annotate(hands=Count("*"))
    return counted.order_by("-hands", "opponent").values_list("opponent", flat=True)


def winnings_by(entries: QuerySet[Entry], columns: Sequence[str]) -> dict[Group, Winnings]:
    return _winnings(plain_rows(entries.order_by().values_list(*columns, "currency").annotate(**_sums())))


def tally(
    entries: QuerySet[Entry], columns: Sequence[str] = (), opponents: bool = False
) -> dict[Group, Tally]:
    """The player's statistics in each group, or else their opponents'. The winnings are the player's."""
    events = "opponent_events" if opponents else "events"
    keys = dict.fromkeys(
        [name for name in columns if name not in TALLIED]
        + [events if name == "events" else name for name in TALLIED]
    )
    counted = entries.exclude(events=None)
    rows = plain_rows(counted.order_by().values_list(*keys).annotate(**_sums()))
    places = [list(keys).index(name) for name in columns]
    groups: defaultdict[Group, list[tuple[Any, ...]]] = defaultdict(list)
    for row in rows:
        groups[tuple(row[place] for place in places)].append(row)
    seat, depth, event, currency = map(list(keys).index, ("seat", "depth", events, "currency"))
    sums = len(keys)
    own = {one: _by_seat(counts) for one, counts in own_events(sorted({row[depth] for row in rows})).items()}
    tallies = {}
    for group, found in groups.items():
        table = np.array(
            [(row[seat] ^ opponents, row[depth], row[event], row[sums]) for row in found], np.int64
        )
        winnings = _winnings([(row[currency], *row[sums:]) for row in found])[()]
        tallies[group] = Tally(winnings, _rates(table, own))
    return tallies


def _sums() -> dict[str, Any]:
    return {f"sum_{place}": total for place, total in enumerate(_RESULT_SUMS)}


def _winnings(rows: list[tuple[Any, ...]]) -> dict[Group, Winnings]:
    """From rows of a group, a currency and the sums."""
    sums: defaultdict[Group, list[float]] = defaultdict(lambda: [0, 0, 0])
    money: defaultdict[Group, Counter[str]] = defaultdict(Counter)
    for row in rows:
        group, (currency, hands, chips, squares, amount) = row[:-5], row[-5:]
        totals = sums[group]
        totals[:] = totals[0] + hands, totals[1] + float(chips), totals[2] + squares
        if currency:
            money[group][currency] += amount
    return {group: Winnings(_score(*totals), totals[1], dict(money[group])) for group, totals in sums.items()}


def _score(hands: float, chips: float, squares: float) -> Score:
    mean, margin = chips / hands, None
    if hands > 1:
        variance = max(squares - hands * mean**2, 0) / (hands - 1)
        margin = t_quantile(int(hands) - 1) * math.sqrt(variance / hands) * BB_PER_100_PER_CHIP
    return Score(int(hands), mean * BB_PER_100_PER_CHIP, margin)


def _count(events: Ints, hands: Ints) -> Doubles:
    """[taken or chance, statistic]"""
    bits = np.stack([events >> DONE, events])[:, None, :] & _CHANCES[:, None]
    counts: Doubles = np.bitwise_count(bits) @ hands.astype(np.float64)
    return counts


def _by_seat(counts: EventCounts) -> list[Doubles]:
    seats, events, hands = np.array([(*key, hands) for key, hands in counts.items()], np.int64).T
    return [_count(events[seats == seat], hands[seats == seat]) for seat in range(2)]


def _rates(table: Ints, own: dict[int, list[Doubles]]) -> dict[str, Rate]:
    """Bluffr's rate at each depth and seat weighs as much as the chances that the player had there."""
    seats, depths, events, hands = table.T
    taken, chances = _count(events, hands)
    weight, share, variance = np.zeros((3, len(STATISTICS)))
    present = set(zip(depths.tolist(), seats.tolist(), strict=True))
    for depth, seat in present if all(depth in own for depth, _ in present) else ():
        here, (own_taken, own_chances) = (depths == depth) & (seats == seat), own[depth][seat]
        met = _count(events[here], hands[here])[1] * (own_chances > 0)
        rate = own_taken / np.maximum(own_chances, 1)
        smoothed = (own_taken + 2) / (own_chances + 4)  # so that none of three is not taken for certain
        weight, share = weight + met, share + met * rate
        variance = variance + met**2 * smoothed * (1 - smoothed) / (own_chances + 4)
    rates = {}
    for place, key in enumerate(STATISTICS):
        rates[key] = Rate(int(taken[place]), int(chances[place]))
        if total := weight[place]:
            figure, margin = share[place] / total, _Z * math.sqrt(variance[place]) / total
            rates[key] = rates[key]._replace(bluffr=100 * float(figure), bluffr_margin=100 * float(margin))
    return rates
