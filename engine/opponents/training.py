"""Behaviour cloning: fit the network to recorded choices by Adam on the cross-entropy."""

import numpy as np

from engine.arrays import Doubles
from engine.opponents.examples import Examples, Flags
from engine.opponents.network import SHAPES, Network

_BATCH = 256
_EPOCHS, _FEWEST_STEPS, _MOST_STEPS = 50, 1000, 12_000
_LEARNING_RATE = 0.01  # at the first step; it falls to zero along a straight line
_MOMENTUM, _SQUARES_MOMENTUM = 0.9, 0.999
_PRIOR = (
    4.0  # precision of a normal prior on each weight: it restrains a small sample and fades in a large one
)
_LEAST_SPREAD = 0.1  # a feature that hardly varied in training must not explode when it does


def train(examples: Examples, seed: int) -> Network:
    dice, count = np.random.default_rng(seed), len(examples.choices)
    centre, spread = examples.features.mean(axis=0), np.maximum(examples.features.std(axis=0), _LEAST_SPREAD)
    inputs = (examples.features - centre) / spread

    network = Network(*(dice.normal(0, shape[0] ** -0.5, shape) * (len(shape) == 2) for shape in SHAPES))
    means, squares = ([np.zeros(shape) for shape in SHAPES] for _ in range(2))
    steps = min(max(_EPOCHS * count // _BATCH, _FEWEST_STEPS), _MOST_STEPS)
    for step in range(1, steps + 1):
        rows = dice.integers(count, size=_BATCH)
        slopes = gradients(
            network, inputs[rows], examples.legal[rows], np.eye(SHAPES[-1][0])[examples.choices[rows]]
        )
        rate = (
            _LEARNING_RATE * (1 - step / steps) * (1 - _SQUARES_MOMENTUM**step) ** 0.5 / (1 - _MOMENTUM**step)
        )
        for part, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            if part.ndim == 2:
                slope += _PRIOR / count * part
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _SQUARES_MOMENTUM) * (slope**2 - square)
            part -= rate * mean / (np.sqrt(square) + 1e-8)

    # Fold the scaling into the first layer, so that the file holds nothing but the network.
    weights = network.hidden_weights / spread[:, None]
    return network._replace(hidden_weights=weights, hidden_biases=network.hidden_biases - centre @ weights)


def forward(network: Network, features: Doubles, legal: Flags) -> tuple[Doubles, Doubles]:
    """For a batch: the hidden units [decision, unit] and the probabilities [decision, choice]."""
    hidden = np.tanh(features @ network.hidden_weights + network.hidden_biases)
    scores = np.where(legal, hidden @ network.output_weights + network.output_biases, -np.inf)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True)


def gradients(network: Network, features: Doubles, legal: Flags, targets: Doubles) -> Network:
    """The slope of the mean cross-entropy for each parameter. `targets` has a single 1 in each row."""
    hidden, probabilities = forward(network, features, legal)
    at_output = (probabilities - targets) / len(targets)
    at_hidden = (at_output @ network.output_weights.T) * (1 - hidden**2)
    return Network(features.T @ at_hidden, at_hidden.sum(axis=0), hidden.T @ at_output, at_output.sum(axis=0))
