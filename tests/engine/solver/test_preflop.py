import numpy as np
import pytest

from engine.cards.holdings import HOLDING_MASKS
from engine.cards.matchups import load_matchups
from engine.game.mix import RangeMix
from engine.game.rules import BIG_BLIND, BUTTON, CALL, FOLD, start_hand
from engine.search.preflop_leaves import shipped_leaves
from engine.search.resolve import resolve
from engine.search.subgame import Subgame


def subgame(depth, kind="one", ante=0):
    return Subgame.preflop(start_hand((depth * BIG_BLIND,) * 2, ante=ante), shipped_leaves(), kind)


def solved(game, iterations=300):
    solver = game.solver()
    solver.solve(iterations)
    return solver


@pytest.mark.parametrize(("depth", "value"), [(5, 0.0562), (10, -0.0454), (15, -0.1272)])
def test_push_or_fold_has_its_known_value(depth, value):
    assert solved(subgame(depth, "push-fold")).value(BUTTON) / BIG_BLIND == pytest.approx(value, abs=1e-4)


def test_the_value_of_a_call_matches_a_sum_over_every_holding():
    solver = solved(subgame(12, "push-fold", ante=25))
    shoves = solver.mix().chances(1175) * (HOLDING_MASKS[:, None] & HOLDING_MASKS == 0)
    equities = (shoves * load_matchups()).sum(axis=1) / shoves.sum(axis=1)
    folds, calls = solver.action_values((1175,))
    np.testing.assert_allclose(calls, 2400 * equities - 1075, atol=0.05)
    np.testing.assert_allclose(folds, 0, atol=0.01)


def test_the_game_is_zero_sum_and_position_is_worth_something():
    solver = solved(subgame(100))
    assert solver.value(0) + solver.value(1) == pytest.approx(0, abs=0.01)
    assert 0.05 < solver.value(BUTTON) / BIG_BLIND < 0.25


def test_a_player_who_is_locked_to_shoving_everything_is_called_by_the_odds():
    solver = subgame(10, "push-fold").solver()
    solver.lock((), RangeMix((1000,), np.ones((1, 1326), np.float32)))
    solver.solve(100)
    fits = HOLDING_MASKS[:, None] & HOLDING_MASKS == 0
    has_odds = (fits * load_matchups()).sum(axis=1) / 1225 > 0.45
    np.testing.assert_allclose(solver.mix((1000,)).chances(CALL), has_odds, atol=0.01)


def test_exploitability_is_what_best_responses_gain():
    solver = solved(subgame(10, "push-fold"), 2)
    gains = []
    for line, other in (((), np.ones(1326)), ((1000,), solver.mix().chances(1000))):
        values, met = solver.action_values(line), (HOLDING_MASKS[:, None] & HOLDING_MASKS == 0) @ other / 1225
        gains.append(
            np.mean(met * (values.max(axis=0) - (solver.mix(line).probabilities * values).sum(axis=0)))
        )
    assert solver.mix().actions == (FOLD, 1000)
    assert solver.exploitability() == pytest.approx(100 * np.mean(gains) / 150, rel=0.01)


@pytest.mark.parametrize(("depth", "line"), [(8, ()), (40, (337,)), (100, ()), (1000, (250, 1900))])
def test_a_solve_comes_within_a_hundredth_of_a_big_blind(depth, line):
    game = subgame(depth).with_unusual(line) if line else subgame(depth)
    assert resolve(game).exploitability / 100 * 1.5 < 0.01
