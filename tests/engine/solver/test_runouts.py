from collections import Counter

import pytest

from engine.cards.deck import parse_cards
from engine.errors import InputError
from engine.solver.runouts import check_runouts, sample_runouts

FLOP, TURN = parse_cards("Td9d6h"), parse_cards("Td9d6hQc")


@pytest.mark.parametrize("seed", range(5))
def test_sampled_rivers_are_spread_over_ranks_and_suits(seed):
    rivers = [river for (river,) in sample_runouts(TURN, 12, seed)]
    assert len({river // 4 for river in rivers}) >= 11
    assert all(1 <= sum(river % 4 == suit for river in rivers) <= 4 for suit in range(4))


def test_a_sample_larger_than_the_deck_is_the_deck():
    assert len(set(sample_runouts(TURN, 99, 1))) == len(sample_runouts(TURN, 99, 1)) == 48


def test_flop_run_outs_are_distinct_and_use_the_cards_evenly():
    runouts = sample_runouts(FLOP, 98, 1)
    assert check_runouts(FLOP, runouts) == runouts
    assert len(set(runouts)) == 98
    assert set(Counter(card for runout in runouts for card in runout).values()) <= {3, 4, 5}


def test_rivers_can_share_a_turn():
    assert set(Counter(turn for turn, _ in sample_runouts(FLOP, 24, 1, rivers_per_turn=4)).values()) == {4}


@pytest.mark.parametrize("runouts", [[], [(0,)], [(0, 0)], [(0, FLOP[0])], [(0, 52)]])
def test_a_run_out_must_complete_the_board(runouts):
    with pytest.raises(InputError, match="complete the board"):
        check_runouts(FLOP, runouts)
