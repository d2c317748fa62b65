"""What the solvers of every street share: iterate, measure, and stop."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.arrays import Floats
from engine.game.mix import RangeMix
from engine.game.tree import Tree
from engine.solver.rules import UpdateRule

WATCH_SECONDS = 0.02  # of estimated work between calls to a watcher
FIRST_CHECK = 16  # iterations before exploitability is first measured
# Exploitability falls about as iterations to this power, which tells when it is next worth measuring.
CONVERGENCE_POWER = 1.8


class Progress(NamedTuple):
    iterations: int  # since the solver was made
    exploitability: float | None  # percent of the pot, when last measured
    seconds: float  # in this call
    finished: bool  # False while running, and after a watcher has stopped it


class CfrSolver(ABC):
    tree: Tree
    rule: UpdateRule
    work: float  # rough seconds for one iteration, from sizes alone
    finest = 0.0  # the accuracy past which its leaves make solving pointless
    iterations = 0

    def solve(
        self, iterations: int, accuracy: float = 0.0, watch: Callable[[Progress], bool] | None = None
    ) -> Progress:
        """Run `iterations` more, or until `accuracy` percent of the pot, or until `watch` says no."""
        started, last = time.perf_counter(), self.iterations + iterations
        accuracy = accuracy and max(accuracy, self.finest)
        stride = max(1, int(WATCH_SECONDS / self.work))
        next_check = min(max(self.iterations, FIRST_CHECK), last) if accuracy else last
        exploitability = None
        while True:
            if count := min(stride, next_check - self.iterations):
                self._iterate(self.rule.factors(self.iterations, count))
                self.iterations += count
            finished = self.iterations == last
            if accuracy and self.iterations == next_check:
                exploitability = self.exploitability()
                finished |= exploitability <= accuracy
                next_check = min(_next_check(self.iterations, exploitability / accuracy), last)
            progress = Progress(self.iterations, exploitability, time.perf_counter() - started, finished)
            if finished or (watch and not watch(progress)):
                return progress

    @abstractmethod
    def _iterate(self, factors: Floats) -> None:
        """One iteration for each row of `UpdateRule.factors`."""

    @abstractmethod
    def exploitability(self) -> float:
        """What a best response within the locks gains, averaged over the seats, in percent of the pot."""

    @abstractmethod
    def lock(self, line: Sequence[int], mix: RangeMix, *, probability: float = 1.0) -> None:
        """Make each holding play `mix` at a node with some probability, and leave it free otherwise."""

    @abstractmethod
    def mix(self, line: Sequence[int] = ()) -> RangeMix:
        """The average strategy at a node."""

    @abstractmethod
    def action_values(self, line: Sequence[int] = ()) -> Floats:
        """[action, holding]: the actor's share of the pot in chips, net of the bets from here on."""


def _next_check(iterations: int, shortfall: float) -> int:
    """Measuring costs most of an iteration, so wait until the target might have been met."""
    growth = min(shortfall ** (1 / CONVERGENCE_POWER), 3)
    growth = min(growth, max(0.8 * growth, 1.2))  # a guess from far off tends to overshoot
    return max(math.ceil(iterations * growth), iterations + 4 + iterations // 40)
