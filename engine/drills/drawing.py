"""Dealing from a lesson: hands worth asking about, their neighbours, other suits, and the rest."""

from collections.abc import Collection, Sequence
from itertools import permutations

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from engine.arrays import Doubles, Floats
from engine.cards.deck import DECK_SIZE
from engine.cards.holdings import HOLDING_MASKS, HOLDINGS, STARTING_HAND, any_two
from engine.drills.lesson import Lesson
from engine.game.rules import FOLD
from engine.solver.forest import live_pot
from engine.solver.runouts import FULL_BOARD

Suits = Sequence[int]  # by suit: the one that is shown in its place
SAME_SUITS = (0, 1, 2, 3)

_CLOSE = 0.2  # of the pot: a hand whose second-best kind of action is this far behind is asked 1/e as often
_DULL = 0.03  # the weight of a hand with nothing to teach, beside the 1 of the most instructive
_MIXED = 0.3  # the least for a hand that is played in several ways, though no wrong answer tempts it
_TRACE = 0.02  # of the likeliest holding's weight: a rarer one is in the range only because people stray
_BORNE_OUT = 0.95  # of a hand's mix
_NEIGHBOURS = 8  # holdings
_RANK_STEP = 0.004  # of equity: how much further off a holding is for each rank that a card differs by


def drill_weights(lesson: Lesson) -> Doubles:
    """[holding]: the true range, leaning toward close decisions that have a tempting wrong answer."""
    kinds = np.sign(lesson.actions)
    by_kind = np.sort([lesson.values[kinds == kind].max(axis=0) for kind in np.unique(kinds)], axis=0)
    scale = _CLOSE * live_pot(lesson.public.betting)
    closeness = np.exp((by_kind[-2] - by_kind[-1]) / scale)
    temptation = np.exp(-np.where(lesson.losses > 0, lesson.losses, np.inf).min(axis=0) / scale)
    is_mixed = lesson.probabilities.max(axis=0) < _BORNE_OUT
    interest = closeness * np.maximum(temptation, _MIXED * is_mixed) * ~_obvious_folds(lesson)
    weights = lesson.likelihoods * (interest + _DULL) * _is_fair(lesson)
    # Without this, the commonest answer would be right nearly every time.
    answers = kinds[lesson.probabilities.argmax(axis=0)] + 1
    weights = weights / np.sqrt(np.maximum(np.bincount(answers, weights), 1e-12))[answers]
    weights = (weights if weights.any() else lesson.likelihoods).astype(np.float64)
    return np.asarray(weights / weights.sum())


def _is_fair(lesson: Lesson) -> Floats:
    """Really in the range, and with a mix that is on offer and that its values bear out."""
    sound = (lesson.probabilities * lesson.near_best).sum(axis=0)
    return np.asarray((sound > _BORNE_OUT) & (lesson.own_range >= _TRACE), np.float32)


def _obvious_folds(lesson: Lesson) -> NDArray[np.bool_]:
    """The weaker of the hands that always fold. They are close only as there is little to lose."""
    folding = lesson.probabilities[0] * (lesson.actions[0] == FOLD) > 0.99
    is_weak = np.zeros_like(folding)
    if (weights := lesson.likelihoods * folding).any():
        for strengths in (lesson.equities, lesson.values[1:].max(axis=0)):
            is_weak |= strengths < np.average(strengths, weights=weights)
    return np.asarray(folding & is_weak)


def draw_holding(lesson: Lesson, dice: Generator, seen: Collection[int] = ()) -> int:
    """Not of the same starting hand as any holding in `seen`, while there are others."""
    weights = drill_weights(lesson)
    fresh = weights * ~np.isin(STARTING_HAND, STARTING_HAND[list(seen)])
    return _draw(fresh if fresh.any() else weights, dice)


def draw_neighbour(lesson: Lesson, holding: int, wrong: int, dice: Generator) -> int:
    """Another starting hand with the same lesson: its best play is alike, and `wrong` loses with it too.

    The holding itself if it has no such neighbour.
    """
    row = lesson.actions.index(nearest_action(lesson.actions, wrong))
    kinds = np.sign(lesson.actions)
    best = kinds[lesson.values.argmax(axis=0)]
    alike = (best == best[holding]) & (STARTING_HAND[holding] != STARTING_HAND) & (_is_fair(lesson) > 0)
    alike &= (lesson.losses[row] > 0) | (lesson.losses[row, holding] == 0)
    if not (candidates := np.flatnonzero(alike)).size:
        return holding
    # Two hands with one equity differ in how much of it they keep against a bet's callers: a draw keeps most.
    profile = np.vstack([lesson.equities, lesson.called_equities[-1]])
    distances = np.abs(profile[:, candidates] - profile[:, [holding]]).sum(axis=0)
    distances += _RANK_STEP * np.abs((HOLDINGS[candidates] >> 2) - (HOLDINGS[holding] >> 2)).sum(axis=1)
    return int(dice.choice(candidates[np.argsort(distances, kind="stable")[:_NEIGHBOURS]]))


def nearest_action(offered: Sequence[int], action: int) -> int:
    """A size that was played at a table may not be on offer."""
    return min(offered, key=lambda one: (np.sign(one) != np.sign(action), abs(one - action)))


def draw_suits(dice: Generator, unlike: Suits | None = None) -> Suits:
    """Every suit is shown as another than it was under `unlike`."""
    choices = [
        suits
        for suits in permutations(SAME_SUITS)
        if not unlike or all(new != old for new, old in zip(suits, unlike, strict=True))
    ]
    return choices[dice.integers(len(choices))]


def in_suits(cards: Sequence[int], suits: Suits) -> tuple[int, ...]:
    return tuple(int(card) & ~3 | suits[card & 3] for card in cards)


def draw_rest(lesson: Lesson, holding: int, dice: Generator) -> tuple[int, tuple[int, ...]]:
    """The other player's holding, from their range, and the board to its end."""
    board, live = lesson.public.board, any_two(lesson.public.board_mask | HOLDING_MASKS[holding])
    weights = lesson.other_range * live
    other = _draw(weights if weights.any() else live, dice)
    deck = np.setdiff1d(np.arange(DECK_SIZE), [*board, *HOLDINGS[holding], *HOLDINGS[other]])
    return other, (*board, *dice.choice(deck, FULL_BOARD - len(board), replace=False).tolist())


def _draw(weights: Floats | Doubles, dice: Generator) -> int:
    chances = weights.astype(np.float64)
    return int(dice.choice(len(chances), p=chances / chances.sum()))
