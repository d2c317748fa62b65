import json
from pathlib import Path

import numpy as np
import pytest

from engine.cards.deck import mask_of, parse_cards
from engine.cards.holdings import HOLDING_COUNT, any_two, holding_index
from engine.cards.range_text import parse_range
from engine.errors import InputError
from engine.game.mix import RangeMix
from engine.game.rules import BOARD_SIZES, CALL, FOLD, RIVER, apply, start_street
from engine.game.tree import Menu, build_tree
from engine.solver.leaves import Leaves
from engine.solver.rules import RULES
from engine.solver.runouts import sample_runouts
from engine.solver.solver import MAX_ITERATIONS, Solver
from engine.solver.spot import parse_spot
from tests.engine.solver.brute_force import BruteForce

REFERENCE_SPOTS = json.loads((Path(__file__).parent / "spots.json").read_text())
POT = 600
SMALL, WIDE = Menu((0.75,), max_bets=2), Menu((0.3, 1.0), (0.5, 1.0))
NUTS_OR_AIR = parse_range("AA,77"), parse_range("QQ")


def random_ranges(count, seed=0):
    generator = np.random.default_rng(seed)
    # Drawn from one small pool, so that the ranges share holdings and block each other.
    pool = generator.permutation(HOLDING_COUNT)[: count * 3 // 2]
    ranges = np.zeros((2, HOLDING_COUNT), np.float32)
    for weights, size in zip(ranges, (count, count * 2 // 3), strict=True):
        weights[generator.permutation(pool)[:size]] = generator.uniform(0.05, 1, size)
    return tuple(ranges)


def make(board, menus, ranges=None, stack=2000, line=(), **options):
    cards = parse_cards(board)
    start = start_street(BOARD_SIZES.index(len(cards)), POT, stack)
    return Solver(build_tree(start, menus, line), cards, ranges or random_ranges(90), **options)


def solved(board, menus, ranges=None, iterations=7, **options):
    solver = make(board, menus, ranges, **options)
    solver.solve(iterations)
    return solver


def always(action):
    return RangeMix((action,), np.ones((1, HOLDING_COUNT), np.float32))


def chance(solver, line, action, cards, dealt=()):
    mix = solver.mix(line, dealt)
    return mix.probabilities[mix.actions.index(action), holding_index(*parse_cards(cards))]


def toy(**options):
    return make("Kd9h5c3s2h", [Menu()], NUTS_OR_AIR, stack=POT, **options)


def assert_values_match_brute_force(solver):
    slow = BruteForce(solver)
    for seat in range(2):
        assert solver.value(seat) == pytest.approx(slow.value(seat), abs=0.01)
        assert solver.best_value(seat) == pytest.approx(slow.value(seat, best=True), abs=0.01)


@pytest.mark.parametrize("fields", REFERENCE_SPOTS, ids=lambda fields: fields["name"])
def test_reference_spots_land_within_their_bounds(fields):
    spot, accuracy = parse_spot(fields), 0.3 if "river_bets" in fields else 0.1
    solver = Solver(spot.tree(), spot.board, spot.ranges)
    assert solver.solve(MAX_ITERATIONS, accuracy).exploitability <= accuracy
    low, high = fields["oop_ev_bounds"]
    assert low - accuracy * spot.pot / 100 <= solver.value(0) <= high + accuracy * spot.pot / 100
    assert spot.pot - solver.best_value(1) - 0.05 <= high
    assert solver.best_value(0) + 0.05 >= low
    assert len(solver.tree.decisions(spot.start.street)) == fields["decision_nodes"]


@pytest.mark.parametrize(
    ("board", "menus", "holdings"),
    [
        ("Td9d6hQc2s", [WIDE], 300),
        ("Ks9s5s2sJd", [SMALL], 90),
        ("7c7d7h7s2d", [SMALL], 90),
        ("AsKsQsJsTs", [SMALL], 90),
        ("Td9d6hQc", [WIDE], 90),
        ("Td9d6hQc", [SMALL, Menu()], 40),
        ("Td9d6hQc", [None, Menu()], 40),
        ("Td9d6h", [SMALL], 12),
    ],
)
def test_values_and_best_responses_match_brute_force(board, menus, holdings):
    assert_values_match_brute_force(solved(board, menus, random_ranges(holdings)))


@pytest.mark.parametrize("menus", [[None, None, Menu()], [Menu(), Menu(), Menu()]])
def test_later_betting_under_a_flop_matches_brute_force(menus):
    solver = solved("Td9d6h", menus, random_ranges(6), iterations=3)
    assert solver.value(0) == pytest.approx(BruteForce(solver).value(0), abs=0.02)


def test_a_tree_can_start_facing_a_bet_that_cannot_be_matched():
    start = apply(start_street(RIVER, POT, 2000)._replace(stacks=(5000, 2000)), 5000)
    solver = Solver(build_tree(start, [SMALL]), parse_cards("Td9d6hQc2s"), random_ranges(90))
    solver.solve(20)
    assert solver.value(1) == pytest.approx(BruteForce(solver).value(1), abs=0.01)
    assert solver.value(0) + solver.value(1) == pytest.approx(POT + 2000)


def test_a_tree_can_start_facing_a_bet_before_the_river():
    start = apply(start_street(RIVER - 1, POT, 2000), 300)
    solver = Solver(build_tree(start, [SMALL, Menu()]), parse_cards("Td9d6hQc"), random_ranges(40))
    solver.solve(7)
    assert_values_match_brute_force(solver)


@pytest.mark.parametrize(
    ("line", "cards"),
    [((), ""), ((450,), ""), ((450, CALL), "2s"), ((CALL, CALL, CALL), "Ad"), ((450, CALL, 1550), "7c")],
)
def test_values_at_any_node_match_brute_force(line, cards):
    solver, dealt = solved("Td9d6hQc", [SMALL, Menu()], random_ranges(30)), parse_cards(cards)
    slow, node = BruteForce(solver), solver.tree.node(line)
    expected = [slow.holding_values(node.betting.actor, line, dealt, action) for action in node.actions]
    np.testing.assert_allclose(solver.action_values(line, dealt), expected, atol=0.05)
    for seat in range(2):
        expected = slow.holding_values(seat, line, dealt)
        np.testing.assert_allclose(solver.holding_values(seat, line, dealt), expected, atol=0.05)


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_finds_the_closed_form_of_nuts_or_air(rule):
    solver = toy(rule=RULES[rule])
    solver.solve(MAX_ITERATIONS, accuracy=0.02)
    assert solver.value(0) == pytest.approx(0.75 * POT, abs=0.3)
    assert chance(solver, (), POT, "7c7d") == pytest.approx(0.5, abs=0.01)
    assert chance(solver, (POT,), CALL, "QcQd") == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("groups", [0, 32])
@pytest.mark.parametrize(
    ("board", "menus"),
    [("Td9d6hQc", [SMALL, SMALL]), ("Td9d6h", [SMALL, None, SMALL]), ("Td9d6h", [SMALL] * 3)],
)
def test_a_sampled_game_is_constant_sum_and_converges(board, menus, groups):
    solver = make(
        board, menus, leaves=Leaves((), sample_runouts(parse_cards(board), 6, 1, rivers_per_turn=2), groups)
    )
    assert solver.solve(1000, accuracy=0.3).exploitability <= 0.3
    assert solver.value(0) + solver.value(1) == pytest.approx(POT, abs=0.01)


def test_a_sample_leaves_showdown_equity_exact():
    board, ranges = "Td9d6hQc", random_ranges(60)
    sampled = make(
        board,
        [None, Menu(max_bets=0)],
        ranges,
        leaves=Leaves(runouts=sample_runouts(parse_cards(board), 3, 1)),
    )
    assert sampled.value(0) == pytest.approx(BruteForce(make(board, [], ranges)).value(0), abs=0.01)


def test_groups_and_samples_come_far_closer_to_the_real_river_than_a_check_down():
    board, ranges = "Td9d6hQc", random_ranges(300)
    runouts = sample_runouts(parse_cards(board), 24, 1)
    exact, grouped, checked = (
        solved(board, menus, ranges, 80, **options).holding_values(0)
        for menus, options in [
            ([SMALL] * 2, {}),
            ([SMALL] * 2, {"leaves": Leaves((), runouts, 32)}),
            ([SMALL], {}),
        ]
    )
    assert np.abs(grouped - exact).mean() < np.abs(checked - exact).mean() / 2


def test_a_budget_replays_exactly_however_it_is_split_or_watched():
    whole, parts = solved("Td9d6hQc", [SMALL, SMALL], iterations=40), make("Td9d6hQc", [SMALL, SMALL])
    parts.solve(13, accuracy=1e-6)
    parts.action_values((450,))
    parts.solve(27, watch=lambda _: True)
    assert np.array_equal(whole.mix().probabilities, parts.mix().probabilities)


def test_threads_agree_with_one_thread():
    one, three = (solved("Td9d6hQc", [SMALL, SMALL], iterations=3, threads=count) for count in (1, 3))
    assert three.value(0) == pytest.approx(one.value(0), abs=0.05)
    assert three.exploitability() == pytest.approx(one.exploitability(), abs=0.05)


def test_a_watcher_can_stop_a_solve():
    progress = make("Td9d6hQc", [SMALL, SMALL]).solve(MAX_ITERATIONS, watch=lambda _: False)
    assert not progress.finished
    assert 0 < progress.iterations < MAX_ITERATIONS


def test_a_locked_station_is_value_bet_and_never_bluffed():
    solver = toy()
    solver.lock((POT,), always(CALL))
    assert solver.solve(1000, accuracy=0.01).exploitability <= 0.01
    assert solver.value(0) == pytest.approx(POT, abs=0.5)
    assert chance(solver, (), POT, "7c7d") < 0.01
    assert chance(solver, (POT,), CALL, "QcQd") == 1
    assert solver.best_value(1) > solver.value(1) + POT / 3


@pytest.mark.parametrize(("probability", "value"), [(0.3, 0.75), (0.8, 0.9)])
def test_a_partial_lock_matters_once_the_free_part_cannot_make_up_for_it(probability, value):
    solver = toy()
    solver.lock((POT,), always(CALL), probability=probability)
    solver.solve(MAX_ITERATIONS, accuracy=0.02)
    assert solver.value(0) == pytest.approx(value * POT, abs=0.5)


def test_locks_on_one_river_and_for_some_holdings_match_brute_force():
    solver = make("Td9d6hQc", [SMALL, Menu()], random_ranges(30))
    solver.lock((CALL, CALL), always(2000), parse_cards("2s"))
    solver.lock((450,), always(FOLD), probability=np.random.default_rng(1).random(HOLDING_COUNT, np.float32))
    solver.solve(7)
    assert_values_match_brute_force(solver)
    assert solver.mix((CALL, CALL), parse_cards("3s")).probabilities[1].max() < 1


def test_a_given_strategy_is_valued_without_solving():
    source, copy = solved("Td9d6hQc2s", [WIDE], iterations=30), make("Td9d6hQc2s", [WIDE])
    for node in source.tree.decisions():
        copy.lock(node.line, source.mix(node.line))
    assert (copy.value(0), copy.best_value(1)) == pytest.approx(
        (source.value(0), source.best_value(1)), abs=0.01
    )


@pytest.mark.parametrize("board", ["AhKd9c7s", "AhKd9c7sJd"])
def test_air_folds_to_the_last_raise_of_an_exchange_that_it_never_enters(board):
    line, everything = (300, 1200, 3500, 9000), any_two(mask_of(parse_cards(board)))
    menu = Menu((0.5,), max_bets=2)
    solver = solved(board, [menu], (everything, everything), 150, stack=9000, line=line)
    assert chance(solver, line, FOLD, "4c2d") > 0.99


def test_the_scale_of_a_range_does_not_matter():
    plain = solved("Td9d6hQc2s", [SMALL])
    tiny = solved("Td9d6hQc2s", [SMALL], tuple(weights * np.float32(2**-80) for weights in random_ranges(90)))
    np.testing.assert_allclose(tiny.action_values(), plain.action_values(), atol=0.01)


def test_a_tree_too_big_for_memory_is_refused_with_its_size():
    with pytest.raises(InputError, match=r"needs [\d.]+ GB of memory"):
        make("Td9d6h", [WIDE] * 3, (any_two(), any_two()), memory_limit=10**9)


@pytest.mark.parametrize(
    ("ranges", "cause"),
    [
        ((parse_range("TdTc"), any_two()), "out-of-position range is empty"),
        ((parse_range("AhAs"), parse_range("AhKh")), "cannot be dealt together"),
        ((any_two(), any_two() * np.nan), "in-position range needs a weight"),
    ],
)
def test_ranges_that_cannot_be_dealt_are_refused(ranges, cause):
    with pytest.raises(InputError, match=cause):
        make("Td9d6hQc2s", [SMALL], ranges)


def test_a_node_that_the_solve_lacks_is_refused():
    solver = make("Td9d6hQc", [SMALL, SMALL], leaves=Leaves(runouts=[parse_cards("2s")]))
    for line, cards, cause in [
        ((7,), "", "no action 7"),
        ((450, FOLD), "", "is over"),
        ((CALL, CALL), "3s", "3s"),
    ]:
        with pytest.raises(InputError, match=cause):
            solver.mix(line, parse_cards(cards))
