"""One street as a game of its own, in plain values: a cache key, and a job that can run anywhere."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from engine.arrays import Floats
from engine.blueprint.abstraction import Abstraction
from engine.cards.deck import mask_of
from engine.cards.holdings import HOLDING_COUNT, any_two
from engine.game.mix import RangeMix, Ranges
from engine.game.rules import FLOP, RIVER, TURN, Betting
from engine.game.tree import Line
from engine.search.later_betting import leaves_for
from engine.search.menus import Sizes, street_tree
from engine.search.preflop_menus import MenuKind, PreflopSizes
from engine.solver.iterating import CfrSolver
from engine.solver.leaves import Leaves
from engine.solver.preflop import PreflopSolver
from engine.solver.runouts import Cards
from engine.solver.solver import Solver
from engine.solver.symmetry import find_symmetry

FLOOR = 0.01  # the share of a range that is spread over all holdings, since people stray from any strategy
TREMBLE = 0.002  # how often every holding takes an action that was really taken, whatever the solve prefers
MOST_TREMBLES = 6  # a longer line is made no rarer than this many, or float32 would lose it

ACCURACY, PREFLOP_ACCURACY = 0.5, 0.001  # percent of the pot at which a solve stops
# In the solver's estimated seconds, which depend on sizes alone. Before the river they leave time to set up.
BUDGETS = {FLOP: 0.14, TURN: 0.22, RIVER: 0.5}
PREFLOP_BUDGETS = {"one": 0.08, "all": 0.5, "push-fold": 0.08}
FEWEST_ITERATIONS = 60


class Lock(NamedTuple):
    """A mix that was really used, which a new solve must not rewrite."""

    line: Line
    mix: RangeMix


@dataclass(frozen=True, eq=False)
class Subgame:
    sizes: Sizes | PreflopSizes
    start: Betting
    board: Cards
    ranges: Ranges
    leaves: Leaves
    budget: float
    accuracy: float = ACCURACY
    line: Line = ()  # in the tree to the chip, and sometimes taken even if it is a mistake
    locks: tuple[Lock, ...] = ()

    @classmethod
    def of(cls, abstraction: Abstraction, start: Betting, board: Cards, ranges: Ranges) -> Self:
        """A street from the flop on, as Bluffr searches it."""
        first, second = (with_floor(weights, mask_of(board)) for weights in ranges)
        sizes, leaves = Sizes.of(abstraction, start.street), leaves_for(board)
        # Measuring a flop means asking the network about every card, so it just spends its budget.
        accuracy = 0 if start.street == FLOP else ACCURACY
        return cls(sizes, start, board, (first, second), leaves, BUDGETS[start.street], accuracy)

    @classmethod
    def preflop(cls, start: Betting, leaves: Leaves, kind: MenuKind) -> Self:
        ranges = any_two(), any_two()
        return cls(PreflopSizes(kind), start, (), ranges, leaves, PREFLOP_BUDGETS[kind], PREFLOP_ACCURACY)

    def with_unusual(self, line: Line) -> Self:
        assert isinstance(self.sizes, PreflopSizes)
        return replace(self, sizes=self.sizes._replace(unusual=(*self.sizes.unusual, line)), line=line)

    @cached_property
    def key(self) -> tuple[object, ...]:
        """Equal for subgames that have the same solution."""
        arrays = (*self.ranges, *(lock.mix.probabilities for lock in self.locks))
        rules = self.sizes, self.start, self.board, self.leaves, self.budget, self.accuracy, self.line
        return rules, tuple(lock.line for lock in self.locks), b"".join(map(np.ndarray.tobytes, arrays))

    def solver(self) -> CfrSolver:
        if isinstance(self.sizes, PreflopSizes):
            solver: CfrSolver = PreflopSolver(self.sizes.tree(self.start, self.line), self.leaves)
        else:
            tree = street_tree(self.sizes, self.start, self.leaves, self.line)
            symmetry = find_symmetry(self.board, *self.ranges, *(mix.probabilities for _, mix in self.locks))
            solver = Solver(tree, self.board, self.ranges, self.leaves, symmetry=symmetry)
        tremble = TREMBLE ** (MOST_TREMBLES / max(len(self.line), MOST_TREMBLES))
        for taken, action in enumerate(self.line):
            always = RangeMix((action,), np.ones((1, HOLDING_COUNT), np.float32))
            solver.lock(self.line[:taken], always, probability=tremble)
        for lock in self.locks:
            solver.lock(*lock)
        return solver

    def iterations(self, solver: CfrSolver) -> int:
        """How many the budget allows."""
        return max(int(self.budget / solver.work), FEWEST_ITERATIONS)


def with_floor(weights: Floats, board_mask: int) -> Floats:
    """Scaled to a largest weight of 1, with some weight on every holding that the board allows."""
    live = any_two(board_mask)
    weights = weights * live
    floored = (weights / weights.sum() if weights.any() else 0) * (1 - FLOOR) + live * (FLOOR / live.sum())
    return np.asarray(floored / floored.max(), np.float32)


def trembling(mix: RangeMix, action: int) -> RangeMix:
    """A mix that every holding sometimes leaves for `action`."""
    probabilities = mix.probabilities * np.float32(1 - TREMBLE)
    probabilities[mix.actions.index(action)] += TREMBLE
    return RangeMix(mix.actions, probabilities)
