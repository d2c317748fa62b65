"""What a person reads off a node: how often each action is taken, classes of hand, and equity curves."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Floats
from engine.cards.hand_classes import CLASS_NAMES, hand_classes
from engine.game.mix import RangeMix, Ranges
from engine.solver.equity import compatible_weight
from engine.solver.runouts import Cards

CURVE_POINTS = 21


class ClassReading(NamedTuple):
    name: str
    weight: float  # its share of the range
    equity: float
    value: float  # chips
    mix: list[float] | None  # for the player to act


def deal_weights(ranges: Ranges) -> list[Doubles]:
    """By seat: how likely each holding is, given the cards that the other range holds."""
    return [ranges[seat] * compatible_weight(ranges[1 - seat]) for seat in range(2)]


def mean(numbers: Floats | Doubles, weights: Doubles) -> Doubles:
    """Over the last axis; zero without any weight."""
    means: Doubles = numbers @ weights / (weights.sum() or 1)
    return means


def class_readings(
    board: Cards, weights: Doubles, equities: Floats, values: Floats | Doubles, mix: RangeMix | None
) -> list[ClassReading]:
    """The classes that a range holds."""
    return [
        ClassReading(
            name,
            float(own.sum() / weights.sum()),
            float(mean(equities, own)),
            float(mean(values, own)),
            mean(mix.probabilities, own).tolist() if mix else None,
        )
        for name, own in zip(CLASS_NAMES, hand_classes(board) * weights, strict=True)
        if own.any()
    ]


def equity_curve(weights: Doubles, equities: Floats) -> list[float]:
    """The equity at even steps through a range, from its weakest holding to its strongest."""
    if not weights.any():
        return []
    steps, held = np.linspace(0, 1, CURVE_POINTS), weights > 0
    curve: list[float] = np.quantile(
        equities[held], steps, weights=weights[held], method="inverted_cdf"
    ).tolist()
    return curve
