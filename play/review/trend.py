"""Lays out a figure over time, with its margin as a band, for templates/review/trend.html."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from play.review.chart import SIZE, Tick, round_step


class TrendPoint(NamedTuple):
    after: int  # so many hands or decisions
    value: float
    margin: float


class TrendGraph(NamedTuple):
    line: str  # the points of a polyline
    band: str  # and of a polygon
    across: list[Tick]
    down: list[Tick]
    size: int = SIZE


def draw_trend(points: Sequence[TrendPoint]) -> TrendGraph | None:
    """None for fewer than two points. Nothing is drawn below zero."""
    if len(points) < 2:
        return None
    lower, upper = ([max(one.value + side * one.margin, 0) for one in points] for side in (-1, 1))
    rise, last = round_step(max(upper) - min(lower)), points[-1].after
    bottom = math.floor(min(lower) / rise) * rise
    top = max(math.ceil(max(upper) / rise) * rise, bottom + rise)

    def placed(values: Sequence[float]) -> list[str]:
        return [
            f"{SIZE * one.after / last:.1f},{SIZE * (top - value) / (top - bottom):.1f}"
            for one, value in zip(points, values, strict=True)
        ]

    return TrendGraph(
        line=" ".join(placed([one.value for one in points])),
        band=" ".join(placed(upper) + placed(lower)[::-1]),
        across=[Tick(100 * count / last, f"{count:,}") for count in range(0, last + 1, round_step(last))],
        down=[
            Tick(100 * (top - level) / (top - bottom), f"{level:,}") for level in range(bottom, top + 1, rise)
        ],
    )
