"""From a trainer's state to the blueprint that plays."""

from datetime import UTC, datetime

import numpy as np

from engine.arrays import Bytes, Floats, Ints
from engine.blueprint import mccfr
from engine.blueprint.file import Blueprint, Description, situation_starts
from engine.blueprint.holdem import PRUNING, TRAINING_STACKS, Holdem
from engine.blueprint.policy import CERTAIN
from engine.blueprint.training import Training, linear_weight, open_game

_METHOD = (
    f"External-sampling MCCFR with linear weighting. {mccfr.PRUNED_SHARE:.0%} of traversals prune "
    f"regrets below -{PRUNING.stacks:g} stacks less {PRUNING.noise:g} times the positive regret. Stacks of "
    f"{min(TRAINING_STACKS)} to {max(TRAINING_STACKS)} big blinds."
)


def export_blueprint(training: Training, name: str) -> Blueprint:
    progress = training.progress
    game = open_game(progress.game)
    assert isinstance(game, Holdem)
    rows = game.rows()
    starts = situation_starts(game.abstraction, rows, game.graph.entry_count)
    assert starts is not None
    strategy = _average_strategy(training.state, starts, linear_weight(progress.iterations))
    description = Description(
        name=name,
        abstraction=game.abstraction,
        iterations=progress.iterations,
        situations=int(np.count_nonzero(np.maximum.reduceat(strategy, starts))),
        seed=progress.seed,
        core_seconds=round(progress.core_seconds, 1),
        method=_METHOD,
        created=datetime.now(UTC).replace(microsecond=0),
    )
    return Blueprint(description, rows, strategy)


def _average_strategy(state: Floats, starts: Ints, last_weight: float) -> Bytes:
    widths = np.diff(starts, append=len(state) // 2)

    def totals(values: np.ndarray) -> np.ndarray:
        return np.repeat(np.add.reduceat(values, starts), widths)

    def normalised(values: np.ndarray) -> np.ndarray:
        shares: np.ndarray = values / np.maximum(totals(values), np.finfo(float).tiny)
        return shares

    average = state[mccfr.AVERAGE :: 2].astype(np.float64)
    present = normalised(np.maximum(state[mccfr.REGRET :: 2], 0).astype(np.float64))
    # Where the player's own strategy seldom goes, the average holds only early guesses while the regrets have
    # kept learning. So the present mix counts as one more visit.
    shares = normalised(average + last_weight * present)

    # Rounding the running sum makes each situation add up exactly.
    running = np.rint(np.cumsum(shares) * CERTAIN)
    return np.asarray(np.diff(running, prepend=0), np.uint8)
