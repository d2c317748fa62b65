"""Means and their 95% margins."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from engine.arrays import Doubles
from engine.game.rules import BIG_BLIND

BB_PER_100_PER_CHIP = 100 / BIG_BLIND  # a mean in chips a hand, times this, is in bb/100
BATCH_DEALS = 500  # where reads tie hands together, the unit of a margin is a block of this many deals
FEWEST_BATCHES = 10  # a short match is cut into shorter blocks

_NORMAL_QUANTILE = NormalDist().inv_cdf(0.975)
_FIRST_T_QUANTILES = (12.706, 4.303, 3.182, 2.776)


@dataclass(frozen=True)
class Score:
    """A result from one side. The margin is None until there is enough play to estimate it."""

    hands: int
    bb_per_100: float
    margin: float | None

    @property
    def verdict(self) -> str:
        """A win or a loss counts only beyond the margin."""
        if self.margin is None or abs(self.bb_per_100) <= self.margin:
            return "unclear"
        return "win" if self.bb_per_100 > 0 else "loss"


def t_quantile(freedom: int) -> float:
    """Student's 97.5th percentile, to three decimals: the Cornish-Fisher expansion, past the first few."""
    if freedom <= len(_FIRST_T_QUANTILES):
        return _FIRST_T_QUANTILES[freedom - 1]
    z = _NORMAL_QUANTILE
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


def mean_and_margin(values: Sequence[float] | Doubles) -> tuple[float, float | None]:
    """The mean of independent values, and half of its 95% interval; None for fewer than two values."""
    count = len(values)
    if count < 2:
        return float(sum(values)), None
    return float(np.mean(values)), t_quantile(count - 1) * float(np.std(values, ddof=1)) / math.sqrt(count)


def score_hands(chips: Sequence[float] | Doubles) -> Score:
    """Score hands that were dealt one by one, given the net chips of each."""
    return Score(len(chips), *mean_and_margin(np.asarray(chips, np.float64) * BB_PER_100_PER_CHIP))


def score_deals(chips: Doubles, *, batched: bool = False) -> Score:
    """Score [deal, half] net chips. `batched` allows for hands that depend on earlier ones."""
    pairs = chips.mean(axis=1) * BB_PER_100_PER_CHIP
    mean, margin = mean_and_margin(pairs)
    if batched and margin is not None:
        batches = np.array_split(pairs, min(max(len(pairs) // BATCH_DEALS, FEWEST_BATCHES), len(pairs)))
        margin = mean_and_margin([batch.mean() for batch in batches])[1]
    return Score(chips.size, mean, margin)


def combine(scores: Sequence[Score]) -> Score:
    """The result over several independent matches, each weighing as many hands as it had."""
    hands = sum(score.hands for score in scores)
    if not hands:
        return Score(0, 0.0, None)
    mean = sum(score.bb_per_100 * score.hands for score in scores) / hands
    spreads = [score.margin * score.hands for score in scores if score.margin is not None]
    return Score(hands, mean, math.hypot(*spreads) / hands if len(spreads) == len(scores) else None)
