from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.game.rules import CALL
from engine.game.tree import ALL_IN, Menu, build_tree
from engine.jobs.executor import open_executor
from engine.search.later_betting import leaves_for
from engine.solver.leaves import CHECK_DOWN
from engine.solver.sizing import Keep, check_sizing, simplified_menus, simplify
from engine.solver.solver import Solver
from engine.solver.spot import parse_spot
from engine.solver.subsets import FIXED_BETS, Effort, SizingNode, compare_subsets

QUICK = Effort(accuracy=0.5, iterations=40)


def spot(**changes):
    fields = {
        "board": "Td9d6hQc2s",
        "pot": 600,
        "stack": 2400,
        "bets": [0.25, 0.75, 2],
        "raises": [0.5, "all-in"],
    }
    fields |= {"oop_range": "88+,AJs+,KQs,87s,54s", "ip_range": "TT-66,AQs-A9s,KJs,QTs,J8s", "max_bets": 2}
    return parse_spot(fields | changes)


def at_root(one):
    return SizingNode(one.board, one.start, one.ranges, one.menus[0].max_bets)


def value(one, menus, seat):
    solver = Solver(build_tree(one.start, menus), one.board, one.ranges)
    solver.solve(5000, accuracy=0.02)
    return 100 * solver.value(seat) / one.pot


def test_nuts_or_air_against_a_bluff_catcher_loses_what_the_closed_form_says():
    polar = spot(board="Kd9h5c3s2h", oop_range="AA,77", ip_range="QQ", stack=1200)
    comparison = compare_subsets(at_root(polar), [0.5, 1, 2], 1, Effort(0.01, 20_000))
    assert comparison.chosen == (2,)
    for (size,), loss, _ in comparison.subsets:
        # With half the range nuts, a bet of s pots is worth (1 + s / (1 + s)) / 2.
        assert loss == pytest.approx(50 * (2 / 3 - size / (1 + size)), abs=0.03)


@settings(max_examples=12)
@given(
    menu=st.lists(
        st.sampled_from([0.2, 0.33, 0.5, 0.75, 1.0, 1.5, 6.0, ALL_IN]), min_size=3, max_size=5, unique=True
    ),
    keep=st.integers(1, 2),
    line=st.sampled_from([(), (CALL,), (300,)]),
    data=st.data(),
)
def test_the_best_of_a_menu_is_the_best_of_every_smaller_menu_that_has_it(menu, keep, line, data):
    situation = at_root(spot())._replace(line=line)
    chosen = compare_subsets(situation, menu, keep, QUICK).chosen
    smaller = data.draw(st.permutations(sorted({*chosen, *data.draw(st.sets(st.sampled_from(menu)))})))
    assert compare_subsets(situation, smaller, keep, QUICK).chosen == chosen


def test_sizes_that_come_to_the_same_chips_tie_and_the_smaller_wins():
    comparison = compare_subsets(at_root(spot(stack=300)), [ALL_IN, 2, 1], 1, QUICK)
    assert [subset.sizes for subset in comparison.subsets] == [(1,), (2,), (ALL_IN,)]
    assert all(subset.ev_loss == 0 and comparison.is_tied(subset) for subset in comparison.subsets)


def test_every_subset_is_reported_best_first_with_its_accuracy():
    sizes = (0.25, 0.5, 1, 2)
    subsets = compare_subsets(at_root(spot()), sizes, 2, Effort(0.2, 2000)).subsets
    assert sorted(subset.sizes for subset in subsets) == list(combinations(sizes, 2))
    assert np.all(np.diff([0, *(subset.ev_loss for subset in subsets)]) >= 0)
    assert all(subset.accuracy <= 0.2 for subset in subsets)


@pytest.mark.parametrize("board", ["Td9d6hQc2s", "Ks7d2c4h9s", "Ah8h5h3sJd"])
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("candidates", "tolerance"),
    # With the fixed menu as the candidates, only the solves' accuracy parts the two.
    [([*FIXED_BETS, "all-in"], 0.05), ([0.25, 0.75, 2], 0.3)],
)
def test_the_choice_is_close_to_that_of_exhaustive_search(board, seat, candidates, tolerance):
    one = spot(board=board, bets=candidates, max_bets=1)
    every = Menu(one.menus[0].bets, max_bets=1, all_in=False)

    def with_only(size):
        return lambda betting, _line: (
            Menu((size,), max_bets=1, all_in=False) if betting.actor == seat else every
        )

    values = [value(one, with_only(size), seat) for size in every.bets]
    chosen = value(one, simplified_menus(one, simplify(one, Keep(seats=(seat,)))), seat)
    assert chosen >= max(values) - tolerance


def test_every_node_of_the_simplified_tree_keeps_only_its_chosen_sizes():
    one = spot(max_bets=3, stack=30_000, raises=[0.5, 1, 2])
    nodes = list(simplify(one, Keep(bets=2, raises=1), effort=QUICK))
    tree = build_tree(one.start, simplified_menus(one, nodes))
    betting_nodes = [node for node in tree.decisions() if node.actions[-1] > CALL]
    assert [node.line for node in nodes] == [node.line for node in betting_nodes]
    assert all(
        len(node.actions) == 3 for node in betting_nodes
    )  # check and two bets, or fold, call and a raise
    assert nodes[0].frequency == pytest.approx(1)


def test_one_player_gets_a_choice_against_each_of_the_others_candidates():
    lines = [node.line for node in simplify(spot(), Keep(seats=(1,)), effort=QUICK)]
    assert lines == [(CALL,), (150,), (450,), (1200,)]


@pytest.mark.parametrize("board", ["Td9d6h", "Td9d6hQc"])
def test_earlier_streets_are_sized_over_the_leaves_of_the_search(board):
    one = spot(board=board, max_bets=1)
    checked_down, bet_on = (
        next(simplify(one, Keep(), leaves, QUICK)) for leaves in (CHECK_DOWN, leaves_for(one.board))
    )
    assert len(bet_on.comparison.subsets) == 3
    assert bet_on.comparison != checked_down.comparison


def test_workers_give_the_same_answer():
    with open_executor(2, threads=True) as executor:
        shared = list(simplify(spot(), Keep(), effort=QUICK, executor=executor))
    assert shared == list(simplify(spot(), Keep(), effort=QUICK))


def test_progress_only_grows():
    shares = []
    list(simplify(spot(), Keep(), effort=QUICK, on_solve=shares.append))
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] <= 1


@pytest.mark.parametrize(
    ("changes", "keep", "cause"),
    [
        ({}, Keep(bets=4), "keep 1 to 3"),
        ({"bets": []}, Keep(), "nothing to choose"),
        ({"bets": list(range(1, 12))}, Keep(bets=3), "165 subsets"),
        ({"raises": [0.1, 0.2], "max_bets": 20, "stack": 10**9}, Keep(raises=2), "nodes to size"),
    ],
)
def test_a_job_past_the_limits_is_refused(changes, keep, cause):
    with pytest.raises(InputError, match=cause):
        check_sizing(spot(**changes), keep)
