import numpy as np
import pytest

from engine.cards.deck import mask_of, parse_cards
from engine.cards.equity import equity_against_range
from engine.cards.holdings import HOLDING_MASKS, any_two
from engine.cards.range_text import parse_range
from engine.solver.equity import compatible_weight, range_equities

RANGE = parse_range("TT+,AKs:0.5,87s:0.25")


@pytest.mark.parametrize("text", ["Td9d6h", "Td9d6hQc", "Td9d6hQc2s"])
def test_equities_match_those_counted_one_holding_at_a_time(text):
    board = parse_cards(text)
    equities = range_equities(board, RANGE)
    for holding in np.flatnonzero(any_two(mask_of(board)))[::97]:
        expected = equity_against_range(HOLDING_MASKS[holding], mask_of(board), RANGE)
        assert equities[holding] == pytest.approx(expected, abs=1e-5)


def test_compatible_weight_leaves_out_holdings_that_share_a_card():
    expected = (HOLDING_MASKS[:, None] & HOLDING_MASKS == 0) @ RANGE
    np.testing.assert_allclose(compatible_weight(RANGE), expected, atol=1e-5)
