"""A mix for every holding at one decision, and what an action does to a range."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.arrays import Floats
from engine.game.rules import Betting, apply

Ranges = tuple[Floats, Floats]  # by seat


class RangeMix(NamedTuple):
    actions: tuple[int, ...]  # legal, distinct and ascending
    probabilities: Floats  # [action, holding]; each live holding's column sums to 1

    def chances(self, action: int) -> Floats:
        chances: Floats = self.probabilities[self.actions.index(action)]
        return chances


def narrow(weights: Floats, chances: Floats) -> Floats:
    """Bayes' rule for an action that was seen. One that no holding in the range takes tells nothing."""
    narrowed = weights * chances
    return narrowed if narrowed.any() else weights


def reach_after(
    start: Betting,
    ranges: Sequence[Floats],
    line: tuple[int, ...],
    mix_at: Callable[[tuple[int, ...]], RangeMix],
) -> Ranges:
    """Each holding's weight times the probability that a strategy plays its part of the line."""
    reach = list(ranges)
    for taken, action in enumerate(line):
        reach[start.actor] = reach[start.actor] * mix_at(line[:taken]).chances(action)
        start = apply(start, action)
    return reach[0], reach[1]
