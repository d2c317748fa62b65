"""The flop's leaves are rough, so there the solve corrects the blueprint instead of replacing it.

This is the policy of KL-regularised search: the prior's mix, tilted toward the actions that are worth more.
"""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import range_mix
from engine.game.mix import RangeMix
from engine.game.rules import CALL
from engine.game.tree import Line
from engine.game.view import Public
from engine.solver.forest import live_pot

TRUSTED_GAP = 0.03  # of the pot: an action that is worth this much more becomes e times as likely
SOLVED_SHARE = 0.1  # of the prior, so that an action which the blueprint never takes can still win


@dataclass(frozen=True)
class Anchor:
    blueprint: Blueprint
    start: Public  # of the street
    seed: int

    def tilt(self, line: Line, solved: RangeMix, values: Floats) -> RangeMix:
        """`values` is [action, holding], in chips."""
        public = replace(self.start, actions=self.start.actions + line)
        prior = SOLVED_SHARE * np.maximum(solved.probabilities, 1e-9, dtype=np.float64)
        for action, chances in zip(*range_mix(self.blueprint, public, self.seed), strict=True):
            prior[_nearest(solved.actions, action)] += chances
        weights = prior * np.exp((values - values.max(axis=0)) / (TRUSTED_GAP * live_pot(public.betting)))
        return RangeMix(solved.actions, (weights / weights.sum(axis=0)).astype(np.float32))


def _nearest(actions: tuple[int, ...], action: int) -> int:
    """The index of the closest action. A raise stays a raise if there is one."""
    alike = [own for own in actions if (own > CALL) == (action > CALL)] or [CALL]
    return actions.index(min(alike, key=lambda own: abs(own - action)))
