"""Where a player's frequencies differ from Bluffr's with the same hands, by more than luck explains."""

import math
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Floats, Ints
from engine.drills.kinds import KINDS
from engine.modelling.choices import CALLS, FOLDS, RAISES, SPOTS
from engine.modelling.features import STRENGTH
from engine.modelling.fitting import Fit

BANDS = ("weak", "medium", "strong")
ANY_HAND = -1  # in place of a band

_BAND_EDGES = (-0.1, 0.45)  # strengths
_FEWEST_CHANCES = 15
_LEAST_GAP = 0.07
_LEAST_SURPRISE = 3.3  # standard deviations; about fifty rates are tested, and each of them could be a fluke
_LEAST_ODDNESS = 0.15  # the chance that Bluffr would have done otherwise, in a hand that shows a habit
_LEAST_VARIANCE = 0.05  # of one decision, since a rare move is far from normal
# A player is told the plainest thing that is true: of all hands before a band, and of folds before calls.
_WIDE_GAP, _BAND_DISCOUNT, _CALL_DISCOUNT = 0.15, 0.7, 0.8


class SpotTurns(NamedTuple):
    """A player's decisions in one kind of spot. Hidden cards are as the model guesses them."""

    hands: Ints
    places: Ints  # among the hand's actions
    moves: Ints
    usual: Doubles  # [turn, move]: Bluffr's chances with the same cards
    bands: Ints


class Habit(NamedTuple):
    spot: int
    move: int
    band: int
    rate: float
    usual: float  # Bluffr's, with the same hands
    chances: int

    @property
    def surprise(self) -> float:
        """In standard deviations, if the player were Bluffr."""
        variance = max(self.usual * (1 - self.usual), _LEAST_VARIANCE)
        return abs(self.rate - self.usual) / math.sqrt(variance / self.chances)


def bands_of(features: Floats) -> Ints:
    return np.searchsorted(_BAND_EDGES, features[:, STRENGTH])


def turns_by_spot(fit: Fit) -> list[SpotTurns]:
    choices, hands, places, _ = fit.evidence
    starts, beliefs = choices.row_starts[:-1], fit.beliefs[:, None]
    usual = np.add.reduceat(choices.suggested * beliefs, starts)
    bands = bands_of(choices.features[starts])
    columns = hands, places, choices.chosen, usual, bands
    return [
        SpotTurns(*(column[choices.questions == spot] for column in columns)) for spot in range(len(SPOTS))
    ]


def habit_in(spot: int, turns: SpotTurns, has_cards: bool) -> Habit | None:
    """The one that stands out most, if any does."""
    found = []
    for band in (ANY_HAND, *range(len(BANDS) * has_cards)):
        rows = (turns.bands == band) | (band == ANY_HAND)
        for move in (FOLDS, CALLS, RAISES) if rows.sum() >= _FEWEST_CHANCES else ():
            rate, usual = (turns.moves[rows] == move).mean(), turns.usual[rows, move].mean()
            habit = Habit(spot, move, band, float(rate), float(usual), int(rows.sum()))
            if abs(rate - usual) >= _LEAST_GAP and habit.surprise >= _LEAST_SURPRISE:
                found.append(habit)
    return max(found, key=_plainness, default=None)


def _plainness(habit: Habit) -> tuple[bool, float]:
    discount = _BAND_DISCOUNT ** (habit.band != ANY_HAND) * _CALL_DISCOUNT ** (habit.move == CALLS)
    return habit.band == ANY_HAND and abs(habit.rate - habit.usual) >= _WIDE_GAP, discount * habit.surprise


def calls_down(street: int, turns: list[SpotTurns]) -> bool:
    """Whether the player folds less than Bluffr after a street, so that bluffing on will not move them."""
    later = [
        own for spot, own in zip(SPOTS, turns, strict=True) if KINDS[spot].street > street and "vs-" in spot
    ]
    missing = sum(own.usual[:, FOLDS].sum() - (own.moves == FOLDS).sum() for own in later)
    return bool(missing > _LEAST_GAP * sum(len(own.moves) for own in later))


def telling_turns(habit: Habit, turns: SpotTurns) -> list[int]:
    """Those that show a habit, the least like Bluffr first."""
    took, chances = turns.moves == habit.move, turns.usual[:, habit.move]
    oddness = took * (1 - chances) if habit.rate > habit.usual else ~took * chances
    oddness *= (turns.bands == habit.band) | (habit.band == ANY_HAND)
    order = np.argsort(-oddness.round(1), kind="stable")
    return [int(turn) for turn in order if oddness[turn] > _LEAST_ODDNESS]
