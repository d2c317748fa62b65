"""How a player strays from a reference strategy, and the likelihood of their hands.

The reference suggests one of three choices. The player then picks by a softmax, in which the suggestion has a
bonus, and the first and last choices have a weight for each feature. Large bonuses give the reference itself,
and none at all a player who goes by the features alone.

One question's weights are the three bonuses, then the first choice's weights, then the last's.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Doubles, Floats, Ints
from engine.kernel import inner, kernel
from engine.modelling.features import FEATURE_COUNT, STRENGTH

FIRST, LAST, WEIGHT_COUNT = 3, 3 + FEATURE_COUNT, 3 + 2 * FEATURE_COUNT
_RELUCTANCE = 4.5  # logits against the first choice with the best hand, unless it is the suggestion
_FARTHEST = 25.0  # of a logit, so that no choice is ever impossible
_NEGLIGIBLE = 1e-4  # share of a range


class RecordedChoices(NamedTuple):
    """A player's recorded choices. Each has a row for every holding that they may have had in that hand."""

    hand_starts: Ints  # [hand + 1]: its first choice
    row_starts: Ints  # [choice + 1]
    questions: Ints  # [choice]
    chosen: Ints  # [choice]
    allowed: NDArray[np.bool_]  # [choice, 3]
    features: Floats  # [row, feature]
    suggested: Floats  # [row, 3]


class Likelihood(NamedTuple):
    logarithms: Doubles  # [hand]
    beliefs: Doubles  # [row]: the chance of its holding, given the whole hand
    slope: Doubles  # [question, weight]
    information: Doubles  # [question, weight, weight]: Fisher's


@inner
def _respond(weights: Doubles, features: Floats, allowed: NDArray[np.bool_], responses: Doubles) -> None:
    """Fill in [suggestion, choice]."""
    first = last = 0.0
    for feature in range(FEATURE_COUNT):
        first += weights[FIRST + feature] * features[feature]
        last += weights[LAST + feature] * features[feature]
    odds = (allowed[0] * _exp(first), allowed[1] * 1.0, allowed[2] * _exp(last))
    # Even the timid keep their best hands, which hidden cards could never show.
    others = (odds[0] * _exp(-_RELUCTANCE * max(features[STRENGTH], 0.0) ** 4), odds[1], odds[2])
    for suggestion in range(3):
        own = odds[suggestion] * _exp(weights[suggestion])
        total = own + others[(suggestion + 1) % 3] + others[(suggestion + 2) % 3]
        for choice in range(3):
            responses[suggestion, choice] = (own if choice == suggestion else others[choice]) / total


@inner
def _exp(logit: float) -> float:
    return math.exp(min(max(logit, -_FARTHEST), _FARTHEST))


@inner
def _chance(suggested: Floats, responses: Doubles, choice: int) -> float:
    chance = 0.0
    for suggestion in range(3):
        chance += suggested[suggestion] * responses[suggestion, choice]
    return chance


@inner
def _add_slope(
    features: Floats, suggested: Floats, responses: Doubles, choice: int, scale: float, slope: Doubles
) -> None:
    """Of `_chance`, by the weights."""
    first = last = 0.0
    for suggestion in range(3):
        share = scale * suggested[suggestion] * responses[suggestion, choice]
        slope[suggestion] += share * ((choice == suggestion) - responses[suggestion, suggestion])
        first += share * ((choice == 0) - responses[suggestion, 0])
        last += share * ((choice == 2) - responses[suggestion, 2])
    for feature in range(FEATURE_COUNT):
        slope[FIRST + feature] += first * features[feature]
        slope[LAST + feature] += last * features[feature]


@kernel
def stray(weights: Doubles, features: Floats, suggested: Floats, allowed: NDArray[np.bool_]) -> Floats:
    """[holding, choice]: what the player does where the reference plays `suggested`."""
    chances, responses = np.empty_like(suggested), np.empty((3, 3))
    for row in range(len(chances)):
        _respond(weights, features[row], allowed, responses)
        for choice in range(3):
            chances[row, choice] = _chance(suggested[row], responses, choice)
    return chances


@kernel
def add_likelihood(weights: Doubles, choices: RecordedChoices, sums: Likelihood) -> None:
    """Hidden cards are summed over, so a hand counts the same whether or not it came to a showdown."""
    chances, slopes = np.empty(3), np.empty((3, WEIGHT_COUNT))
    for hand in range(len(sums.logarithms)):
        first, last = choices.hand_starts[hand], choices.hand_starts[hand + 1]
        count = choices.row_starts[first + 1] - choices.row_starts[first]
        belief, top = np.full(count, 1 / count), choices.row_starts[first]
        responses = np.empty((choices.row_starts[last] - top, 3, 3))
        for made in range(first, last):
            question, chosen, start = choices.questions[made], choices.chosen[made], choices.row_starts[made]
            chances[:], slopes[:] = 0, 0
            for row in range(start, start + count):
                features, suggested, share = (
                    choices.features[row],
                    choices.suggested[row],
                    belief[row - start],
                )
                _respond(weights[question], features, choices.allowed[made], responses[row - top])
                for choice in range(3):
                    chances[choice] += share * _chance(suggested, responses[row - top], choice)
                    if share > _NEGLIGIBLE and choices.allowed[made, choice]:
                        _add_slope(features, suggested, responses[row - top], choice, share, slopes[choice])
                belief[row - start] *= _chance(suggested, responses[row - top], chosen)
            for choice in range(3):
                if choices.allowed[made, choice]:
                    _add_outer(slopes[choice], 1 / chances[choice], sums.information[question])
            for place in range(count):
                belief[place] /= chances[chosen]
            sums.logarithms[hand] += math.log(chances[chosen])

        for made in range(first, last):
            chosen, start = choices.chosen[made], choices.row_starts[made]
            for row in range(start, start + count):
                sums.beliefs[row] = belief[row - start]
                suggested, slope = choices.suggested[row], sums.slope[choices.questions[made]]
                scale = sums.beliefs[row] / _chance(suggested, responses[row - top], chosen)
                _add_slope(choices.features[row], suggested, responses[row - top], chosen, scale, slope)


@inner
def _add_outer(vector: Doubles, scale: float, matrix: Doubles) -> None:
    for row in range(WEIGHT_COUNT):
        for column in range(WEIGHT_COUNT):
            matrix[row, column] += scale * vector[row] * vector[column]


def likelihood_of(weights: Doubles, choices: RecordedChoices) -> Likelihood:
    sums = Likelihood(
        np.zeros(len(choices.hand_starts) - 1),
        np.zeros(len(choices.features)),
        np.zeros_like(weights),
        np.zeros((*weights.shape, WEIGHT_COUNT)),
    )
    add_likelihood(weights, choices, sums)
    return sums
