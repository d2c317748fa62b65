"""Update rules: how fast CFR forgets its early iterations (Brown and Sandholm, discounted CFR)."""

import math
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Floats

# After this many iterations only every other one joins the average, which saves more time than it costs.
AVERAGE_ALL_UNTIL = 24


class UpdateRule(NamedTuple):
    """After iteration t, a regret is multiplied by t^x / (t^x + 1), and that iteration weighs t^average."""

    positive: float  # x for positive regrets
    negative: float  # x for negative regrets
    average: float

    def factors(self, done: int, count: int) -> Floats:
        """[iteration, 3] for the next iterations: the two discounts, and the weight in the average."""
        before = np.arange(done, done + count, dtype=np.float64)
        columns = (
            _discount(before, self.positive),
            _discount(before, self.negative),
            (before + 1) ** self.average,
        )
        factors = np.stack(columns, axis=1).astype(np.float32)
        factors[(before >= AVERAGE_ALL_UNTIL) & (before % 2 == 0), 2] = 0
        return factors


def _discount(iterations: Doubles, exponent: float) -> Doubles:
    if math.isinf(exponent):
        return np.full_like(iterations, exponent > 0)
    return iterations**exponent / (iterations**exponent + 1)


RULES = {
    "dcfr": UpdateRule(positive=1.4, negative=0, average=3),
    "cfr+": UpdateRule(positive=math.inf, negative=-math.inf, average=1),
    "linear": UpdateRule(positive=1, negative=1, average=1),
}
DEFAULT = RULES["dcfr"]
