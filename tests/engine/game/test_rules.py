import dataclasses
import random

import pytest
from pokerkit import Automation, NoLimitTexasHoldem

from engine.cards.deck import format_cards, mask_of
from engine.cards.evaluator import evaluate
from engine.errors import InputError
from engine.game import rules
from engine.game.rules import BIG_BLIND_SEAT, BUTTON, CALL, FLOP, FOLD, PREFLOP
from engine.game.view import Public, View
from engine.kernel import kernel

AUTOMATIONS = tuple(
    set(Automation) - {Automation.CARD_BURNING, Automation.HOLE_DEALING, Automation.BOARD_DEALING}
)


def after(*actions, stacks=(20_000, 20_000)):
    return Public(stacks, actions=actions).betting


@kernel
def compiled_apply(betting, action):
    return rules.apply(betting, action)


@pytest.mark.parametrize("seed", range(8))
def test_random_hands_go_as_pokerkit_referees_them(seed):
    rng = random.Random(seed)
    for _ in range(60):
        stacks = tuple(rng.randint(1, rng.choice((150, 600, 3000, 20_000, 20_000))) for _ in range(2))
        cards = rng.sample(range(52), 9)
        referee = NoLimitTexasHoldem.create_state(AUTOMATIONS, True, 0, (50, 100), 100, stacks, 2)
        referee.deal_hole(format_cards(cards[:2]))
        referee.deal_hole(format_cards(cards[2:4]))
        streets = iter((cards[4:7], cards[7:8], cards[8:]))
        betting = rules.start_hand(stacks)

        while referee.status:
            if referee.can_burn_card("??"):
                referee.burn_card("??")
                referee.deal_board(format_cards(next(streets)))
            elif rules.is_over(betting):
                # With the other player all-in for less, PokerKit still asks for a check that decides nothing.
                assert referee.checking_or_calling_amount == 0
                assert not referee.can_complete_bet_or_raise_to()
                referee.check_or_call()
            else:
                action = compare_and_act(referee, betting, rng)
                assert compiled_apply(betting, action) == rules.apply(betting, action)
                betting = rules.apply(betting, action)

        assert rules.is_over(betting)
        first, second = (evaluate(mask_of(hole + cards[4:])) for hole in (cards[:2], cards[2:4]))
        share = ((first > second) + (first >= second)) / 2
        assert [rules.winnings(betting, 0, share), rules.winnings(betting, 1, 1 - share)] == referee.payoffs


def compare_and_act(referee, betting, rng):
    assert (betting.actor, betting.street) == (referee.actor_index, referee.street_index)
    assert (list(betting.stacks), list(betting.bets)) == (referee.stacks, referee.bets)
    assert rules.to_call(betting) == referee.checking_or_calling_amount
    assert rules.can_raise(betting) == referee.can_complete_bet_or_raise_to()
    choices = [CALL] * 4 + [FOLD] * rules.is_legal(betting, FOLD)
    if rules.can_raise(betting):
        low, high = rules.min_raise_to(betting), rules.max_raise_to(betting)
        sizes = [low, high, rules.all_in_to(betting), rules.raise_by_pot(betting, rng.random())]
        for size in (low - 1 or -5, high + 1, *sizes):
            assert rules.is_legal(betting, size) == referee.can_complete_bet_or_raise_to(size)
        choices += [rng.choice(sizes), low, sizes[-1]]
    action = rng.choice(choices)
    if action == FOLD:
        referee.fold()
    elif action == CALL:
        referee.check_or_call()
    else:
        referee.complete_bet_or_raise_to(action)
    return action


def test_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    assert (after().actor, after().bets) == (BUTTON, (100, 50))
    assert (after(CALL, CALL).street, after(CALL, CALL).actor) == (FLOP, BIG_BLIND_SEAT)


def test_big_blind_may_raise_after_a_limp():
    limped = after(CALL)
    assert (limped.street, limped.actor) == (PREFLOP, BIG_BLIND_SEAT)
    assert [rules.is_legal(limped, action) for action in (FOLD, CALL, 199, 200)] == [False, True, False, True]


def test_a_short_all_in_is_legal_and_can_only_be_called_or_folded_to():
    betting = after(200, 1250, CALL, CALL, 750, 18_650, 18_750)
    assert (rules.to_call(betting), rules.can_raise(betting), rules.is_legal(betting, FOLD)) == (
        100,
        False,
        True,
    )


def test_the_button_gets_a_decision_after_limping_into_a_shove():
    assert after(CALL, 20_000).actor == BUTTON


def test_a_called_all_in_leaves_no_decisions_and_risks_only_the_shorter_stack():
    betting = after(200, CALL, stacks=(400, 200))
    assert rules.is_over(betting)
    assert (rules.winnings(betting, BIG_BLIND_SEAT, 1), rules.winnings(betting, BUTTON, 0)) == (200, -200)


def test_an_uncalled_shove_goes_back():
    betting = rules.apply(rules.apply(rules.start_hand((200, 200), 1, 2), 200), FOLD)
    assert [rules.winnings(betting, seat, 0.5) for seat in (BUTTON, BIG_BLIND_SEAT)] == [2, -2]


def test_a_raise_is_a_fraction_of_the_pot_after_calling():
    betting = after(250, CALL, 300)
    assert (rules.raise_by_pot(betting, 0.5), rules.raise_by_pot(betting, 1)) == (850, 1400)
    assert rules.pot_fraction(betting, 850) == 0.5


def test_an_illegal_action_is_named_with_the_rule_that_it_breaks():
    with pytest.raises(InputError, match="action 2 is illegal: the smallest raise is to 3 big blinds"):
        after(200, 250)


def test_the_fair_view_has_no_place_for_hidden_cards():
    assert [field.name for field in dataclasses.fields(View)] == ["hole", "public"]
    assert [field.name for field in dataclasses.fields(Public)] == ["stacks", "board", "actions", "ante"]


def test_rewinding_hides_the_cards_that_came_later():
    public = Public((10_000, 10_000), (1, 2, 3, 4), (CALL, CALL, CALL, CALL))
    assert [public.rewind(count).board for count in (1, 2, 4)] == [(), (1, 2, 3), (1, 2, 3, 4)]
