"""The leaves before the flop: what later betting adds to each starting hand's exact equity, as learned.

What one hand gains over its equity, the hand that it meets loses. So the game stays zero-sum, and what a pot
is worth to a hand depends on the range against it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.arrays import Doubles, Floats
from engine.blueprint.preflop_file import ADDED_SHAPE, load_preflop
from engine.cards.matchups import starting_hand_matchups
from engine.game.rules import BIG_BLIND_SEAT, BUTTON, NOBODY, Betting, effective_stack, is_over, pot
from engine.solver.leaves import Estimator, Leaves
from engine.solver.preflop_passes import against
from engine.solver.runouts import Cards

_HALF_DEPTHS = np.array([1.0, 5.0, 25.0])  # stack-to-pot ratios at which each term has half of its effect
_SMALL_POT, _LARGE_POT = 5, 60  # big blinds, from ranges that are wide to ranges that are narrow


def pot_terms(flop: Betting) -> Doubles:
    """[term]: who raised last and how large the pot is, each at three depths. An all-in has zeros."""
    size = min(math.log(max(pot(flop) / flop.big_blind / _SMALL_POT, 1), _LARGE_POT / _SMALL_POT), 1)
    raisers = [flop.previous_aggressor == seat for seat in (BIG_BLIND_SEAT, BUTTON)]
    kinds = [1, flop.previous_aggressor == NOBODY, *raisers, *(size * raised for raised in raisers)]
    ratio = effective_stack(flop) / pot(flop)
    return np.outer(kinds, ratio / (ratio + _HALF_DEPTHS)).ravel()


@dataclass(frozen=True)
class PreflopLeaves(Leaves):
    added: bytes = b""  # float32 [term, seat, starting hand], in pots

    def estimator(self, board: Cards, ends: Sequence[Betting]) -> Estimator:
        table, pairs = np.frombuffer(self.added, np.float32).reshape(ADDED_SHAPE), starting_hand_matchups()[0]
        terms = [np.zeros(len(table)) if is_over(end) else pot(end) * pot_terms(end) for end in ends]
        chips = np.einsum("et,tsh->seh", np.array(terms, np.float32), table)
        is_played = np.array([not is_over(end) for end in ends], np.float32)

        def estimate(seat: int, _own: Floats, other: Floats) -> Floats:
            gained: Floats = chips[seat] * against(pairs, other, is_played)
            return gained - against(pairs, other * chips[1 - seat], is_played)

        return estimate


@cache
def shipped_leaves() -> PreflopLeaves:
    return PreflopLeaves(added=load_preflop().added.tobytes())
