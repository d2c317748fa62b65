"""The network itself, run for one seat on BATCH ends at once.

A wide network reads both ranges once. It sets the biases and the output weights of a narrow one, which each
bucket then goes through: so a bucket costs under 1,000 multiplications.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.kernel import inlined, inner
from engine.lanes import BATCH, aligned_zeros, fill_batch, larger, load_batch, repeat_batch, store
from engine.network.features import CONTEXT_INPUTS, SEEN, Features

WIDE, NARROW = 96, 20
SETTINGS = 3 * NARROW + 4  # two layers' biases, the output weights and the output's bias, in whole fours


class Weights(NamedTuple):
    """Each is [seat, output, input], or [seat, output] for biases."""

    wide_first: Floats
    wide_second: Floats
    settings: Floats
    biases: Floats  # of those three layers, in a row
    narrow_first: Floats
    narrow_second: Floats


SHAPES = (
    (2, WIDE, CONTEXT_INPUTS),
    (2, WIDE, WIDE),
    (2, SETTINGS, WIDE),
    (2, 2 * WIDE + SETTINGS),
    (2, NARROW, 2 * SEEN),
    (2, NARROW, NARROW),
)
SILENT = Weights(*(np.zeros(shape, np.float32) for shape in SHAPES))  # later betting adds nothing


def empty_activations() -> Floats:
    return aligned_zeros(2 * WIDE + SETTINGS + 2 * NARROW, BATCH)


@inlined
def _dense(
    weights: Floats, width: int, inputs: Floats, biases: Floats, outputs: Floats, least: float
) -> None:
    """Four outputs at a time, so that four sums are in flight. A constant `width` lets the loop unroll."""
    for row in range(0, len(weights), 4):
        first, second = load_batch(biases, row), load_batch(biases, row + 1)
        third, fourth = load_batch(biases, row + 2), load_batch(biases, row + 3)
        for column in range(width):
            lanes, at = load_batch(inputs, column), row * width + column
            first += lanes * repeat_batch(weights, at)
            second += lanes * repeat_batch(weights, at + width)
            third += lanes * repeat_batch(weights, at + 2 * width)
            fourth += lanes * repeat_batch(weights, at + 3 * width)
        store(outputs, row, larger(first, least))
        store(outputs, row + 1, larger(second, least))
        store(outputs, row + 2, larger(third, least))
        store(outputs, row + 3, larger(fourth, least))


@inner
def run(weights: Weights, seat: int, features: Features, count: int, memory: Floats, added: Floats) -> None:
    """Fill `added`, [bucket, BATCH], for the first `count` buckets."""
    for row, bias in enumerate(weights.biases[seat]):
        store(memory, row, fill_batch(bias))
    first, second, settings = memory, memory[WIDE:], memory[2 * WIDE :]
    _dense(weights.wide_first[seat], CONTEXT_INPUTS, features.context, first, first, 0)
    _dense(weights.wide_second[seat], WIDE, first, second, second, 0)
    _dense(weights.settings[seat], WIDE, second, settings, settings, -np.inf)

    first, second = settings[SETTINGS:], settings[SETTINGS + NARROW :]
    for bucket in range(count):
        _dense(weights.narrow_first[seat], 2 * SEEN, features.rows[bucket], settings, first, 0)
        _dense(weights.narrow_second[seat], NARROW, first, settings[NARROW:], second, 0)
        total = load_batch(settings, 3 * NARROW)
        for row in range(NARROW):
            total += load_batch(second, row) * load_batch(settings, 2 * NARROW + row)
        store(added, bucket, total)
