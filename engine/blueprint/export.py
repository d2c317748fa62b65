"""From a trainer's state to the blueprint that plays."""

from datetime import UTC, datetime

import numpy as np

from engine.arrays import Bytes, Doubles, Floats
from engine.blueprint import mccfr
from engine.blueprint.file import Blueprint, Description, line_blocks, situation_totals
from engine.blueprint.holdem import PRUNING, Holdem
from engine.blueprint.policy import CERTAIN
from engine.blueprint.training import Training, linear_weight, open_game

_POOLED_VISITS = 10  # what the mix over all memories and textures counts for in each of them
_METHOD = (
    f"External-sampling MCCFR with linear weighting. {mccfr.PRUNED_SHARE:.0%} of traversals prune "
    f"regrets below -{PRUNING.stacks:g} stacks less {PRUNING.noise:g} times the positive regret."
)


def export_blueprint(training: Training, name: str) -> Blueprint:
    progress = training.progress
    game = open_game(progress.game)
    assert isinstance(game, Holdem)
    rows = game.rows()
    blocks = line_blocks(game.abstraction, rows, game.graph.entry_count)
    assert blocks is not None
    strategy, state = np.empty(game.graph.entry_count, np.uint8), training.state.reshape(-1, 2)
    for entries, shape in blocks:
        mixes = _average_mixes(state[entries].reshape(*shape, 2), linear_weight(progress.iterations))
        strategy[entries] = _to_bytes(mixes).ravel()
    stacks = game.abstraction.stacks
    description = Description(
        name=name,
        abstraction=game.abstraction,
        iterations=progress.iterations,
        situations=int(np.count_nonzero(situation_totals(strategy, blocks))),
        seed=progress.seed,
        core_seconds=round(progress.core_seconds, 1),
        method=f"{_METHOD} Stacks of {min(stacks)} to {max(stacks)} big blinds.",
        created=datetime.now(UTC).replace(microsecond=0),
    )
    return Blueprint(description, rows, strategy)


def _average_mixes(state: Floats, last_weight: float) -> Doubles:
    """`state` is one line's [memory, texture, card group, slot, regret or average]."""
    # Where the player's own strategy seldom goes, the average holds only early guesses while the regrets have
    # kept learning. So the present mix counts as one more visit.
    present = _normalised(np.maximum(state[..., mccfr.REGRET], 0, dtype=np.float64))
    sums = state[..., mccfr.AVERAGE] + last_weight * present
    # A rare board or past leans on what the same cards do after the others.
    return _normalised(sums + _POOLED_VISITS * last_weight * _normalised(sums.sum(axis=(0, 1))))


def _normalised(weights: Doubles) -> Doubles:
    return np.asarray(weights / np.maximum(weights.sum(axis=-1, keepdims=True), np.finfo(float).tiny))


def _to_bytes(mixes: Doubles) -> Bytes:
    """Rounding the running sum makes each situation add up exactly."""
    return np.asarray(np.diff(np.rint(mixes.cumsum(axis=-1) * CERTAIN), prepend=0), np.uint8)
