import numpy as np
import pytest

from engine.game.rules import FOLD
from engine.solver.locks import NodeEdit, locked_mix, unlocked_node
from engine.solver.readings import deal_weights, mean
from tests.engine.solver.test_solver import SMALL, solved


@pytest.mark.parametrize("factor", [0, 0.5, 1, 1.4, 50])
def test_scaling_multiplies_a_frequency_and_moves_the_closest_decisions_first(factor):
    solver = solved("Td9d6hQc2s", [SMALL], iterations=200)
    node, unlocked = solver.tree.node([450]), unlocked_node(solver, (450,), ())
    mix = locked_mix(node, solver.board, [NodeEdit((), scale=(("fold", factor),))], 1, unlocked)
    weights, before = deal_weights(unlocked.ranges)[1], unlocked.mix.chances(FOLD)
    assert mean(mix.chances(FOLD), weights) == pytest.approx(min(factor * mean(before, weights), 1), abs=1e-5)
    assert mix.probabilities.sum(axis=0)[weights > 0] == pytest.approx(1, abs=1e-5)
    if factor == 1.4:
        worth, folds = unlocked.values.max(axis=0)[weights > 0], mix.chances(FOLD)[weights > 0]
        assert np.max(worth[folds > 0.99]) < np.min(worth[folds < 0.01])
