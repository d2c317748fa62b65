"""Hands and views for the tests of opponents."""

import random

from engine.cards.deck import parse_cards
from engine.game import rules
from engine.game.dealer import deal_cards, play_hand
from engine.game.view import Public, View


def view(hole, board="", actions=(), stack=10_000):
    return View(parse_cards(hole), Public((stack, stack), parse_cards(board), tuple(actions)))


class Erratic:
    """Takes every kind of legal action, in sizes from the smallest raise to more than can be called."""

    def act(self, view, seed):
        betting, dice = view.betting, random.Random(seed + len(view.public.actions))
        low, high = rules.min_raise_to(betting), rules.max_raise_to(betting)
        by_pot = [rules.raise_by_pot(betting, dice.uniform(0.1, 1.5)) for _ in range(3)]
        actions = [rules.FOLD, low, dice.choice([high, dice.randint(min(low, high), high)]), *by_pot]
        return dice.choice(
            [rules.CALL] * 12 + [action for action in actions if rules.is_legal(betting, action)]
        )


def erratic_hands(count, seed=0):
    """Finished hands, with stacks that are deep, short, unequal, or less than a blind."""
    dice = random.Random(seed)
    for _ in range(count):
        stacks = tuple(
            dice.choice([10_000, 10_000, dice.randint(1, 1500), dice.randint(1, 100_000)]) for _ in "ab"
        )
        seeds = dice.getrandbits(60), dice.getrandbits(60)
        yield play_hand([Erratic(), Erratic()], stacks, deal_cards(dice.getrandbits(60)), seeds)


def views_of(hand):
    steps = enumerate(hand.public.steps)
    return [View(hand.holes[step.before.actor], hand.public.rewind(place)) for place, step in steps]


def erratic_views(hands, seed=0):
    return [view for hand in erratic_hands(hands, seed) for view in views_of(hand)]
