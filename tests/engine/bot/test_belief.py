import time
from dataclasses import replace

import numpy as np
import pytest

from engine.bot.belief import Viewpoint, believe, ranges_of, solution_of
from engine.cards.deck import mask_of, parse_cards
from engine.cards.holdings import any_two
from engine.cards.range_text import parse_range
from engine.game.rules import CALL, FOLD, is_legal, pot, raise_by_pot
from engine.search import resolve
from engine.search.cache import Cache
from engine.search.dynamic import CANDIDATES
from engine.search.resolve import NoAnswerError, Solves
from engine.search.subgame import ACCURACY
from engine.solver.solver import Solver
from tests.engine.search.hands import SOLVES, TO_FLOP, TO_RIVER, TO_TURN, after, chances, search


@pytest.mark.parametrize("actions", [TO_FLOP, (*TO_TURN, CALL), (*TO_RIVER, 123)])
def test_every_live_holding_gets_a_legal_mix_without_rare_actions(blueprint, actions):
    public = after(*actions)
    mix, solved = search(blueprint, public)
    ranges = solved.ranges
    live = any_two(public.board_mask)
    assert all(is_legal(public.betting, action) for action in mix.actions)
    np.testing.assert_allclose(mix.probabilities.sum(axis=0), live, atol=1e-5)
    assert mix.probabilities[mix.probabilities > 0].min() >= 0.0499
    np.testing.assert_array_equal(ranges[public.betting.actor] > 0, live > 0)


def test_a_cold_request_rebuilds_the_very_same_answer(blueprint):
    public = after(*TO_FLOP, CALL, 171, CALL, CALL, CALL, 333)
    for count in range(2, len(public.actions)):
        search(blueprint, public.rewind(count))
    played = search(blueprint, public)
    rebuilt = search(blueprint, public, Solves(Cache()))
    np.testing.assert_array_equal(rebuilt.mix.probabilities, played.mix.probabilities)
    np.testing.assert_array_equal(rebuilt.solved.ranges, played.solved.ranges)


def test_a_street_played_on_the_menu_is_solved_once(blueprint, monkeypatch):
    search(blueprint, after(*TO_TURN))
    monkeypatch.setattr(Solver, "solve", lambda *_: pytest.fail("solved again"))
    assert search(blueprint, after(*TO_TURN, CALL, 250))


def test_a_passed_deadline_gives_no_answer_and_spoils_no_later_one(blueprint):
    public = after(*TO_RIVER, 124)
    with pytest.raises(NoAnswerError):
        search(blueprint, public, replace(SOLVES, deadline=time.monotonic() - 1))
    belief = believe(Viewpoint(blueprint, 1, 1), public, SOLVES)
    assert solution_of(belief, SOLVES).exploitability <= ACCURACY


def test_a_deadline_that_passes_during_a_solve_abandons_it(blueprint, monkeypatch):
    search(blueprint, after(*TO_RIVER, CALL))
    clock = iter(range(10**6))
    monkeypatch.setattr(resolve.time, "monotonic", lambda: next(clock))
    with pytest.raises(NoAnswerError):
        search(blueprint, after(*TO_RIVER, 125), replace(SOLVES, deadline=0.5))


def test_an_unconverged_solve_is_never_played(blueprint):
    with pytest.raises(NoAnswerError):
        search(blueprint, after(*TO_FLOP), replace(SOLVES, tolerance=1e-9))


def test_the_nuts_raise_an_odd_river_bet_by_its_real_size(blueprint):
    public = after(*TO_RIVER, 137)
    mix = search(blueprint, public).mix
    assert raise_by_pot(public.betting, 0.5) == 137 + (500 + 2 * 137) // 2 in mix.actions
    assert chances(mix, "QhTh")[FOLD] == chances(mix, "QhTh")[CALL] == 0


def test_a_shove_for_more_than_the_other_has_is_the_same_as_an_all_in(blueprint):
    shoves = [search(blueprint, after(*TO_RIVER, to, stacks=(5000, 1250))).mix for to in (1000, 4750)]
    np.testing.assert_array_equal(shoves[0].probabilities, shoves[1].probabilities)


@pytest.mark.parametrize(
    "sizes",
    [(1 / 3, 0.5, 0.5, 9), (0.4, 0.45, 0.4, 0.35, 9), (*[0] * 24, 9)],
    ids=["on menu", "odd", "minimum"],
)
@pytest.mark.parametrize("street_start", [TO_TURN, TO_RIVER], ids=["turn", "river"])
def test_air_folds_to_the_last_raise_of_a_long_exchange(blueprint, street_start, sizes):
    public = after(*street_start, stacks=(6000, 6000))
    for size in sizes:
        public = after(*public.actions, raise_by_pot(public.betting, size), stacks=public.stacks)
    mix = search(blueprint, public).mix
    for air in ("7c3h", "8h3c", "8d4c", "7h4h"):
        assert chances(mix, air)[FOLD] == 1, air
    assert chances(mix, "KhKd" if street_start == TO_TURN else "QhTh")[CALL] == 1


def test_a_war_of_minimum_raises_still_gets_a_solved_mix(blueprint):
    public = after(*TO_RIVER, *range(100, 3100, 100), stacks=(6000, 6000))
    mix = search(blueprint, public).mix
    assert chances(mix, "QhTh")[5750] == 1
    assert chances(mix, "KhKd")[FOLD] == 0
    assert chances(mix, "7c3h")[5750] < 0.25


def test_a_new_solve_keeps_the_mix_that_was_really_played(blueprint):
    first = search(blueprint, after(*TO_RIVER))
    later = search(blueprint, after(*TO_RIVER, CALL, 311))
    np.testing.assert_allclose(
        later.solved.ranges[0], first.solved.ranges[0] * first.mix.probabilities[0], atol=0.003
    )


def test_a_called_bet_takes_the_air_out_of_a_range_but_leaves_a_floor(blueprint):
    before = search(blueprint, after(*TO_FLOP)).solved.ranges[0]
    public = after(*TO_FLOP, CALL, 250, CALL)
    ranges = search(blueprint, public).solved.ranges
    air = parse_range("T7,T6,T4,Q7,Q6,Q4,J7,J6,J4") * any_two(mask_of(parse_cards("Ts Qs Js")))
    assert ranges[0] @ air / ranges[0].sum() < 0.5 * before @ air / before.sum()
    assert min(weights[any_two(public.board_mask) > 0].min() for weights in ranges) > 0


@pytest.mark.parametrize("actions", [TO_FLOP, (*TO_FLOP, CALL)])
def test_dynamic_sizing_bets_one_chosen_size_or_all_in(blueprint, actions):
    public = after(*actions)
    bets = search(blueprint, public, dynamic_sizes=True).mix.actions[1:]
    assert len(bets) <= 2
    assert bets[0] / pot(public.betting) in CANDIDATES


def test_leaving_when_a_check_is_free_says_nothing_of_the_cards(blueprint):
    hands = (after(*TO_FLOP, CALL, *last) for last in ((), (FOLD,)))
    ranges = [ranges_of(believe(Viewpoint(blueprint, 0, 1), hand, SOLVES), SOLVES) for hand in hands]
    np.testing.assert_array_equal(*ranges)
