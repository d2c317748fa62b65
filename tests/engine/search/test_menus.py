import pytest

from engine.blueprint.abstraction import V3
from engine.game.rules import CALL, FLOP, RIVER, TURN, apply, can_raise, min_raise_to, start_street
from engine.search.later_betting import leaves_for
from engine.search.menus import Sizes, street_tree
from tests.engine.search.hands import BOARD


def tree_on(street, stack=9700, line=()):
    return street_tree(
        Sizes.of(V3, street), start_street(street, 600, stack), leaves_for(BOARD[: street + 2]), line
    )


@pytest.mark.parametrize(
    ("street", "bets"), [(FLOP, (200, 450)), (TURN, (300, 750)), (RIVER, (200, 300, 600, 900, 1200))]
)
def test_the_menu_has_the_streets_sizes_and_the_real_bet_to_the_chip(street, bets):
    tree = tree_on(street, stack=1500, line=(CALL, 417))
    assert tree.root.actions == (CALL, *bets, 1500)
    assert tree.node((CALL,)).actions == (CALL, *sorted((*bets, 417)), 1500)


def test_a_huge_all_in_is_there_only_once_it_is_made():
    assert 9700 not in tree_on(TURN).root.actions
    assert 9700 in tree_on(TURN, line=(9700,)).root.actions


@pytest.mark.parametrize("street", [FLOP, TURN, RIVER])
def test_a_raise_is_on_offer_however_long_the_exchange(street):
    betting, line = start_street(street, 600, 9700), ()
    for _ in range(8):
        line, betting = (*line, min_raise_to(betting)), apply(betting, min_raise_to(betting))
    decisions = tree_on(street, line=line).decisions(street)
    assert all(max(node.actions) > CALL for node in decisions if can_raise(node.betting))


def test_a_turn_has_one_round_of_bets_below_it_and_a_flop_none():
    river = tree_on(TURN, stack=1500).node((CALL, CALL))
    assert (river.betting.street, river.actions) == (RIVER, (CALL, 600, 1500))
    assert not tree_on(FLOP, stack=1500).node((CALL, CALL)).actions


def test_only_a_small_bet_is_raised_by_both_sizes():
    tree = tree_on(RIVER)
    assert tree.node((200,)).actions[2:] == (700, 1200)
    assert tree.node((600,)).actions[2:] == (1500,)
