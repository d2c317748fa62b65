"""Fitting the network to solved turns, with JAX. Only training imports this file.

Both seats share one network, which sees its own range first and is told its seat. The file gets a copy
for each seat with that folded in, so playing needs neither.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from engine.arrays import Floats
from engine.cards.holdings import HOLDING_COUNT
from engine.lanes import BATCH, BLOCK, aligned_zeros
from engine.network.buckets import BLOCKED, make_buckets
from engine.network.features import CONTEXT_INPUTS, DEPTH_INPUTS, ROWS, SEEN, describe, empty_features
from engine.network.layers import NARROW, SHAPES, WIDE, Weights
from engine.network.leaves import depth_inputs
from engine.network_training.samples import SolvedTurn

DRAWN = 64  # buckets of each seat of a sample
OUTSIDE = 0.3  # the share of them drawn from any two cards: a solve needs every holding's value
BATCH_SIZE, EPOCHS, FEWEST_STEPS = 64, 60, 1500
LEARNING_RATE, WEIGHT_DECAY = 6e-3, 0.03
HUBER = 0.05  # pots; a larger error counts in proportion, not squared

# By seat: the order that puts its own range first.
_SEEN_ORDER = np.array([np.arange(2 * SEEN) ^ seat for seat in range(2)])
_MEANS = np.arange(4 * ROWS).reshape(2, ROWS, 2)
_CONTEXT_ORDER = np.array(
    [np.append(own, 4 * ROWS + np.arange(DEPTH_INPUTS)) for own in (_MEANS, _MEANS[::-1, :, ::-1])]
)

Parameters = dict[str, Any]


class BucketExamples(NamedTuple):
    """Each is by seat of a sample, as that seat sees it."""

    context: Floats  # [example, input], and last the seat
    seen: Floats  # [example, drawn bucket, feature]
    scale: Floats  # [example, 1]: the pots that the output counts in
    added: Floats  # [example, drawn bucket], in pots


def examples_of(samples: Sequence[SolvedTurn]) -> BucketExamples:
    features, reach, rows = empty_features(), aligned_zeros(HOLDING_COUNT, BLOCK), []
    for sample in samples:
        buckets = make_buckets([sample.board])
        depth, scale = depth_inputs(np.full(BATCH, sample.stack_to_pot, np.float32))
        reach[:, ::BATCH] = sample.ranges.T
        describe(buckets, 0, reach, depth, features)
        bucket_of = buckets.of_holding[0]
        for seat, own in enumerate(sample.ranges.astype(np.float64)):
            live = bucket_of != BLOCKED
            weights = (1 - OUTSIDE) * own / own.sum() + OUTSIDE * live / live.sum()
            totals, added = (np.bincount(bucket_of, each) for each in (weights, weights * sample.added[seat]))
            drawn = np.searchsorted(totals.cumsum(), (np.arange(DRAWN) + 0.5) / DRAWN)
            seen = features.rows[drawn, :SEEN, ::BATCH].reshape(DRAWN, -1)[:, _SEEN_ORDER[seat]]
            context = np.append(features.context[_CONTEXT_ORDER[seat], 0], seat)
            rows.append((context, seen, scale[:1], added[drawn] / totals[drawn]))
    return BucketExamples(*(np.array(column, np.float32) for column in zip(*rows, strict=True)))


def fit_network(examples: BucketExamples, held_out: BucketExamples, seed: int) -> tuple[Weights, float]:
    """The weights, and a bucket's mean error on the examples that were held out, in pots."""
    generator = np.random.default_rng(seed)
    centre, spread = examples.context.mean(axis=0), examples.context.std(axis=0) + 0.01
    steps = max(EPOCHS * len(examples.added) // BATCH_SIZE, FEWEST_STEPS)
    optimiser = optax.adamw(
        optax.cosine_onecycle_schedule(steps, LEARNING_RATE, 0.1), weight_decay=WEIGHT_DECAY
    )

    def errors(parameters: Parameters, batch: BucketExamples) -> Any:
        return _predict(parameters, (batch.context - centre) / spread, batch.seen) * batch.scale - batch.added

    @jax.jit
    def step(parameters: Parameters, state: Any, batch: BucketExamples) -> Any:
        slopes = jax.grad(lambda own: optax.huber_loss(errors(own, batch), delta=HUBER).mean() / HUBER)(
            parameters
        )
        updates, state = optimiser.update(slopes, state, parameters)
        return optax.apply_updates(parameters, updates), state

    parameters = _first_parameters(generator)
    state = optimiser.init(parameters)
    for chosen in generator.integers(len(examples.added), size=(steps, BATCH_SIZE)):
        parameters, state = step(parameters, state, BucketExamples(*(own[chosen] for own in examples)))
    error = float(jnp.abs(errors(parameters, held_out)).mean())
    return _by_seat(jax.tree.map(np.asarray, parameters), centre, spread), error


def _first_parameters(generator: np.random.Generator) -> Parameters:
    shapes = dict(zip(Weights._fields, (shape[1:] for shape in SHAPES), strict=True))
    shapes["wide_first"] = WIDE, CONTEXT_INPUTS + 1
    parameters = {name: generator.normal(0, own[-1] ** -0.5, own) for name, own in shapes.items()}
    parameters["settings"] *= 0.1
    parameters["narrow_first"] *= 3  # its inputs are small
    return {name: own.astype(np.float32) for name, own in parameters.items()}


def _predict(parameters: Parameters, context: Any, seen: Any) -> Any:
    """As `engine.network.layers.run` does."""
    weights = Weights(**parameters)
    first, second, third = jnp.split(weights.biases, [WIDE, 2 * WIDE])
    hidden = jax.nn.relu(jax.nn.relu(context @ weights.wide_first.T + first) @ weights.wide_second.T + second)
    first, second, output, bias = jnp.split(
        (hidden @ weights.settings.T + third)[:, None], [NARROW, 2 * NARROW, 3 * NARROW], axis=2
    )
    hidden = jax.nn.relu(
        jax.nn.relu(seen @ weights.narrow_first.T + first) @ weights.narrow_second.T + second
    )
    return (hidden * output).sum(axis=2) + bias[..., 0]


def _by_seat(parameters: Parameters, centre: Floats, spread: Floats) -> Weights:
    shared, copies = Weights(**parameters), []
    wide = shared.wide_first / spread
    for seat in range(2):
        biases = shared.biases.copy()
        biases[:WIDE] += wide[:, -1] * seat - wide @ centre
        # Each order is its own inverse.
        narrow = shared.narrow_first[:, _SEEN_ORDER[seat]]
        copies.append(
            shared._replace(wide_first=wide[:, _CONTEXT_ORDER[seat]], biases=biases, narrow_first=narrow)
        )
    return Weights(*(np.array(own, np.float32, order="C") for own in zip(*copies, strict=True)))
