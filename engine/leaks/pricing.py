"""What a best response wins from one kind of spot, over a sample of the streets that the player reached."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.blueprint.file import Blueprint
from engine.drills.kinds import KINDS
from engine.game.rules import BIG_BLIND, PREFLOP, is_over, pot, start_hand, start_street
from engine.game.tree import Menu, build_tree
from engine.game.view import Public
from engine.leaks.counters import CounterMove, CounterTally
from engine.leaks.habits import Habit, SpotTurns, calls_down
from engine.leaks.response import BestResponse, SolvedStreet
from engine.modelling.choices import SPOTS, bet_faced, spot_of
from engine.modelling.evidence import SeenHand
from engine.modelling.fitting import Fit
from engine.modelling.player import PlayerModel

SOLVES = (4, 8, 12, 32)  # by street; a later one is quicker, and its prices vary more

_DRAWS, _REDRAWN_SHARE = 16, 0.25  # other likely models, and the share of the solves on which they are tried
_DRAW_SCALE = 0.3  # a full step would also try folding aces, which no prior on a logit rules out
_UNSEEN_SIZE = 1.25  # times the bets that the player has faced: how they answer a larger all-in is not known
_DEEP = 100 * BIG_BLIND
_MARGIN = 2.1  # standard deviations: Student's, for about this many draws and solves


class StreetStart(NamedTuple):
    """The start of a street."""

    start: Public
    seat: int  # the player's


class Price(NamedTuple):
    """In chips a hand, which is also big blinds per hundred."""

    mean: float
    margin: float
    counter: CounterMove


def arrivals(hands: Sequence[SeenHand], spot: int) -> tuple[StreetStart, ...]:
    """Each street of these hands on which the spot could have come up, the smallest pot first."""
    street, found = KINDS[SPOTS[spot]].street, []
    for hand in hands:
        first = sum(step.before.street < street for step in hand.public.steps)
        if street == PREFLOP:
            start = Public((max(round(min(hand.public.stacks), -2), 2 * BIG_BLIND),) * 2)
        elif (start := hand.public.rewind(first)).betting.street != street or is_over(start.betting):
            continue
        if spot in _spots_of(street, start.betting.previous_aggressor, hand.seat):
            found.append(StreetStart(start, hand.seat))
    return tuple(sorted(found, key=lambda one: (pot(one.start.betting), one.seat, min(one.start.stacks))))


@cache
def _spots_of(street: int, last_to_bet: int, seat: int) -> set[int]:
    start = start_street(street, BIG_BLIND, _DEEP, last_to_bet) if street else start_hand((_DEEP, _DEEP))
    nodes = build_tree(start, [Menu((1.0,), (1.0,))]).decisions()
    return {spot_of(node.betting) for node in nodes if node.betting.actor == seat}


def largest_all_in(hands: Sequence[SeenHand], spot: int) -> float:
    """In pots: the largest against which the player's habits in a spot are taken to hold."""
    moments = (step.before for hand in hands for step in hand.public.steps if step.before.actor == hand.seat)
    faced = [bet_faced(betting) for betting in moments if spot_of(betting) == spot]
    return _UNSEEN_SIZE * float(np.quantile(faced, 0.9))


def draw_arrivals(reached: Sequence[StreetStart], count: int, seed: int) -> list[StreetStart]:
    """In proportion to the pot, and evenly spread over the pots; in a random order."""
    dice, pots = np.random.default_rng(seed), np.cumsum([pot(one.start.betting) for one in reached])
    marks = (dice.permutation(count) + dice.random()) * pots[-1] / count
    return [reached[place] for place in np.searchsorted(pots, marks)]


def solved_streets(blueprint: Blueprint, drawn: Sequence[StreetStart]) -> Iterator[SolvedStreet]:
    """Before the flop most hands begin alike."""
    preflop = cache(lambda start, seat: SolvedStreet(blueprint, start, seat))
    return (SolvedStreet(blueprint, *one) if one.start.board else preflop(*one) for one in drawn)


def price_habits(
    blueprint: Blueprint,
    fit: Fit,
    hands: Sequence[SeenHand],
    turns: list[SpotTurns],
    habits: Sequence[Habit],
    seed: int,
    report: Callable[[float], None],
) -> dict[Habit, Price]:
    """`report` hears the share of the work that is done."""
    groups = defaultdict(list)
    others = fit.draws(_DRAWS, seed, _DRAW_SCALE) if habits else []
    for habit in habits:
        street = KINDS[SPOTS[habit.spot]].street
        counter = CounterTally(habit, checked_down=street > PREFLOP and calls_down(street, turns))
        tally = _PriceTally(habit, largest_all_in(hands, habit.spot), counter)
        groups[arrivals(hands, habit.spot)].append(tally)
    prices: dict[Habit, Price] = {}
    for done, (reached, tallies) in enumerate(groups.items()):
        count, pots = SOLVES[reached[0].start.betting.street], [pot(one.start.betting) for one in reached]
        for number, solved in enumerate(solved_streets(blueprint, draw_arrivals(reached, count, seed))):
            weight = sum(pots) / len(hands) / pot(solved.start.betting)
            for tally in tallies:
                tally.add(solved, weight, fit.model, others if number < _REDRAWN_SHARE * count else [])
            report((done + (number + 1) / count) / len(groups))
        # Every hand begins, but which pots see a later street is luck.
        luck = float(np.linalg.norm(pots)) / sum(pots) if reached[0].start.board else 0.0
        prices |= {tally.habit: tally.price(luck) for tally in tallies}
    return prices


@dataclass
class _PriceTally:
    habit: Habit
    largest_all_in: float
    counter: CounterTally
    gains: list[float] = field(default_factory=list)
    redrawn: list[list[float]] = field(default_factory=list)  # the same response against other likely models

    def add(self, street: SolvedStreet, weight: float, model: PlayerModel, others: list[PlayerModel]) -> None:
        locks = (street.locks(self.habit.spot, one.moves, self.largest_all_in) for one in (model, *others))
        response = BestResponse(street, next(locks))
        self.gains.append(weight * response.gain)
        self.counter.add(response, weight)
        if others:
            self.redrawn.append([weight * response.gain_against(other) for other in locks])

    def price(self, luck: float) -> Price:
        mean = float(np.mean(self.gains))
        sampling = np.std(self.gains, ddof=1) / math.sqrt(len(self.gains))
        fitting = np.mean(self.redrawn, axis=0).std(ddof=1) / _DRAW_SCALE
        return Price(mean, _MARGIN * math.hypot(sampling, fitting, luck * mean), self.counter.counter())
