"""The likeliest model of a player, by Fisher scoring, and how unsure it is."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles
from engine.blueprint.file import Blueprint
from engine.game.rules import CALL, pot_fraction
from engine.modelling.choices import ALL_IN, size_of, sizing_of
from engine.modelling.evidence import Evidence, SeenHand, gather_evidence
from engine.modelling.player import PlayerModel
from engine.modelling.prior import prior_mean, prior_precision
from engine.modelling.straying import WEIGHT_COUNT, Likelihood, RecordedChoices, likelihood_of

_MOST_STEPS = 60
_LONGEST_STEP = 2.0  # in any one weight
_SETTLED = 0.05  # nats gained by a step
_FEWEST_SIZES = 5  # seen, before they replace the usual
_SIZE_QUANTILES = (0.1, 0.3, 0.5, 0.7, 0.9)


class Fit(NamedTuple):
    model: PlayerModel
    evidence: Evidence
    beliefs: Doubles  # by the rows of the evidence
    precision: Doubles  # of the weights, by Laplace's approximation

    def draws(self, count: int, seed: int, scale: float = 1.0) -> list[PlayerModel]:
        """Other models that the hands leave about as likely, `scale` times as far from the likeliest."""
        noise = scale * np.random.default_rng(seed).standard_normal((len(self.precision), count))
        steps = np.linalg.solve(np.linalg.cholesky(self.precision).T, noise).T
        weights = self.model.weights
        return [PlayerModel(weights + step.reshape(weights.shape), self.model.sizes) for step in steps]


def fit_player(blueprint: Blueprint, hands: Sequence[SeenHand]) -> Fit:
    evidence = gather_evidence(blueprint, hands)
    weights, likelihood = fit_weights(evidence.choices)
    model = PlayerModel(weights, _favourite_sizes(hands))
    return Fit(model, evidence, likelihood.beliefs, _precision(likelihood))


def fit_weights(choices: RecordedChoices) -> tuple[Doubles, Likelihood]:
    mean = prior_mean()

    def pull(weights: Doubles) -> Doubles:
        return prior_precision() @ (weights - mean).ravel()

    def judge(weights: Doubles) -> tuple[float, Likelihood]:
        likelihood = likelihood_of(weights, choices)
        return likelihood.logarithms.sum() - (weights - mean).ravel() @ pull(weights) / 2, likelihood

    weights, (score, likelihood) = mean, judge(mean)
    for _ in range(_MOST_STEPS):
        step = np.linalg.solve(_precision(likelihood), likelihood.slope.ravel() - pull(weights))
        step = step.reshape(mean.shape) * _LONGEST_STEP / max(np.abs(step).max(), _LONGEST_STEP)
        while (tried := judge(weights + step))[0] < score - _SETTLED:
            step /= 2
        weights, gain, (score, likelihood) = weights + step, tried[0] - score, tried
        if gain < _SETTLED:
            break
    return weights, likelihood


def _precision(likelihood: Likelihood) -> Doubles:
    precision = prior_precision().copy()
    for question, information in enumerate(likelihood.information):
        own = slice(question * WEIGHT_COUNT, (question + 1) * WEIGHT_COUNT)
        precision[own, own] += information
    return precision


def _favourite_sizes(hands: Sequence[SeenHand]) -> dict[tuple[int, int], tuple[float, ...]]:
    """In whole percents, or one size that was rounded to the chip in several pots would count as several."""
    seen = defaultdict(list)
    for hand in hands:
        for betting, action in hand.public.steps:
            if betting.actor == hand.seat and action > CALL and size_of(betting, action) != ALL_IN:
                seen[sizing_of(betting), size_of(betting, action)].append(pot_fraction(betting, action))
    return {
        key: tuple(np.quantile(fractions, _SIZE_QUANTILES, method="nearest").round(2).tolist())
        for key, fractions in seen.items()
        if len(fractions) >= _FEWEST_SIZES
    }
