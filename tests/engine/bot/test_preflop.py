"""What a good player checks first. Each holds for the solver and for its book."""

import json
from dataclasses import replace

import numpy as np
import pytest

from engine.blueprint.mixes import range_mix
from engine.bot.belief import blueprint_ranges
from engine.bot.request import answer_request, parse_line, parse_request, split_line
from engine.cards.dominance import DOMINATES
from engine.cards.holdings import COMBINATIONS, STARTING_HAND_NAMES, by_starting_hand
from engine.game.rules import CALL, FOLD
from engine.preflop.charts import chart_at

CELLS = {name: cell for cell, name in enumerate(STARTING_HAND_NAMES)}


@pytest.fixture(params=["solver", "book"])
def chart(request, blueprint):
    """Each action's probability and both ranges, by starting hand."""

    def at(depth, line=""):
        public = parse_line(depth, 0, split_line(line))
        if request.param == "solver":
            ranges, mix = chart_at(blueprint, public)[:2]
        else:
            ranges, mix = blueprint_ranges(blueprint, public), range_mix(blueprint, public, 0)
        shares = dict(zip(mix.actions, by_starting_hand(mix.probabilities) / COMBINATIONS, strict=True))
        return shares, by_starting_hand(np.array(ranges)) / COMBINATIONS

    return at


def share(chances, weights=1):
    return np.average(chances, weights=weights * COMBINATIONS)


def ask(blueprint, **request):
    return answer_request(parse_request(json.dumps({"seed": 0} | request)), blueprint)


def test_domination_is_by_both_cards_and_suitedness():
    pairs = [("KQs", "Q2s"), ("AKo", "T6o"), ("A6s", "A6o"), ("99", "88"), ("99", "98s")]
    assert all(DOMINATES[CELLS[high], CELLS[low]] > DOMINATES[CELLS[low], CELLS[high]] for high, low in pairs)
    assert not DOMINATES[CELLS["AKo"], CELLS["22"]]
    assert not DOMINATES[CELLS["A2o"], CELLS["KQo"]]


@pytest.mark.parametrize("depth", [4.6, 25, 100, 730])
@pytest.mark.parametrize("before", ["", "call", "raise 2.2", "call, raise 3", "raise 2, raise 3, raise 4"])
def test_no_hand_calls_a_shove_more_than_one_that_dominates_it(chart, depth, before):
    calls = chart(depth, f"{before}, all-in")[0][CALL]
    assert (calls[:, None] >= calls - 1e-6)[DOMINATES].all()
    assert calls[CELLS["AA"]] == 1


@pytest.mark.parametrize(("depth", "least", "most"), [(25, 0.12, 0.3), (100, 0.02, 0.15), (200, 0.01, 0.08)])
def test_a_shove_that_equilibrium_never_makes_meets_a_sound_calling_range(chart, depth, least, most):
    assert least < share(chart(depth, "all-in")[0][CALL]) < most


@pytest.mark.parametrize(
    ("depth", "opening", "three_bet"),
    [(25, 2, 6), (50, 2.5, 9), (100, 2.5, 7.5), (100, 2.5, 10), (200, 3, 13)],
)
def test_good_hands_never_fold_to_an_ordinary_3_bet_and_any_two_cards_do_not_profit(
    chart, depth, opening, three_bet
):
    shares, ranges = chart(depth, f"raise {opening}, raise {three_bet}")
    assert not shares[FOLD][[CELLS[name] for name in ("AQo", "AJs", "KQs", "ATs", "99")]].any()
    assert share(shares[FOLD], ranges[1]) < (three_bet - 1) / (three_bet + opening)


@pytest.mark.parametrize("size", [2, 2.5, 3, 4.2])
def test_an_open_of_any_size_holds_an_opening_range(chart, size):
    opens = chart(100, f"raise {size}")[1][1]
    assert 0.5 < share(opens) < 0.97
    assert opens[CELLS["KQs"]] > 0.8 > 0.5 > opens[CELLS["32o"]]


def test_ten_big_blinds_never_raise_most_of_the_stack_short_of_all_in(chart):
    assert set(chart(10)[0]) == {FOLD, CALL, 200, 1000}


def test_a_limp_is_shoved_on_only_when_stacks_are_short(chart):
    assert chart(25, "call")[0][2500].any()
    assert not np.any(chart(100, "call")[0].get(10_000, 0))


@pytest.mark.parametrize(("depth", "line"), [(15, ""), (100, "raise 3"), (100, "raise 2.5, raise 10")])
def test_the_book_is_the_solver_at_its_own_depths_and_sizes(blueprint, depth, line):
    public = parse_line(depth, 0, split_line(line))
    solved, stored = chart_at(blueprint, public).mix, range_mix(blueprint, public, 0)
    assert solved.actions == stored.actions
    assert np.abs(solved.probabilities - stored.probabilities).mean() < 0.005


def test_a_solved_answer_has_values_and_a_stored_one_has_none(blueprint):
    spot = {"hole": "AhQd", "actions": ["raise 2.5", "raise 10"]}
    solved, stored = ask(blueprint, **spot), ask(blueprint, **spot, search=False)
    assert (solved.source, stored.source) == ("search", "blueprint")
    assert all(1 < option.value < 10 for option in solved.options)
    assert {option.value for option in stored.options} == {None}
    assert ask(blueprint, hole="7c2d", actions=["all-in"]).choice.value == 0


@pytest.mark.parametrize("search", [True, False])
def test_an_ante_makes_a_hand_worth_playing(blueprint, search):
    spot = {"hole": "Kh5c", "stack": 15, "actions": ["all-in"], "search": search}
    assert [ask(blueprint, **spot, ante=ante).choice.action for ante in (0, 1.5)] == ["fold", "call"]


def test_an_ante_is_in_the_pot_after_the_flop(blueprint):
    spot = {"hole": "AhAd", "board": "As7d2c", "stack": 6, "actions": ["call", "check", "all-in"], "ante": 1}
    call = ask(blueprint, **spot).choice
    assert (call.to, call.value) == (4, pytest.approx(7.7, abs=0.4))


def test_a_blueprint_can_keep_its_own_preflop(blueprint):
    start = parse_line(100, 0, ())
    assert range_mix(blueprint.alone, start, 0).actions == (FOLD, CALL, 200, 250, 350, 500, 10_000)
    assert range_mix(blueprint, start, 0).actions == (FOLD, CALL, 250, 10_000)
    flop = replace(parse_line(100, 0, ["raise 2.5", "call"]), board=(0, 17, 46))
    np.testing.assert_array_equal(
        *(range_mix(each, flop, 0).probabilities for each in (blueprint, blueprint.alone))
    )


def test_the_edge_of_a_range_is_mixed_against_a_3_bet_and_sharp_against_a_shove(blueprint):
    def mixed_folds(line):
        folds = chart_at(blueprint, parse_line(100, 0, split_line(line))).mix.probabilities[0]
        return np.mean((folds > 0) & (folds < 1))

    assert mixed_folds("raise 2.5, raise 10") > 0.12 > 0.03 > mixed_folds("raise 2.5, all-in")
