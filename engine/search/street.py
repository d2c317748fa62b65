"""One solve of one street, on an iteration budget."""

import time
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from engine.arrays import Floats
from engine.blueprint.abstraction import Abstraction
from engine.cards.deck import mask_of
from engine.cards.holdings import HOLDING_COUNT, any_two
from engine.game.mix import RangeMix
from engine.game.rules import FLOP, Betting
from engine.game.tree import Line, Tree
from engine.search.leaves import leaves_for
from engine.search.trees import Sizes, street_tree
from engine.solver.runouts import Cards
from engine.solver.solver import Solver

Ranges = tuple[Floats, Floats]  # by seat

FLOOR = 0.01  # the share of a range that is spread over all holdings, since people stray from any strategy
TREMBLE = 0.002  # how often every holding takes an action that was really taken, whatever the solve prefers
MOST_TREMBLES = 6  # a longer line is made no rarer than this many, or float32 would lose it

ACCURACY = 0.5  # percent of the pot at which a solve stops
PLAYABLE = 2.5  # percent of the pot; a solve that is further off after its budget goes into overtime
WORK_BUDGET = 0.5  # in the solver's estimated seconds, which depend on sizes alone
FLOP_BUDGET = 0.38  # less, since the flop first compares every two holdings on every run-out
OVERTIME = 4  # budgets, after which a solve that is still not playable is given up
FEWEST_ITERATIONS = 60


class NoAnswerError(Exception):
    """The deadline passed, or the solve did not converge."""


@dataclass(frozen=True)
class Street:
    """Everything that a street's solve depends on, and nothing else, so that equal streets share a solve."""

    sizes: Sizes
    start: Betting
    board: Cards
    packed_ranges: bytes
    later_betting: bool = True
    budget: float = WORK_BUDGET

    @classmethod
    def of(cls, abstraction: Abstraction, start: Betting, board: Cards, ranges: Ranges) -> Self:
        budget = FLOP_BUDGET if start.street == FLOP else WORK_BUDGET
        return cls(Sizes.of(abstraction), start, board, _pack(ranges, board), budget=budget)

    def with_ranges(self, ranges: Ranges) -> Self:
        return replace(self, packed_ranges=_pack(ranges, self.board))

    @property
    def ranges(self) -> Ranges:
        first, second = np.frombuffer(self.packed_ranges, np.float32).reshape(2, HOLDING_COUNT).copy()
        return first, second

    def tree(self, line: Line = ()) -> Tree:
        return street_tree(self.sizes, self.start, leaves_for(self.board, self.later_betting), line)

    def solver(self, line: Line = ()) -> Solver:
        """A solver whose tree holds `line`, and whose players sometimes take it even if it is a mistake."""
        leaves = leaves_for(self.board, self.later_betting)
        solver = Solver(self.tree(line), self.board, self.ranges, leaves.runouts, leaves.groups)
        tremble = TREMBLE ** (MOST_TREMBLES / max(len(line), MOST_TREMBLES))
        for taken, action in enumerate(line):
            always = RangeMix((action,), np.ones((1, HOLDING_COUNT), np.float32))
            solver.lock(line[:taken], always, probability=tremble)
        return solver


class Solution(NamedTuple):
    """What is kept of a solve: the average strategy at each decision of the street."""

    mixes: dict[Line, RangeMix]
    values: dict[Line, Floats]  # [action, holding] in chips; only on the flop, whose anchor needs them
    exploitability: float  # percent of the pot, within the search's own game

    def holds(self, line: Line) -> bool:
        return not line or (line[:-1] in self.mixes and line[-1] in self.mixes[line[:-1]].actions)


def with_floor(weights: Floats, board_mask: int) -> Floats:
    """Scaled to a largest weight of 1, with some weight on every holding that the board allows."""
    live = any_two(board_mask)
    weights = weights * live
    floored = (weights / weights.sum() if weights.any() else 0) * (1 - FLOOR) + live * (FLOOR / live.sum())
    return np.asarray(floored / floored.max(), np.float32)


def _pack(ranges: Ranges, board: Cards) -> bytes:
    return np.array([with_floor(weights, mask_of(board)) for weights in ranges]).tobytes()


def trembling(mix: RangeMix, action: int) -> RangeMix:
    """A mix that every holding sometimes leaves for `action`."""
    probabilities = mix.probabilities * np.float32(1 - TREMBLE)
    probabilities[mix.actions.index(action)] += TREMBLE
    return RangeMix(mix.actions, probabilities)


def converge(solver: Solver, work: float, deadline: float | None = None) -> float:
    """Solve, and return the exploitability reached. A deadline can abandon a solve, but never shorten it."""
    budget = max(int(work / solver.work), FEWEST_ITERATIONS)
    reached = _solve(solver, budget, ACCURACY, deadline)
    return reached if reached <= PLAYABLE else _solve(solver, OVERTIME * budget, PLAYABLE, deadline)


def solution_of(solver: Solver, work: float, deadline: float | None) -> Solution:
    exploitability = converge(solver, work, deadline)
    if not exploitability <= PLAYABLE:
        raise NoAnswerError
    decisions = solver.tree.decisions(solver.tree.start.street)
    mixes = {node.line: solver.mix(node.line) for node in decisions}
    values = {line: solver.action_values(line) for line in mixes if solver.tree.start.street == FLOP}
    return Solution(mixes, values, exploitability)


def check_deadline(deadline: float | None) -> None:
    if not _is_in_time(deadline):
        raise NoAnswerError


def _is_in_time(deadline: float | None) -> bool:
    return deadline is None or time.monotonic() < deadline


def _solve(solver: Solver, iterations: int, accuracy: float, deadline: float | None) -> float:
    progress = solver.solve(iterations, accuracy, lambda _: _is_in_time(deadline))
    if not progress.finished or progress.exploitability is None:
        raise NoAnswerError
    return progress.exploitability
