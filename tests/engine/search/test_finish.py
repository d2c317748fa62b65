import numpy as np
import pytest

from engine.cards.deck import mask_of
from engine.cards.holdings import HOLDING_COUNT
from engine.game.mix import RangeMix
from engine.game.rules import CALL, RIVER, start_street
from engine.search.finish import finish_range_mix
from tests.engine.search.hands import BOARD, chances


@pytest.mark.parametrize(
    ("solved", "played"),
    [([0.9, 0.03, 0.04, 0.03], [0.9, 0, 0.1, 0]), ([0.97, 0.01, 0.01, 0.01], [1, 0, 0, 0])],
    ids=["kept at one size", "too rare altogether"],
)
def test_a_bluff_spread_over_rare_sizes_counts_as_one_action(solved, played):
    mix = RangeMix((CALL, 200, 300, 600), np.tile(np.float32(solved)[:, None], HOLDING_COUNT))
    finished = finish_range_mix(mix, start_street(RIVER, 600, 5000), mask_of(BOARD))
    assert list(chances(finished, "7c3h").values()) == pytest.approx(played)
