import numpy as np
import pytest

from engine.cards.deck import parse_cards
from engine.cards.holdings import HOLDING_COUNT
from engine.cards.range_text import parse_range
from engine.errors import InputError
from engine.game.mix import RangeMix
from engine.game.rules import CALL
from engine.game.tree import Menu
from engine.solver.leaves import Leaves
from engine.solver.runouts import sample_runouts
from engine.solver.symmetry import find_symmetry
from tests.engine.search.hands import holding
from tests.engine.solver.brute_force import BruteForce
from tests.engine.solver.test_solver import POT, SMALL, assert_values_match_brute_force, make, solved

RANGES = parse_range("AKs,QQ,87s,AJo:0.5"), parse_range("KQs,99,A5s,T9s")


def symmetric(board, menus, ranges=RANGES, **options):
    return solved(board, menus, ranges, symmetry=find_symmetry(parse_cards(board), *ranges), **options)


@pytest.mark.parametrize(
    ("board", "extra", "renamings"),
    [("Ks7d2c", "", 1), ("Ks7s2c", "", 2), ("KsKd2c", "", 2), ("Ks9s5s2s", "", 6), ("Ks9s5s", ",AhQh", 2)],
)
def test_suits_are_interchangeable_only_where_the_board_and_both_ranges_agree(board, extra, renamings):
    assert len(find_symmetry(parse_cards(board), parse_range("AKs" + extra), RANGES[1]).cards) == renamings


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("board", ["Ks9s5s2s", "Ks9s5d2d", "KsKd5c2c", "Ks9s5s2sJs"])
def test_a_solve_that_skips_like_cards_matches_brute_force_over_all_of_them(board, threads):
    assert_values_match_brute_force(symmetric(board, [SMALL, Menu()], threads=threads))


def test_so_does_a_flop_through_both_streets():
    solver = symmetric("Ks9s5s", [Menu()] * 3, (parse_range("AKs"), parse_range("QQ")), iterations=3)
    assert solver.value(0) == pytest.approx(BruteForce(solver).value(0), abs=0.02)


def test_a_card_that_was_skipped_is_read_in_its_own_suits():
    solver, line, card = symmetric("Ks9s5s2s", [SMALL, Menu()]), (450, CALL), parse_cards("Ah")
    assert len(solver.deals(line)) == 48
    expected = BruteForce(solver).holding_values(0, line, card)
    np.testing.assert_allclose(solver.holding_values(0, line, card), expected, atol=0.05)
    assert not expected[holding("AhKh")]
    assert expected[holding("AcKc")]


def test_like_holdings_get_the_same_mix_and_value_even_on_a_lopsided_sample_of_rivers():
    board = parse_cards("Ks9s5s2s")
    leaves = Leaves(runouts=tuple(sample_runouts(board, 7, seed=1)))
    solver = symmetric("Ks9s5s2s", [SMALL, SMALL], iterations=60, leaves=leaves)
    alike = [holding(one) for one in ("8h7h", "8d7d", "8c7c")]
    assert not np.ptp(solver.mix().probabilities[:, alike], axis=1).any()
    assert np.ptp(solver.action_values()[:, alike], axis=1).max() < 1e-3
    assert solver.value(0) + solver.value(1) == pytest.approx(POT, abs=0.01)


def test_it_does_much_less_work_on_a_board_of_one_suit():
    ranges = parse_range("any"), parse_range("any")
    symmetry = find_symmetry(parse_cards("Ks9s5s2s"), *ranges)
    whole, skipping = (make("Ks9s5s2s", [SMALL] * 2, ranges, **own) for own in ({}, {"symmetry": symmetry}))
    assert skipping.work < whole.work * 0.6


def test_a_lock_that_tells_the_suits_apart_is_refused():
    probabilities = np.zeros((1, HOLDING_COUNT), np.float32)
    probabilities[0, holding("AhKh")] = 1
    with pytest.raises(InputError, match="tells suits apart"):
        symmetric("Ks9s5s2s", [SMALL]).lock((), RangeMix((CALL,), probabilities))
