import numpy as np
import pytest

from engine.cards.deck import parse_cards
from engine.errors import InputError
from engine.game.dealer import deal_cards, deal_rest, play_hand
from engine.game.rules import BOARD_SIZES, CALL, FOLD

CARDS = np.array(parse_cards("AcAd KcKd 2s7h9d3cJs"))
STACKS = (10_000, 10_000)


class Scripted:
    def __init__(self, *answers):
        self.answers, self.views, self.hands = list(answers), [], []

    def act(self, view, seed):
        self.views.append(view)
        return self.answers.pop(0) if self.answers else CALL

    def observe(self, hand):
        self.hands.append(hand)


def test_an_agent_sees_its_own_cards_and_only_the_board_so_far():
    agents = Scripted(), Scripted()
    play_hand(agents, STACKS, CARDS, (1, 2))
    for seat, agent in enumerate(agents):
        assert {view.hole for view in agent.views} == {tuple(CARDS[2 * seat : 2 * seat + 2])}
        assert [view.board for view in agent.views] == [tuple(CARDS[4 : 4 + size]) for size in BOARD_SIZES]
    assert [agent.hands[0].winnings for agent in agents] == [100, -100]
    assert agents[1].hands[0].shown == parse_cards("AcAd")


def test_a_fold_shows_neither_the_other_hand_nor_the_rest_of_the_board():
    big_blind, button = Scripted(CALL, 500), Scripted(CALL, FOLD)
    play_hand((big_blind, button), STACKS, CARDS, (1, 2))
    for hand in big_blind.hands + button.hands:
        assert (hand.shown, hand.public.board) == (None, parse_cards("2s7h9d"))


def test_an_all_in_runs_out_the_board_and_returns_what_was_not_matched():
    hand = play_hand((Scripted(), Scripted(20_000)), (40_000, 20_000), CARDS, (1, 2))
    assert (len(hand.public.board), hand.seen_by(0).winnings) == (5, 20_000)


def test_a_mix_is_drawn_by_its_probabilities():
    hands = [
        play_hand((Scripted(FOLD), Scripted({300: 0.75, FOLD: 0.25})), STACKS, CARDS, (0, seed))
        for seed in range(1000)
    ]
    assert sum(hand.public.actions[0] == FOLD for hand in hands) == pytest.approx(250, abs=45)
    assert hands[0].mixes == {0: {FOLD: 0.25, 300: 0.75}}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (150, "smallest raise"),
        (10**30, "largest raise"),
        ("call", "an action is"),
        (None, "an action is"),
        (250.5, "an action is"),
        ({CALL: 0.5}, "add up to 1"),
        ({}, "add up to 1"),
        ({CALL: 1.5, FOLD: -0.5}, "negative"),
        ({CALL: float("nan")}, "add up to 1"),
    ],
)
def test_an_illegal_answer_is_refused_with_its_cause(answer, cause):
    with pytest.raises(InputError, match=f"Scripted.*{cause}"):
        play_hand((Scripted(), Scripted(answer)), STACKS, CARDS, (1, 2))


def test_every_card_is_as_likely_in_every_place():
    deals = np.array([deal_cards(seed) for seed in range(20_000)])
    assert (np.diff(np.sort(deals)) > 0).all()
    counts = np.array([np.bincount(place, minlength=52) for place in deals.T])
    expected, freedom = len(deals) / 52, 9 * 51
    assert ((counts - expected) ** 2 / expected).sum() == pytest.approx(freedom, abs=4 * (2 * freedom) ** 0.5)


def test_dealing_the_rest_keeps_the_first_cards_and_repeats_none():
    for seed in range(200):
        cards = CARDS.copy()
        deal_rest(cards, 7, seed)
        assert (cards[:7] == CARDS[:7]).all()
        assert len(set(cards)) == 9
