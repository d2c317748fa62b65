import re
from collections import Counter

import numpy as np
import pytest

from engine.bot.grading import grade_decision
from engine.cards.deck import mask_of, parse_cards
from engine.cards.equity import equity_against_range
from engine.cards.holdings import HOLDING_MASKS, HOLDINGS, STARTING_HAND, STARTING_HAND_NAMES
from engine.drills.drawing import (
    SAME_SUITS,
    draw_holding,
    draw_neighbour,
    draw_rest,
    draw_suits,
    drill_weights,
    in_suits,
)
from engine.drills.hand_words import hand_words
from engine.drills.lesson import Lesson, solve_lesson
from engine.drills.playing_on import HiddenDeal, play_on
from engine.drills.spots import DrillSpot
from engine.drills.why import explain
from engine.game.rules import CALL, FLOP, FOLD, PREFLOP, is_over, pot_after_call, to_call
from engine.game.view import Public, View
from tests.engine.drills.lessons import DEEP, SHORT_RIVER, closed_form, lesson_at
from tests.engine.search.hands import holding

DEFENCE, SHOVE = Public(DEEP, actions=(250,)), Public((1000, 1000), actions=(1000,))
RIVER_BET = Public(SHORT_RIVER.stacks, SHORT_RIVER.board, (*SHORT_RIVER.actions, 200))
SPOTS = [Public(DEEP), Public(DEEP, actions=(CALL,)), DEFENCE, SHOVE, SHORT_RIVER, RIVER_BET]
SPOTS += [SHORT_RIVER.rewind(count) for count in (2, 3, 5, 6)]


def dice(seed=0):
    return np.random.default_rng(seed)


@pytest.mark.parametrize("public", [DEFENCE, RIVER_BET])
def test_a_drill_grades_as_review_does(blueprint, public):
    lesson = Lesson.from_bytes(lesson_at(public).to_bytes())
    for seed in range(12):
        held = draw_holding(lesson, dice(seed))
        for action in (FOLD, CALL):
            review = grade_decision(View(tuple(HOLDINGS[held].tolist()), public), action, blueprint)
            drill = lesson.grade(held, action)
            assert (drill.grade, drill.played) == (review.grade, review.played)
            assert (
                drill.loss
                == pytest.approx(review.loss, abs=0.01)
                == lesson.losses[lesson.actions.index(action), held]
            )


@pytest.mark.parametrize(("public", "menu"), [(SHOVE, "push-fold"), (RIVER_BET, "one")])
def test_the_equity_that_is_quoted_is_the_one_behind_a_closing_calls_value(public, menu):
    lesson, betting = lesson_at(public, menu), public.betting
    held = lesson.own_range > 0
    values = lesson.equities * pot_after_call(betting) - to_call(betting)
    assert values[held] == pytest.approx(lesson.values[1, held], abs=0.005 * pot_after_call(betting))


def test_a_size_that_was_played_is_on_offer_with_the_grade_that_review_gave_it(blueprint):
    lesson = solve_lesson(DrillSpot(DEFENCE), blueprint, holding("9h4d"), also=[3000])
    review = grade_decision(View(parse_cards("9h4d"), DEFENCE), 3000, blueprint)
    assert lesson.grade(holding("9h4d"), 3000).loss == pytest.approx(review.loss, abs=0.01)
    assert review.loss > 0


def test_equity_on_the_turn_is_exact():
    lesson, held = lesson_at(SHORT_RIVER.rewind(5)), holding("QhTh")
    exact = equity_against_range(HOLDING_MASKS[held], lesson.public.board_mask, lesson.other_range)
    assert lesson.equities[held] == pytest.approx(exact, abs=1e-5)


def test_hands_come_from_the_range_and_lean_away_from_the_obvious():
    lesson = lesson_at(Public(DEEP, actions=(250, 1100)))
    weights = drill_weights(lesson)
    assert not weights[lesson.own_range < 0.01].any()
    obvious = (lesson.probabilities[0] > 0.99) & (lesson.losses[1:] > 2 * lesson.precisions).all(axis=0)
    opens = drill_weights(lesson_at(Public(DEEP)))
    assert opens[holding("7h2d")] < opens.mean() / 2
    assert opens[holding("KhKd")] < opens[holding("Th5d")] / 2
    assert weights[obvious].sum() < lesson.likelihoods[obvious].sum() / 2


def test_no_starting_hand_is_dealt_twice_while_there_are_others():
    seen, rolls = [], dice()
    for _ in range(40):
        seen.append(draw_holding(lesson_at(DEFENCE), rolls, seen))
    assert len(set(STARTING_HAND[seen])) == 40


def test_a_neighbour_is_another_hand_with_the_same_lesson():
    lesson = lesson_at(SHOVE, "push-fold")
    found = {draw_neighbour(lesson, holding("Ah9d"), FOLD, dice(seed)) for seed in range(20)}
    assert "A9o" not in {STARTING_HAND_NAMES[STARTING_HAND[one]] for one in found}
    for one in found:
        assert lesson.grade(one, FOLD).loss > 0
        assert lesson.equities[one] == pytest.approx(lesson.equities[holding("Ah9d")], abs=0.04)


def test_other_suits_change_every_card_and_keep_the_pattern():
    cards = parse_cards("AhKh7d2c")
    for seed in range(10):
        shown = in_suits(cards, draw_suits(dice(seed), unlike=SAME_SUITS))
        assert all(new != old and new >> 2 == old >> 2 for new, old in zip(shown, cards, strict=True))
        assert sorted(Counter(card & 3 for card in shown).values()) == [1, 1, 2]


def test_the_rest_of_a_deal_comes_from_the_other_range_and_shares_no_card():
    lesson, held = closed_form(facing_bet=True), holding("8h8d")
    others = Counter(draw_rest(lesson, held, dice(seed))[0] for seed in range(300))
    assert sum(others[holding(one)] for one in ("QhTh", "QsTs", "QcTc")) == pytest.approx(200, abs=30)
    other, runout = draw_rest(lesson_at(DEFENCE), held, dice())
    assert mask_of([*runout, *HOLDINGS[other], *HOLDINGS[held]]).bit_count() == 9


def test_play_goes_on_to_the_players_next_decision_and_shows_no_later_card(blueprint):
    spot, deal = lesson_at(SHORT_RIVER.rewind(1)).spot, HiddenDeal(holding("7c3d"), SHORT_RIVER.board, 0)
    flop = play_on(spot, CALL, deal, blueprint).public
    assert (flop.betting.street, flop.betting.actor, flop.board) == (FLOP, 0, SHORT_RIVER.board[:3])
    assert is_over(play_on(spot, 600, deal, blueprint, PREFLOP).public.betting)


@pytest.mark.parametrize(
    ("facing_bet", "hole", "played", "sentence"),
    [
        (
            False,
            "QhTh",
            CALL,
            "Bet: a straight is in the top 34% of your range and bets for value, "
            "with 100% equity against the hands that do not fold to an all-in.",
        ),
        (
            False,
            "3h3d",
            1000,
            "Mostly check: a pair of threes never wins a showdown, and a bluff is worth about the same; "
            "Bluffr folds 50% to an all-in, about the 50% that a pure bluff needs.",
        ),
        (
            True,
            "8h8d",
            CALL,
            "a pair of eights has 33% equity against Bluffr's range, about the 33% that a call needs.",
        ),
    ],
)
def test_the_sentence_states_a_closed_form(facing_bet, hole, played, sentence):
    assert explain(closed_form(facing_bet), holding(hole), played).endswith(sentence)


@pytest.mark.parametrize("public", SPOTS, ids=lambda public: str(public.actions))
def test_every_sentence_advises_a_play_that_loses_nothing_and_argues_for_it(public):
    lesson = lesson_at(public)
    for held in np.flatnonzero(lesson.own_range > 0.01)[::17]:
        advised = lesson.advised(held)
        assert not lesson.grade(held, advised).loss
        for played in lesson.actions:
            sentence = explain(lesson, held, played)
            assert re.fullmatch(r"[A-Z][a-z ,]+: [^.]+(\.\d[^.]*)*\.", sentence), sentence
            assert not re.search(r"nan|-\d|\d{3}\d*% equity(?<!100% equity)", sentence), sentence
            if advised == FOLD:
                assert not re.search(r"more than the \d+% that a (call|limp)", sentence), sentence
            if advised == CALL:
                assert not re.search(r"(?<!just )short of the \d+% that a (call|limp) needs[.;]", sentence), (
                    sentence
                )


@pytest.mark.parametrize(
    ("hole", "board", "words"),
    [
        ("9h3d", "Jh9s4h5dQc", "a pair of nines"),
        ("AcTc", "AhQc9cThQd", "a counterfeited two pair"),
        ("7s7c", "8d6d2h", "a pair of sevens"),
        ("Ad3d", "8d6d2h", "ace high with the nut flush draw"),
    ],
)
def test_hands_are_named_as_players_name_them(hole, board, words):
    assert hand_words(holding(hole), parse_cards(board)) == words
