"""Dice without state: a seed and the number of the roll decide the result, so a decision can be replayed."""

import numpy as np

from engine.arrays import Doubles
from engine.kernel import kernel

SEED_LIMIT = 2**63  # seeds run from 0 to just below this


@kernel
def _scramble(value: np.uint64) -> np.uint64:
    """SplitMix64's output function."""
    value = (value ^ value >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return value ^ value >> np.uint64(31)


@kernel
def derive_seed(seed: int, index: int) -> int:
    """An independent seed for each index."""
    state = _scramble(np.uint64(seed)) + (np.uint64(index) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    return int(np.int64(_scramble(state) >> np.uint64(1)))


@kernel
def roll(seed: int, index: int) -> float:
    """Uniform from 0 up to, but never, 1."""
    return (derive_seed(seed, index) >> 10) / 9007199254740992.0


@kernel
def pick(probabilities: Doubles, uniform: float) -> int:
    """The index that a roll selects. It never has probability zero, whatever the rounding."""
    chosen = 0
    for index, probability in enumerate(probabilities):
        if probability > 0:
            chosen = index
            uniform -= probability
            if uniform < 0:
                break
    return chosen
