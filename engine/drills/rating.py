"""A rating from EV loss alone, so that neither the cards to come nor the other hand can move it.

A rating names a model player who sees each option's value through noise, and so loses most where a
decision is close but not level. A person has the rating of the model that would have lost as much as they
did on the same decisions, which is also the one most likely to have chosen as they did.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles
from engine.bot.grading import Grade
from engine.game.rules import BIG_BLIND, CALL, Betting
from engine.solver.forest import live_pot

START = 1500
FEWEST, WINDOW = 10, 1000  # decisions: a rating needs so many, and is of the latest so many
# A loss is measured as a grade measures it: in big blinds, over the square root of the pot in big blinds.
NOISE_AT_START = 0.35  # an option that loses this much is chosen 1/e as often as the best
POINTS_TO_HALVE = 200  # the noise

_LEVELS = np.arange(500, 2501, 20)
_NOISES = NOISE_AT_START * 0.5 ** ((_LEVELS - START) / POINTS_TO_HALVE)
_FIRST_SPREAD = 300  # points: how far from the start a player is thought to be before any decision
_WORST = 10.0  # no one loss counts for more
_SPREADS = 1.96  # standard errors in a 95% margin


class RatedDecision(NamedTuple):
    """Amounts are chips."""

    moves: Sequence[int]
    values: Sequence[float]
    precision: float
    pot: int
    loss: float


def rated(grade: Grade, betting: Betting) -> RatedDecision:
    moves, values = [one.move for one in grade.options], [round(one.value or 0, 2) for one in grade.options]
    return RatedDecision(moves, values, grade.precision, live_pot(betting), grade.loss)


class Rating(NamedTuple):
    points: int
    margin: int
    decisions: int


class Form:
    """A run of decisions, oldest first, beside what each model player would have lost on them."""

    def __init__(self, decisions: Sequence[RatedDecision]) -> None:
        width = max((len(one.moves) for one in decisions), default=1)
        gaps, votes = np.zeros((2, len(decisions), width))
        for row, one in enumerate(decisions):
            best, sizes = max(one.values), sum(move > CALL for move in one.moves)
            gaps[row, : len(one.moves)] = [best - value for value in one.values]
            # Five sizes must not make a model five times as keen to bet.
            votes[row, : len(one.moves)] = [1 / sizes if move > CALL else 1 for move in one.moves]
        precisions, pots, losses = np.array([one[2:] for one in decisions], np.float64).reshape(-1, 3).T
        units = np.sqrt(pots * BIG_BLIND)
        costs = np.minimum(gaps * (gaps > precisions[:, None]) / units[:, None], _WORST)
        odds = votes * np.exp(-costs / _NOISES[:, None, None])  # [level, decision, option]
        totals = odds.sum(axis=2)
        self._lost: Doubles = np.minimum(losses / units, _WORST)
        # Each of these is [level, decision].
        self._log_chances: Doubles = -self._lost / _NOISES[:, None] - np.log(totals)
        self._expected: Doubles = (odds * costs).sum(axis=2) / totals
        self._variances: Doubles = (odds * costs**2).sum(axis=2) / totals - self._expected**2

    def rating(self, until: int | None = None, window: int = WINDOW) -> Rating | None:
        """After the first so many decisions, of which it needs FEWEST."""
        until = len(self._lost) if until is None else until
        if until < FEWEST:
            return None
        latest = slice(max(until - window, 0), until)
        fit, prior = self._log_chances[:, latest].sum(axis=1), -0.5 * ((_LEVELS - START) / _FIRST_SPREAD) ** 2
        level = (fit + prior).argmax()
        # People make blunders that no model would, so a decision of theirs tells less than a model's.
        errors = self._lost[latest] - self._expected[level, latest]
        scatter = errors @ errors / max(self._variances[level, latest].sum(), 1e-12)
        belief = fit / max(scatter, 1) + prior
        belief = np.exp(belief - belief.max())
        points = np.average(_LEVELS, weights=belief)
        spread = math.sqrt(np.average((_LEVELS - points) ** 2, weights=belief))
        return Rating(round(points), round(_SPREADS * spread), len(errors))
