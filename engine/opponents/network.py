"""A cloned player's network: 21 features, 24 tanh units and a softmax over the legal choices."""

import math
from typing import NamedTuple

from engine.arrays import Doubles
from engine.kernel import kernel
from engine.opponents.choices import CHOICE_COUNT
from engine.opponents.features import FEATURE_COUNT

HIDDEN_UNITS = 24


class Network(NamedTuple):
    hidden_weights: Doubles
    hidden_biases: Doubles
    output_weights: Doubles
    output_biases: Doubles


SHAPES = ((FEATURE_COUNT, HIDDEN_UNITS), (HIDDEN_UNITS,), (HIDDEN_UNITS, CHOICE_COUNT), (CHOICE_COUNT,))


def count_parameters(network: Network) -> int:
    return sum(part.size for part in network)


@kernel
def predict(network: Network, features: Doubles, legal: tuple[bool, bool, bool, bool]) -> Doubles:
    """[choice]: probabilities, exactly zero for each illegal choice."""
    scores = network.output_biases.copy()
    for unit in range(HIDDEN_UNITS):
        total = network.hidden_biases[unit]
        for feature in range(FEATURE_COUNT):
            total += features[feature] * network.hidden_weights[feature, unit]
        activation = math.tanh(total)
        for choice in range(CHOICE_COUNT):
            scores[choice] += activation * network.output_weights[unit, choice]

    best, total = -math.inf, 0.0
    for choice in range(CHOICE_COUNT):
        if legal[choice]:
            best = max(best, scores[choice])
    for choice in range(CHOICE_COUNT):
        scores[choice] = math.exp(scores[choice] - best) if legal[choice] else 0.0
        total += scores[choice]
    for choice in range(CHOICE_COUNT):
        scores[choice] /= total
    return scores
