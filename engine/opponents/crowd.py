"""A crowd of players, each a seeded variation of one of the fifteen styles."""

import math
from statistics import NormalDist

from engine.game.dice import derive_seed, roll
from engine.opponents.styles import ALL_STYLES, Style
from engine.opponents.tendencies import Tendencies

_SPREAD = 0.18  # standard deviation of the logarithm of the factor on each tendency
_TAIL = 0.01  # the part of each tail of the normal curve that is never drawn


def make_crowd(players: int, seed: int) -> list[Style]:
    """The styles take turns, and a player is the same in a crowd of any size."""
    styles = list(ALL_STYLES.values())
    return [
        _vary(styles[number % len(styles)], number, derive_seed(seed, number)) for number in range(players)
    ]


def _vary(style: Style, number: int, seed: int) -> Style:
    """Scaling keeps a zero at zero, so one who never bluffs, or never looks, stays that way."""
    curve = NormalDist(sigma=_SPREAD)
    varied = [
        value * math.exp(curve.inv_cdf(_TAIL + (1 - 2 * _TAIL) * roll(seed, index)))
        for index, value in enumerate(style.tendencies)
    ]
    return Style(f"{style.name}-{number + 1:03}", style.description, Tendencies(*varied))
