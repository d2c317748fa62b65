"""A player's record of wins, as it fell and with the luck taken out.

The winner takes all, so a chip is worth the same share of a win all through a match. Luck in chips has a mean
of zero, and so a win, less the match's luck as a share of the chips in play, estimates the same rate of wins.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum

from engine.arena.statistics import mean_and_margin
from engine.game.rules import BIG_BLIND
from engine.game.sit_and_go import CHIPS_IN_PLAY
from play.hands.opponents import opponent_name
from play.models import Hand, SitAndGo

WIN_MEASURES = ("Wins", "All-in adjusted", "Luck-adjusted (AIVAT)")

_Z = 1.96


class MatchResult(NamedTuple):
    match: SitAndGo
    wins: tuple[float, float, float]  # by measure; an adjusted one can lie outside 0 to 1
    is_assisted: bool

    @property
    def opponent(self) -> str:
        return opponent_name(self.match.opponent)


class WinRate(NamedTuple):
    name: str
    wins: float
    percent: float
    interval: tuple[float, float] | None  # 95%, in percent


class WinRecord(NamedTuple):
    name: str
    matches: int
    rates: list[WinRate]  # by measure


def results_of(matches: QuerySet[SitAndGo]) -> list[MatchResult]:
    """Newest first. A hand that is not yet adjusted counts as it is."""

    def luck(adjusted: str) -> Sum:
        return Sum(
            (F("hands__entry__net") - F(f"hands__entry__{adjusted}")) * F("hands__big_blind"), default=0.0
        )

    rows: Any = matches.annotate(
        all_in_luck=luck("all_in_net"),
        all_luck=luck("luck_net"),
        assisted=Count("hands", filter=Q(hands__kind=Hand.Kind.ASSISTED)),
    )
    found = []
    for match in rows.order_by("-pk"):
        won, whole = float(match.outcome == "won"), BIG_BLIND * CHIPS_IN_PLAY
        wins = won, won - match.all_in_luck / whole, won - match.all_luck / whole
        found.append(MatchResult(match, wins, match.assisted > 0))
    return found


def records(results: Sequence[MatchResult]) -> list[WinRecord]:
    """Of the finished matches without an assisted hand: all of them, then each structure and opponent."""
    groups = defaultdict(list)
    counted = [one for one in results if one.match.outcome and not one.is_assisted]
    for one in counted:
        groups[f"{one.match.title} against {one.opponent}"].append(one)
    return [_record(name, group) for name, group in [("All", counted), *sorted(groups.items())] if group]


def _record(name: str, results: Sequence[MatchResult]) -> WinRecord:
    raw, *adjusted = zip(*(one.wins for one in results), strict=True)
    intervals = [wilson_interval(sum(raw), len(raw)), *map(_interval_of_mean, adjusted)]
    rates = [
        WinRate(measure, sum(wins), 100 * sum(wins) / len(wins), interval)
        for measure, wins, interval in zip(WIN_MEASURES, (raw, *adjusted), intervals, strict=True)
    ]
    return WinRecord(name, len(results), rates)


def wilson_interval(wins: float, matches: int) -> tuple[float, float]:
    """In percent. Unlike a margin, it does not vanish when every match went one way.

    >>> [round(end) for end in wilson_interval(3, 3)]
    [44, 100]
    """
    centre, spread = wins + _Z**2 / 2, _Z * (wins * (matches - wins) / matches + _Z**2 / 4) ** 0.5
    return 100 * (centre - spread) / (matches + _Z**2), 100 * (centre + spread) / (matches + _Z**2)


def _interval_of_mean(wins: Sequence[float]) -> tuple[float, float] | None:
    mean, margin = mean_and_margin(wins)
    if not margin:
        return None
    low, high = (100 * min(max(end, 0), 1) for end in (mean - margin, mean + margin))
    return low, high
