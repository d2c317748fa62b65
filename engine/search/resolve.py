"""Solving a subgame. A solve stops on its budget, so it replays exactly; a deadline can only abandon it."""

import math
import time
from dataclasses import dataclass
from typing import NamedTuple

from engine.arrays import Floats
from engine.game.mix import RangeMix
from engine.game.tree import Line
from engine.search.cache import Cache
from engine.search.subgame import Subgame
from engine.solver.iterating import CfrSolver

PLAYABLE = 2.5  # percent of the pot; a solve that is further off after its budget goes into overtime
OVERTIME = 4  # budgets


class NoAnswerError(Exception):
    """The deadline passed, or the solve did not converge."""


class Solution(NamedTuple):
    """What is kept of a solve, for each decision of the street."""

    mixes: dict[Line, RangeMix]
    values: dict[Line, Floats]  # [action, holding]: chips from there on, with a fold worth 0
    exploitability: float  # percent of the pot, within the subgame

    def holds(self, line: Line) -> bool:
        return not line or (line[:-1] in self.mixes and line[-1] in self.mixes[line[:-1]].actions)


def resolve(subgame: Subgame, deadline: float = math.inf) -> Solution:
    """`deadline` is a moment of `time.monotonic`."""
    check_deadline(deadline)
    return solve(subgame.solver(), subgame, deadline)


def solve(solver: CfrSolver, subgame: Subgame, deadline: float = math.inf) -> Solution:
    budget = subgame.iterations(solver)
    for iterations, accuracy in ((budget, subgame.accuracy), (OVERTIME * budget, PLAYABLE)):
        measured = solver.solve(iterations, accuracy, lambda _: check_deadline(deadline)).exploitability
        reached = solver.exploitability() if measured is None else measured
        if reached <= PLAYABLE:
            break
    lines = [node.line for node in solver.tree.decisions(solver.tree.start.street)]
    mixes = {line: solver.mix(line) for line in lines}
    return Solution(mixes, {line: solver.action_values(line) for line in lines}, reached)


def check_deadline(deadline: float) -> bool:
    if time.monotonic() >= deadline:
        raise NoAnswerError
    return True


@dataclass(frozen=True)
class Solves:
    """Where a belief gets its solutions, by when, and how rough they may be."""

    cache: Cache
    deadline: float = math.inf
    tolerance: float = PLAYABLE

    def solution(self, subgame: Subgame) -> Solution:
        solution: Solution | None = self.cache.get(subgame.key)
        if solution is None:
            solution = resolve(subgame, self.deadline)
            self.cache.put(
                subgame.key, solution, 2 * sum(values.nbytes for values in solution.values.values())
            )
        if not solution.exploitability <= self.tolerance:
            raise NoAnswerError
        return solution
