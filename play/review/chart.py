"""Lays out the winnings graph. Its coordinates run from 0 to SIZE both ways, and the page stretches them."""

import math
from typing import NamedTuple

import numpy as np

from engine.arena.statistics import mean_and_margin
from engine.arrays import Doubles
from engine.game.rules import BIG_BLIND

SIZE = 1000

_MOST_POINTS = 500
_TICKS = 5  # about as many on each axis


class Tick(NamedTuple):
    percent: float  # from the left, or from the top
    label: str


class ResultsGraph(NamedTuple):
    lines: list[str]  # the points of each measure's polyline, and of each part's
    band: str  # a polygon around the last measure
    across: list[Tick]
    down: list[Tick]
    size: int = SIZE


def draw(chips: Doubles, parts: Doubles | None = None, currency: str = "") -> ResultsGraph:
    """Running totals of [measure, hand] and then of [part, hand]: chips as big blinds, or cents as money."""
    hands, lines = chips.shape[1], chips if parts is None else np.vstack([chips, parts])
    counts = np.unique(np.linspace(0, hands, _MOST_POINTS).round().astype(np.int64))
    totals = np.pad(lines.cumsum(axis=1), ((0, 0), (1, 0)))[:, counts] / BIG_BLIND
    # The margin of a total grows with the square root of the number of hands.
    spread = (mean_and_margin(chips[-1])[1] or 0.0) * np.sqrt(hands * counts) / BIG_BLIND
    upper, lower = totals[len(chips) - 1] + spread, totals[len(chips) - 1] - spread

    low, high = float(min(totals.min(), lower.min())), float(max(totals.max(), upper.max()))
    rise = round_step(high - low)
    levels = range(math.floor(low / rise) * rise, max(math.ceil(high / rise), 1) * rise + 1, rise)
    top, span = levels[-1], levels[-1] - levels[0]

    def points(values: Doubles) -> list[str]:
        places = zip(SIZE * counts / hands, SIZE * (top - values) / span, strict=True)
        return [f"{x:.1f},{y:.1f}" for x, y in places]

    return ResultsGraph(
        lines=[" ".join(points(total)) for total in totals],
        band=" ".join(points(upper) + points(lower)[::-1]),
        across=[Tick(100 * count / hands, f"{count:,}") for count in range(0, hands + 1, round_step(hands))],
        down=[
            Tick(100 * (top - level) / span, f"{'-' * (level < 0)}{currency}{abs(level):,}")
            for level in levels
        ],
    )


def round_step(span: float) -> int:
    """1, 2 or 5 times a power of ten."""
    rough = max(span / _TICKS, 1)
    power: int = 10 ** math.floor(math.log10(rough))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
