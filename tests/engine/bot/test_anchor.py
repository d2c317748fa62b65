import numpy as np

from engine.blueprint.mixes import range_mix
from engine.bot.steps import SOLVED_SHARE, Context, Solved, anchor
from engine.cards.holdings import HOLDING_COUNT, any_two
from engine.game.mix import RangeMix
from engine.game.rules import CALL
from tests.engine.search.hands import TO_FLOP, after

START = after(*TO_FLOP)
LIVE = any_two(START.board_mask) > 0
EVEN = RangeMix((CALL, 250), np.full((2, HOLDING_COUNT), 0.5, np.float32))


def test_the_blueprint_decides_between_actions_of_equal_value(blueprint):
    tilted = anchor(
        EVEN, Context(START, Solved(np.zeros((2, HOLDING_COUNT), np.float32), None, blueprint, 1))
    )
    checks = range_mix(blueprint, START, 1).probabilities[0]
    expected = (checks + SOLVED_SHARE / 2) / (1 + SOLVED_SHARE)
    np.testing.assert_allclose(tilted[0, LIVE], expected[LIVE], atol=1e-5)


def test_a_clear_gain_overrules_the_blueprint(blueprint):
    values = np.tile(np.float32([[0], [150]]), HOLDING_COUNT)
    assert anchor(EVEN, Context(START, Solved(values, None, blueprint, 1)))[1].min() > 0.99
