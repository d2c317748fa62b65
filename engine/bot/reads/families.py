"""Naming an opponent's style from the four general rates."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles
from engine.bot.reads.rates import THREE_BETS
from engine.bot.reads.read import Read
from engine.bot.reads.state import evidence_for, gap_of, is_watching


class Family(NamedTuple):
    name: str
    habit: str
    gaps: tuple[
        float, float, float, float
    ]  # typical, from the norms: raises and folds preflop, then postflop


FAMILIES = (
    Family("calling station", "you call a lot, and seldom bet or raise", (-0.31, -0.26, -0.22, -0.16)),
    Family("maniac", "you bet and raise more than any cards can justify", (0.28, -0.18, 0.42, 0.10)),
    Family("nit", "you wait for good cards, and fold the rest", (-0.24, 0.32, -0.18, 0.12)),
    Family("tight-aggressive", "you pick your hands, and bet the ones you play", (0.02, 0.16, 0.02, 0.0)),
    Family("loose-aggressive", "you play many hands, and fight for the pots", (0.12, -0.14, 0.08, -0.12)),
    Family("balanced", "you bet and fold roughly as often as it does", (0.0, 0.0, -0.02, -0.04)),
)


def family_for(gaps: Doubles) -> Family:
    """The family whose typical gaps are nearest."""
    return min(FAMILIES, key=lambda family: float(np.square(gaps - family.gaps).sum()))


def family_of(read: Read) -> Family | None:
    """None while there is too little to go on."""
    if is_watching(read.state):
        return None
    general = range(THREE_BETS)
    evidence = np.array([evidence_for(read.state, rate) for rate in general])
    return family_for(evidence * [gap_of(read.state, rate) for rate in general])
