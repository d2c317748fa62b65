from math import comb

import numpy as np
import pytest

from engine.blueprint.abstraction import V3
from engine.blueprint.deals import deal_holdem
from engine.blueprint.groups import build_grouping
from engine.cards.holdings import STARTING_HAND_NAMES
from engine.game.rules import PREFLOP

ACES, SEVEN_DEUCE = map(STARTING_HAND_NAMES.index, ("AA", "72o"))


@pytest.fixture(scope="module")
def deals():
    return deal_holdem(build_grouping(V3), np.zeros((8000, 2), np.int32), seed=1)


def weights(deals, seat, hand):
    return deals.shares[:, seat] * (deals.groups[:, seat, PREFLOP] == hand)


def test_strong_holdings_are_drawn_more_often_but_count_for_their_true_share(deals):
    assert (deals.groups[:, :, PREFLOP] == ACES).mean() > 2 * 6 / 1326
    assert deals.shares.sum(axis=2).mean() == pytest.approx(1, abs=0.002)
    for hand, combinations in ((ACES, 6), (SEVEN_DEUCE, 12)):
        assert weights(deals, 0, hand).sum(axis=1).mean() == pytest.approx(combinations / 1326, rel=0.08)


def test_card_removal_comes_out_right_over_many_deals(deals):
    both = weights(deals, 0, ACES).sum(axis=1) @ weights(deals, 1, ACES).sum(axis=1) / len(deals.roots)
    assert both == pytest.approx(6 / 1326 / comb(50, 2), rel=0.3)  # without removal, 5.5 times as much


def test_aces_win_as_often_as_is_known(deals):
    aces = weights(deals, 1, ACES)
    lead = np.einsum("do,dol,dl->", deals.shares[:, 0], deals.leads[:, 1], aces) / aces.sum()
    assert (1 + lead) / 2 == pytest.approx(0.852, abs=0.015)
    assert np.array_equal(deals.leads[:, 0], -deals.leads[:, 1].swapaxes(1, 2))
