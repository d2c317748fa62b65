"""Range-against-range CFR before the flop, where suits do not matter and 169 starting hands stand for all.

Values here are counterfactual: a player's net chips over the whole hand, summed over the other's reach.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from engine.arrays import Floats
from engine.cards.holdings import (
    COMBINATIONS,
    HOLDING_COUNT,
    STARTING_HAND,
    STARTING_HAND_COUNT,
    by_starting_hand,
)
from engine.cards.matchups import starting_hand_matchups
from engine.game.mix import RangeMix
from engine.game.rake import Rake
from engine.game.rules import FOLD, NOBODY, Betting, apply, can_raise, effective_stack, pot, stake, winnings
from engine.game.tree import Node, Tree
from engine.solver.forest import live_pot
from engine.solver.iterating import CfrSolver
from engine.solver.leaves import Leaves
from engine.solver.preflop_passes import NODE, Strategy, against, gather_values, spread_reach
from engine.solver.rules import DEFAULT, UpdateRule
from engine.solver.tables import FOLLOW, LEARN, RESPOND

# Big blinds. Ways to play a hand that are closer than this in value are mixed, the better one more often.
# The leaves cannot tell them apart, and pure choices between them would make a patchwork of a chart.
SMOOTHING = 0.08
_SMOOTHEST_DEPTH = 100  # big blinds; shallower, later betting adds less and is known better
# How many times over a flop's pot grows, and how often. `python -m benchmarks.later_pots` measures it.
LATER_POTS = ((1.0, 0.43), (1.9, 0.29), (3.5, 0.21), (13.6, 0.07))
_SMALL_POT = 4  # big blinds; in a larger one the gap grows with the square root of the pot
_ITERATION_SECONDS, _NODE_SECONDS = 6e-5, 4e-6
_NO_FACTORS = np.zeros(3, np.float32)


def smoothing(start: Betting) -> float:
    """In chips."""
    return SMOOTHING * min(effective_stack(start) / _SMOOTHEST_DEPTH, start.big_blind)


def expected_rake(end: Betting, rake: Rake) -> float:
    """No flop, no rake. An all-in's is exact, and a pot that is played on may grow as LATER_POTS says."""
    if end.folder != NOBODY or not rake:
        return 0.0
    pot, most = 2 * stake(end), 2 * (stake(end) + min(end.stacks))
    return sum(chance * rake.taken(min(growth * pot, most)) for growth, chance in LATER_POTS)


def _folds_outright(node: Node) -> bool:
    """Against a re-raise the leaves are least sure, so there a fold is mixed like any other near tie."""
    return FOLD in node.actions and not (node.betting.moves > 1 and can_raise(node.betting))


class PreflopSolver(CfrSolver):
    """Both players hold any two cards. Card removal and all-in equity are exact."""

    def __init__(self, tree: Tree, leaves: Leaves, rule: UpdateRule = DEFAULT) -> None:
        self.tree, self.rule, self.pot = tree, rule, live_pot(tree.start)
        nodes = [tree.root]
        for node in nodes:
            nodes += node.children
        self._numbers = {node.line: number for number, node in enumerate(nodes)}
        self._nodes = np.array(
            [
                (
                    number,
                    node.betting.actor,
                    self._numbers[node.children[0].line],
                    len(node.actions),
                    _folds_outright(node),
                )
                for number, node in enumerate(nodes)
                if node.actions
            ],
            NODE,
        )
        self._ends = np.array([number for number, node in enumerate(nodes) if not node.actions])
        ends = [reduce(apply, nodes[number].line, tree.start) for number in self._ends]
        # A share s of a raked pot nets (2s - 1)(stake - rake / 2) - rake / 2.
        halves = np.array([expected_rake(end, leaves.rake) / 2 for end in ends], np.float32)
        self._stakes = np.array([stake(end) * (end.folder == NOBODY) for end in ends], np.float32) - halves
        self._folds = np.array([[winnings(end, seat, 0.5) for end in ends] for seat in (0, 1)], np.float32)
        self._folds -= halves
        self._rake = leaves.rake
        self._estimator = leaves.estimator((), ends)
        self._pairs, self._edges = starting_hand_matchups()

        # Each row is a node, and for a strategy the action that leads to it.
        self._strategy = Strategy(*np.zeros((4, len(nodes), STARTING_HAND_COUNT), np.float32))
        self._reach = np.ones((2, len(nodes), STARTING_HAND_COUNT), np.float32)
        self._smoothing = (smoothing(tree.start) * COMBINATIONS / HOLDING_COUNT).astype(np.float32)
        pots = np.array([pot(node.betting) / node.betting.big_blind for node in nodes], np.float32)
        self._widenings = np.sqrt(np.maximum(pots / _SMALL_POT, 1))
        self._values: dict[int, Floats] = {}
        self.work = _ITERATION_SECONDS + _NODE_SECONDS * len(nodes)

    def lock(self, line: Sequence[int], mix: RangeMix, *, probability: float = 1.0) -> None:
        shares = by_starting_hand(mix.probabilities)
        self._strategy.locks[self._rows(line)] = 0
        for action, share in zip(mix.actions, shares / np.maximum(shares.sum(axis=0), 1e-30), strict=True):
            self._strategy.locks[self._numbers[*line, action]] = probability * share
        self._values.clear()

    def mix(self, line: Sequence[int] = ()) -> RangeMix:
        self._followed(0)
        return RangeMix(
            self.tree.node(line).actions, self._strategy.mixes[self._rows(line)][:, STARTING_HAND]
        )

    def action_values(self, line: Sequence[int] = ()) -> Floats:
        betting = self.tree.node(line).betting
        values = self._followed(betting.actor)[self._rows(line)]
        met = against(
            self._pairs, self._reach[1 - betting.actor, [self._numbers[*line,]]], np.ones(1, np.float32)
        )
        net = np.divide(values, met, out=np.zeros_like(values), where=met > 0)
        return np.asarray((net + betting.spent[betting.actor])[:, STARTING_HAND], np.float32)

    def value(self, seat: int) -> float:
        """Net chips a hand, the blinds counted."""
        return self._mean(self._followed(seat))

    def exploitability(self) -> float:
        self._followed(0)
        gains = sum(self._mean(self._pass(seat, RESPOND, _NO_FACTORS)) for seat in (0, 1))
        if self._rake:  # else the two values cancel
            gains -= self.value(0) + self.value(1)
        return max(0.0, 50 * gains / self.pot)

    def _iterate(self, factors: Floats) -> None:
        self._values.clear()
        self._spread(0, LEARN, _NO_FACTORS)
        for row in factors:
            for seat in (0, 1):
                self._spread(1 - seat, LEARN, row)
                self._pass(seat, LEARN, row)

    def _followed(self, seat: int) -> Floats:
        """The values of the average strategy, which also leaves its mixes and reach in place."""
        if not self._values:
            for own in (0, 1):
                self._spread(own, FOLLOW, _NO_FACTORS)
            self._values = {own: self._pass(own, FOLLOW, _NO_FACTORS) for own in (0, 1)}
        return self._values[seat]

    def _spread(self, seat: int, mode: int, factors: Floats) -> None:
        spread_reach(self._nodes, self._strategy, self._reach[seat], seat, mode, factors[2])

    def _pass(self, seat: int, mode: int, factors: Floats) -> Floats:
        """[node, starting hand]: a player's values, from the ends of the street up."""
        own, other = self._reach[seat, self._ends], self._reach[1 - seat, self._ends]
        at_ends = against(self._pairs, other, self._folds[seat]) + against(self._edges, other, self._stakes)
        values: Floats = np.empty_like(self._reach[seat])
        values[self._ends] = at_ends + self._estimator(seat, own, other) if self._estimator else at_ends
        charges = (self._reach[1 - seat] * self._smoothing).sum(axis=1) * self._widenings
        gather_values(self._nodes, self._strategy, values, seat, mode, factors, charges)
        return values

    def _rows(self, line: Sequence[int]) -> list[int]:
        return [self._numbers[child.line] for child in self.tree.node(line).children]

    def _mean(self, values: Floats) -> float:
        return float(np.average(values[0].astype(np.float64), weights=COMBINATIONS))
