"""Naming an opponent's style from the four general rates."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles
from engine.bot.reads.rates import THREE_BETS
from engine.bot.reads.read import Read
from engine.bot.reads.state import evidence_for, gap_of

_NAMING_EVIDENCE = 0.6  # averaged over the four rates


class Family(NamedTuple):
    name: str
    habit: str
    gaps: tuple[
        float, float, float, float
    ]  # typical, from the norms: raises and folds preflop, then postflop


FAMILIES = (
    Family("calling station", "you call a lot, and seldom bet or fold", (-0.3, -0.25, -0.1, -0.25)),
    Family("maniac", "you bet and raise far more often than your cards can justify", (0.3, -0.2, 0.4, -0.1)),
    Family("nit", "you wait for good cards, and fold the rest", (-0.25, 0.35, -0.1, 0.1)),
    Family("tight-passive", "you see flops cheaply, and bet only with a hand", (-0.25, 0.0, -0.1, 0.1)),
    Family("loose-aggressive", "you play many hands, and keep up the pressure", (0.15, -0.1, 0.15, 0.0)),
    Family("balanced", "you bet and fold about as often as Bluffr does", (0.0, 0.0, 0.0, 0.0)),
)


def family_for(gaps: Doubles) -> Family:
    """The family whose typical gaps are nearest."""
    return min(FAMILIES, key=lambda family: float(np.square(gaps - family.gaps).sum()))


def family_of(read: Read) -> Family | None:
    """None while there is too little to go on."""
    general = range(THREE_BETS)
    evidence = np.array([evidence_for(read.state, rate) for rate in general])
    if evidence.mean() < _NAMING_EVIDENCE:
        return None
    return family_for(evidence * [gap_of(read.state, rate) for rate in general])
