"""From weights to probabilities, and to a file's bytes. The last axis is one situation's slots."""

import numpy as np

from engine.arrays import Bytes, Doubles
from engine.blueprint.policy import CERTAIN


def normalised(weights: Doubles) -> Doubles:
    return np.asarray(weights / np.maximum(weights.sum(axis=-1, keepdims=True), np.finfo(float).tiny))


def to_bytes(mixes: Doubles) -> Bytes:
    """Rounding the running sum makes each situation add up exactly."""
    return np.asarray(np.diff(np.rint(mixes.cumsum(axis=-1) * CERTAIN), prepend=0), np.uint8)
