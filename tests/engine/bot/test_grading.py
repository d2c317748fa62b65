import pickle

import numpy as np
import pytest

from engine.bot import grading
from engine.bot.belief import advise
from engine.bot.grading import grade_decision, grade_holding, grade_of_loss
from engine.cards.deck import parse_cards
from engine.cards.holdings import any_two
from engine.cards.range_text import parse_range
from engine.errors import InputError
from engine.game.mix import RangeMix
from engine.game.rules import CALL, FOLD, all_in_to, max_raise_to
from engine.game.view import View
from engine.search import resolve
from tests.engine.search.hands import SOLVES, TO_FLOP, TO_RIVER, TO_TURN, after, holding, nuts_or_air_river


def graded_in_closed_form(blueprint, hole, line, action):
    belief = nuts_or_air_river(blueprint, line)
    return grade_holding(belief, SOLVES, holding(hole), action)


def graded(blueprint, hole, public, action):
    return grade_decision(View(tuple(parse_cards(hole)), public), action, blueprint)


def test_checking_the_nuts_loses_the_half_of_a_bet_that_is_called(blueprint):
    grade = graded_in_closed_form(blueprint, "QhTh", (), CALL)
    assert [option.value for option in grade.options] == pytest.approx([1000, 1500], abs=40)
    assert (grade.loss, grade.pot_share) == pytest.approx((500, 0.5), rel=0.08)
    assert grade.grade == "blunder"


@pytest.mark.parametrize(
    ("hole", "line", "action", "probability"),
    [
        ("7h6h", (), CALL, 0.75),
        ("7h6h", (), 1000, 0.25),
        ("9d8d", (1000,), FOLD, 0.5),
        ("9d8d", (1000,), CALL, 0.5),
    ],
)
def test_neither_of_two_mixed_actions_is_a_mistake(blueprint, hole, line, action, probability):
    grade = graded_in_closed_form(blueprint, hole, line, action)
    assert grade.played.probability == pytest.approx(probability, abs=0.05)
    assert grade.played.value == pytest.approx(0, abs=40)
    assert (grade.loss, grade.grade) == (0, "best")


def test_folding_the_nuts_to_a_shove_loses_the_whole_pot(blueprint):
    grade = graded(blueprint, "QhTh", after(*TO_RIVER, 1000), FOLD)
    assert 0.75 * 1500 < grade.loss <= 1500.01  # less only by the ties
    assert (grade.grade, grade.played.value) == ("blunder", 0)
    assert 0 < grade.precision < 0.1 * grade.loss


def test_calling_with_a_hand_that_cannot_win_loses_the_call(blueprint):
    assert graded(blueprint, "4c3c", after(*TO_RIVER, 1000), CALL).loss == pytest.approx(1000, rel=0.03)


@pytest.mark.parametrize("actions", [(), TO_FLOP, TO_TURN, TO_RIVER])
def test_the_exact_size_played_is_among_the_options(blueprint, actions):
    grade = graded(blueprint, "AhKd", after(*actions), 237)
    assert grade.played in grade.options
    assert grade.played.to == 237
    assert sum(option.probability for option in grade.options) == pytest.approx(1, abs=1e-5)
    assert pickle.loads(pickle.dumps(grade)) == grade


def test_calling_a_shove_with_aces_is_worth_their_equity(blueprint):
    grade = graded(blueprint, "AhAd", after(1250), FOLD)
    call = next(option for option in grade.options if option.action == "call")
    assert 0.81 < (call.value + 1150) / 2500 < 0.89
    assert (grade.grade, grade.loss) == ("blunder", call.value)
    assert 0 < grade.precision < 0.1 * grade.loss


def test_folding_trash_to_a_shove_is_best(blueprint):
    assert graded(blueprint, "7h2d", after(1250), FOLD).grade == "best"


@pytest.mark.parametrize("actions", [(CALL,), TO_RIVER])
def test_folding_when_a_check_is_free_loses_what_the_hand_was_worth(blueprint, actions):
    grade = graded(blueprint, "KhKd", after(*actions), FOLD)
    assert grade.options[0] == grade.played
    assert (grade.played.value, grade.grade) == (0, "blunder")


def test_an_illegal_action_is_refused_by_name(blueprint):
    with pytest.raises(InputError, match="smallest raise"):
        graded(blueprint, "AhKd", after(), 101)


@pytest.mark.parametrize("stacks", [(1250, 9000), (9000, 1250)])
@pytest.mark.parametrize(("actions", "hole"), [((), "AhAd"), (TO_RIVER, "QhTh")])
def test_chips_that_cannot_be_matched_change_no_grade(blueprint, stacks, actions, hole):
    public = after(*actions, stacks=stacks)
    shoved = after(*actions, max_raise_to(public.betting), stacks=stacks)
    level = graded(blueprint, hole, after(*actions, all_in_to(after(*actions).betting)), FOLD)
    uneven = graded(blueprint, hole, shoved, FOLD)
    assert level.grade == uneven.grade == "blunder"
    assert (uneven.loss, uneven.pot_share) == pytest.approx((level.loss, level.pot_share), rel=0.01)


def test_grading_keeps_the_mixes_that_the_player_would_have_used(blueprint, monkeypatch):
    solved = []
    monkeypatch.setattr(
        resolve, "resolve", lambda *given, real=resolve.resolve: solved.append(given[0]) or real(*given)
    )
    graded(blueprint, "AhKd", after(*TO_RIVER, CALL, 319), 777)
    assert (solved[-1].line, [lock.line for lock in solved[-1].locks]) == ((CALL, 319, 777), [()])


def test_given_flop_ranges_replace_what_the_betting_before_the_flop_says(blueprint):
    view = View(tuple(parse_cards("9h8h")), after(*TO_FLOP, 1000))
    losses = [
        grade_decision(view, CALL, blueprint, flop_ranges=(parse_range(shover), any_two())).loss
        for shover in ("KK,K9", "76,43")
    ]
    assert losses[0] > 500
    assert losses[1] == 0


DEEP = (10_000, 10_000)


@pytest.mark.parametrize(
    ("hole", "actions", "action", "grades"),
    [
        ("Th6h", (10_000,), CALL, {"blunder"}),
        ("AhKd", (10_000,), FOLD, {"blunder"}),
        ("AhAd", (), FOLD, {"blunder"}),
        ("AhAd", (), 10_000, {"blunder"}),
        ("AhKh", (250,), CALL, {"inaccuracy", "mistake"}),
        ("7h2d", (250,), CALL, {"inaccuracy", "mistake"}),
        ("KhQh", (), 300, {"best", "good"}),
        ("9h7d", (), CALL, {"best"}),
    ],
)
def test_a_preflop_grade_follows_the_value_lost(blueprint, hole, actions, action, grades):
    grade = graded(blueprint, hole, after(*actions, stacks=DEEP), action)
    assert grade.grade in grades
    gap = max(option.value for option in grade.options) - grade.played.value
    assert grade.loss == (gap if gap > grade.precision else 0)


def test_being_in_the_mix_excuses_nothing(blueprint, monkeypatch):
    even = RangeMix((CALL, 1000), np.full((2, 1326), 0.5, np.float32))
    monkeypatch.setattr(grading, "advise", lambda *given: advise(*given)._replace(mix=even))
    grade = graded_in_closed_form(blueprint, "QhTh", (), CALL)
    assert (grade.played.probability, grade.grade) == (0.5, "blunder")


@pytest.mark.parametrize(
    ("loss", "precision", "actions", "grade"),
    [
        (250, 5, (), "mistake"),
        (5, 1, (), "good"),
        (1700, 200, (10_000,), "blunder"),
        (1700, 900, (10_000,), "good"),
        (0, 5, (), "best"),
    ],
)
def test_the_scale_weighs_the_loss_against_the_pot_and_the_precision(loss, precision, actions, grade):
    assert grade_of_loss(loss, precision, after(*actions, stacks=DEEP).betting) == grade
