"""From a trainer's state to the blueprint that plays."""

from datetime import UTC, datetime

import numpy as np

from engine.arrays import Doubles, Floats
from engine.blueprint.file import Blueprint, Description, situation_totals
from engine.blueprint.graph import AVERAGE, REGRET
from engine.blueprint.holdem import Holdem
from engine.blueprint.policy import CERTAIN
from engine.blueprint.shares import normalised, to_bytes
from engine.blueprint.training import METHODS, Training, open_game, weights_at

_POOLED_VISITS = 10  # what the mix over all memories and textures counts for in each of them
# [street]: the power that each probability is raised to. The luck of the cards to come leaves a worse action
# some share of the average. The river has none to come, and balance matters most there.
_SHARPNESS = (1.5, 1.5, 1.5, 1.0)


def export_blueprint(training: Training, name: str) -> Blueprint:
    progress = training.progress
    game, method = open_game(progress.game), METHODS[progress.method]
    assert isinstance(game, Holdem)
    strategy = np.empty(game.graph.entry_count, np.uint8)
    visit = method.visit * weights_at(game, progress.iterations)[AVERAGE]
    for entries, shape, street in game.blocks:
        mixes = _average_mixes(training.state[:, entries].reshape(2, *shape), visit)
        strategy[entries] = to_bytes(normalised(mixes ** _SHARPNESS[street])).ravel()
    stacks = game.abstraction.stacks
    description = Description(
        name=name,
        abstraction=game.abstraction,
        iterations=progress.iterations,
        situations=int(situation_totals(strategy, game.blocks)[CERTAIN]),
        seed=progress.seed,
        core_seconds=round(progress.core_seconds, 1),
        method=f"{method.description} Stacks of {min(stacks)} to {max(stacks)} big blinds.",
        created=datetime.now(UTC).replace(microsecond=0),
    )
    return Blueprint(description, game.rows(), strategy)


def _average_mixes(state: Floats, visit: float) -> Doubles:
    """`state` is one line's [regret or average, memory, texture, card group, slot]."""
    # Where the player's own strategy seldom goes, the average holds only early guesses while the regrets have
    # kept learning. So the present mix counts as one more visit.
    present = normalised(np.maximum(state[REGRET], 0, dtype=np.float64))
    sums = state[AVERAGE] + visit * present
    # A rare board or past leans on what the same cards do after the others.
    return normalised(sums + _POOLED_VISITS * visit * normalised(sums.sum(axis=(0, 1))))
