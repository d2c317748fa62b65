import numpy as np
import pytest

from engine.cards.deck import mask_of, parse_cards
from engine.cards.equity import equity
from engine.cards.holdings import HOLDING_MASKS, holding_index
from engine.cards.matchups import load_matchups


@pytest.mark.parametrize(
    "cards", ["AhAd KcKs", "AhAd KhKd", "AhKh 2c2d", "7s2d 7h2c", "JsTs 9s8s", "5c4d As5d"]
)
def test_the_table_equals_enumerating_every_board(cards):
    mine, theirs = map(parse_cards, cards.split())
    looked_up = load_matchups()[holding_index(*mine), holding_index(*theirs)]
    assert looked_up == equity(mask_of(mine), mask_of(theirs), 0)


def test_aces_have_their_known_equity_against_a_random_hand():
    aces = holding_index(*parse_cards("AhAd"))
    others = np.flatnonzero(HOLDING_MASKS & HOLDING_MASKS[aces] == 0)
    assert load_matchups()[aces, others].mean() == pytest.approx(0.85204, abs=1e-5)
