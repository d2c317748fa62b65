import pytest

from engine.errors import InputError
from engine.game import tree as trees
from engine.game.rules import CALL, FLOP, FOLD, RIVER, TURN, apply, is_legal, is_over, start_street
from engine.game.tree import ALL_IN, Menu, build_tree

RIVER_START = start_street(RIVER, pot=500, stack=5000)


def test_a_raise_is_a_fraction_of_the_pot_after_calling():
    tree = build_tree(RIVER_START, [Menu(bets=(0.6,), raises=(0.5, 1.0))])
    assert tree.root.actions == (CALL, 300, 5000)
    assert tree.node([300]).actions == (FOLD, CALL, 850, 1400, 5000)


def test_sizes_clamp_to_the_minimum_and_to_all_in_and_then_merge():
    assert Menu(bets=(0.01, 0.1, 30, 40, ALL_IN)).actions(RIVER_START) == (CALL, 100, 5000)


def test_all_in_can_be_left_off():
    assert Menu(bets=(1.0,), all_in=False).actions(RIVER_START) == (CALL, 500)


def test_the_cap_counts_the_opening_bet():
    tree = build_tree(RIVER_START, [Menu((0.5,), (0.5,), max_bets=2)])
    assert tree.node([250, 750]).actions == (FOLD, CALL)


def test_every_action_is_legal_and_every_leaf_ends_the_hand():
    tree = build_tree(start_street(FLOP, 500, 2000), [Menu((0.5,), (1.0,))] * 3)
    for node in tree.decisions():
        assert all(is_legal(node.betting, action) for action in node.actions)
        assert [child.betting for child in node.children] == [
            apply(node.betting, one) for one in node.actions
        ]
        assert all(bool(child.actions) != is_over(child.betting) for child in node.children)


def test_a_line_goes_in_to_the_chip_even_past_the_cap_and_nowhere_else():
    tree = build_tree(RIVER_START, [Menu((0.5,), max_bets=1)], line=[123, 456])
    assert tree.node([123]).actions == (FOLD, CALL, 456)
    assert tree.node([123, 456]).actions == tree.node([250]).actions == (FOLD, CALL)
    assert tree.node([CALL]).actions == (CALL, 250, 5000)


def test_an_over_shove_stands_for_the_all_in():
    start = RIVER_START._replace(stacks=(9000, 5000))
    assert build_tree(start, [Menu()], line=[9000]).root.actions == (CALL, 9000)


def test_an_illegal_line_is_refused():
    with pytest.raises(InputError, match="smallest bet"):
        build_tree(RIVER_START, [Menu()], line=[5])


def test_a_street_without_a_menu_is_checked_through():
    tree = build_tree(start_street(FLOP, 500, 2000), [Menu(), None, Menu()])
    assert tree.node([CALL, CALL]).betting.street == RIVER
    assert tree.decisions(TURN) == []


def test_a_rule_can_give_each_player_a_menu():
    tree = build_tree(RIVER_START, lambda betting, _line: Menu(bets=(1.0 + betting.actor,), all_in=False))
    assert (tree.root.actions, tree.node([CALL]).actions) == ((CALL, 500), (CALL, 1000))


def test_a_tree_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(trees, "MAX_NODES", 50)
    with pytest.raises(InputError, match="more than 50 nodes"):
        build_tree(RIVER_START, [Menu((0.3, 0.6), (0.3, 0.6))])
