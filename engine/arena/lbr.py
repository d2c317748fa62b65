"""Local best response (Lisý and Bowling): a lower bound on how much an agent can be made to lose.

The responder knows the agent's strategy, but not its cards. It tracks the agent's range, and takes the action
that is worth most if the hand were checked down after the agent's reply.
"""

from dataclasses import dataclass

import numpy as np

from engine.arena.plan import MatchPlan
from engine.arena.probes import Probe, probe_for
from engine.arena.specs import AgentSpec
from engine.arrays import Doubles, Ints
from engine.cards.holdings import HOLDING_MASKS
from engine.cards.matchups import load_matchups, matchup_equity
from engine.game.agent import Agent, FinishedHand
from engine.game.dice import derive_seed, roll
from engine.game.rules import (
    CALL,
    FOLD,
    PREFLOP,
    RIVER,
    TURN,
    Betting,
    all_in_to,
    apply,
    can_raise,
    min_raise_to,
    raise_by_pot,
    stake,
    to_call,
)
from engine.game.view import Public, View
from engine.kernel import kernel

# The street from which the responder acts. Before it, it checks or calls, which keeps pots for later.
SETTINGS = {"every street": PREFLOP, "turn and river": TURN, "river only": RIVER}
# Fractions of the pot, most of them off the blueprint's menu. The minimum and all-in are tried too.
SIZES = (0.2, 0.42, 0.7, 1.0, 1.25, 1.75, 2.75, 5.0)

_SAMPLE = 160  # holdings drawn from the range to value the actions


@dataclass(frozen=True)
class ResponderSpec(AgentSpec):
    target: AgentSpec
    first_street: int

    @property
    def slow(self) -> bool:
        return not self.target.compiled

    def warm_up(self) -> None:
        self.target.warm_up()
        if self.target.compiled:
            super().warm_up()

    def start(self, hand_number: int = 0) -> Agent:
        return Responder(probe_for(self.target), self.first_street, hand_number)


def lbr_plans(agent: AgentSpec, hands: int, seed: int, stack: int) -> list[MatchPlan]:
    """A match for each setting, on the same cards."""
    responders = [ResponderSpec(name, agent, street) for name, street in SETTINGS.items()]
    return [MatchPlan(agent, responder, (hands + 1) // 2, seed, stack) for responder in responders]


class Responder:
    def __init__(self, probe: Probe, first_street: int, hand_number: int) -> None:
        self._probe, self._first_street, self._hand_number = probe, first_street, hand_number
        self._range, self._actions_read = np.ones(len(HOLDING_MASKS)), 0

    def observe(self, hand: FinishedHand) -> None:
        self._hand_number += 1
        self._range, self._actions_read = np.ones(len(HOLDING_MASKS)), 0

    def act(self, view: View, seed: int) -> int:
        betting, public = view.betting, view.public
        if betting.street < self._first_street:
            return CALL
        seed = derive_seed(seed, len(public.actions))
        self._narrow_range(view, seed)
        cumulative = np.cumsum(self._range)
        holdings = np.searchsorted(
            cumulative, (np.arange(_SAMPLE) + roll(seed, 0)) / _SAMPLE * cumulative[-1], "right"
        )
        leads = leads_against(view.holding, holdings, public.board_mask)

        # Net chips over the whole hand. The first of equal values is chosen.
        values = {CALL: float(leads.mean()) * stake(apply(betting, CALL))}
        if to_call(betting):
            values[FOLD] = -stake(betting)
        for action in _raises(betting):
            raised = Public(public.stacks, public.board, (*public.actions, action))
            folds = self._probe(raised, FOLD, holdings, seed, self._hand_number)
            called = leads * stake(apply(raised.betting, CALL))
            values[action] = float(np.mean(folds * stake(raised.betting) + (1 - folds) * called))
        return max(values, key=values.__getitem__)

    def _narrow_range(self, view: View, seed: int) -> None:
        """Bayes' rule, over the agent's actions since the last time."""
        public = view.public
        live = HOLDING_MASKS & (HOLDING_MASKS[view.holding] | public.board_mask) == 0
        self._range = self._range * live if self._range[live].any() else live.astype(np.float64)
        for number, (before, action) in list(enumerate(public.steps))[self._actions_read :]:
            if before.actor != view.seat:
                holdings = np.flatnonzero(self._range)
                chances = self._probe(
                    public.rewind(number), action, holdings, derive_seed(seed, number + 1), self._hand_number
                )
                if chances.any():
                    self._range[holdings] *= chances / chances.max()
        self._actions_read = len(public.actions)


def leads_against(holding: int, others: Ints, board_mask: int) -> Doubles:
    """The chance of winning a showdown less that of losing it, against each of ascending holdings."""
    return 2 * _equities(load_matchups(), holding, others, board_mask) - 1


def _raises(betting: Betting) -> list[int]:
    if not can_raise(betting):
        return []
    return sorted(
        {min_raise_to(betting), *(raise_by_pot(betting, size) for size in SIZES), all_in_to(betting)}
    )


@kernel
def _equities(matchups: Doubles, holding: int, others: Ints, board_mask: int) -> Doubles:
    """The others are in ascending order, so a repeat follows its first."""
    equities = np.empty(len(others), np.float64)
    for place, other in enumerate(others):
        repeated = place > 0 and other == others[place - 1]
        equities[place] = (
            equities[place - 1] if repeated else matchup_equity(matchups, holding, other, board_mask)
        )
    return equities
