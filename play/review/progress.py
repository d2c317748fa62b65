"""EV loss per 100 hands, and whether it is falling."""

import math
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from engine.arena.statistics import Score, score_hands
from play.review.models import Entry
from play.review.rows import row_cursor
from play.review.trend import TrendGraph, TrendPoint, draw_trend

FEWEST_IN_A_BLOCK = 20  # hands
_MOST_BLOCKS = 12


class LossTrend(NamedTuple):
    overall: Score
    halves: tuple[Score, ...]  # the earlier and the later; none until there are two blocks
    graph: TrendGraph | None

    @property
    def direction(self) -> str:
        """Falling or rising only beyond the margin."""
        earlier, later = self.halves
        change = later.bb_per_100 - earlier.bb_per_100
        if abs(change) <= math.hypot(earlier.margin or 0, later.margin or 0):
            return "level"
        return "rising" if change > 0 else "falling"


def loss_trend(entries: QuerySet[Entry]) -> LossTrend | None:
    """Over the hands that are graded, those without a decision included. None if there is none."""
    graded = entries.filter(grading=Entry.Grading.DONE).order_by("played_at", "pk")
    with row_cursor(graded.values_list("loss")) as rows:
        losses = np.fromiter(rows, [("loss", np.float64)])["loss"]
    if not losses.size:
        return None
    if (count := min(losses.size // FEWEST_IN_A_BLOCK, _MOST_BLOCKS)) < 2:
        return LossTrend(score_hands(losses), (), None)
    blocks = [score_hands(block) for block in np.array_split(losses, count)]
    ends = accumulate(block.hands for block in blocks)
    points = [TrendPoint(end, one.bb_per_100, one.margin or 0) for end, one in zip(ends, blocks, strict=True)]
    return LossTrend(
        score_hands(losses), tuple(map(score_hands, np.array_split(losses, 2))), draw_trend(points)
    )
