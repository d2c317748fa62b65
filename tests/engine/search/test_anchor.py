import numpy as np

from engine.blueprint.mixes import range_mix
from engine.cards.holdings import HOLDING_COUNT, any_two
from engine.game.mix import RangeMix
from engine.game.rules import CALL
from engine.search.anchor import SOLVED_SHARE, Anchor
from tests.engine.search.hands import TO_FLOP, after

START = after(*TO_FLOP)
LIVE = any_two(START.board_mask) > 0
EVEN = RangeMix((CALL, 250), np.full((2, HOLDING_COUNT), 0.5, np.float32))


def test_the_blueprint_decides_between_actions_of_equal_value(blueprint):
    tilted = Anchor(blueprint, START, 1).tilt((), EVEN, np.zeros((2, HOLDING_COUNT), np.float32))
    checks = range_mix(blueprint, START, 1).probabilities[0]
    expected = (checks + SOLVED_SHARE / 2) / (1 + SOLVED_SHARE)
    np.testing.assert_allclose(tilted.probabilities[0, LIVE], expected[LIVE], atol=1e-5)


def test_a_clear_gain_overrules_the_blueprint(blueprint):
    values = np.tile(np.float32([[0], [150]]), HOLDING_COUNT)
    assert Anchor(blueprint, START, 1).tilt((), EVEN, values).probabilities[1].min() > 0.99
