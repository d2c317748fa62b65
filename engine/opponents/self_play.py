"""Hands among the five personalities, recorded for Reggie to learn from."""

from collections.abc import Callable, Sequence

from engine.game.agent import Agent
from engine.game.dealer import PlayedHand, deal_cards, play_hand
from engine.game.dice import derive_seed, roll
from engine.game.rules import BIG_BLIND
from engine.game.view import View
from engine.opponents.examples import Examples, Recorder
from engine.opponents.personalities import PERSONALITIES
from engine.opponents.styles import Style

_DEPTHS = (100, 100, 100, 100, 100, 100, 200, 50, 25, 12)  # big blinds, each as likely as the next
_POPULATION = tuple(personality.style for personality in PERSONALITIES.values())
_CARDS, _DEPTH, _STYLES, _DICE = range(4)  # the independent streams of one hand's seed


def draw_seats(seed: int) -> list[Style]:
    """For each seat, one of the five at random."""
    return [_POPULATION[int(roll(derive_seed(seed, _STYLES), seat) * len(_POPULATION))] for seat in range(2)]


def play_seeded(agents: Sequence[Agent], seed: int, depth: int = 100) -> PlayedHand:
    dice, stack = derive_seed(seed, _DICE), depth * BIG_BLIND
    cards = deal_cards(derive_seed(seed, _CARDS))
    return play_hand(agents, (stack, stack), cards, (derive_seed(dice, 0), derive_seed(dice, 1)))


def self_play(hands: int, seed: int, report: Callable[[float], None] = lambda done: None) -> Examples:
    recorder = Recorder()
    for number in range(hands):
        hand_seed = derive_seed(seed, number)
        seats = draw_seats(hand_seed)
        hand = play_seeded(seats, hand_seed, _DEPTHS[int(roll(hand_seed, _DEPTH) * len(_DEPTHS))])
        for index, (betting, action) in enumerate(hand.public.steps):
            view = View(hand.holes[betting.actor], hand.public.rewind(index))
            recorder.add(view, action, number, seats[betting.actor].name)
        report(number + 1)
    return recorder.examples()
