"""A mix for every holding at one decision."""

from typing import NamedTuple

from engine.arrays import Floats


class RangeMix(NamedTuple):
    actions: tuple[int, ...]  # legal, distinct and ascending
    probabilities: Floats  # [action, holding]; each live holding's column sums to 1
