"""Choose the best few of some candidate sizes at one node, by solving a small tree for every subset.

A subset's tree and solve depend on nothing but that subset. So the best subset of a menu is also the best
of every smaller menu that contains it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple, Protocol

from engine.arrays import Floats
from engine.game.rules import Betting
from engine.game.tree import Menu, MenuRule, build_tree, then_streets
from engine.jobs.executor import Executor, InlineExecutor, run_jobs
from engine.solver.runouts import Cards
from engine.solver.solver import Solver

# How every tree goes on below the decision in hand. It must not depend on the candidates.
CONTINUATION = Menu(bets=(0.33, 1.0), raises=(0.75,))

Sizes = tuple[float, ...]


class Leaves(Protocol):
    """How the streets after this one are played."""

    @property
    def menus(self) -> Sequence[Menu | None]: ...
    @property
    def runouts(self) -> Sequence[Cards] | None: ...
    @property
    def groups(self) -> int: ...


class Situation(NamedTuple):
    """A node to choose sizes at."""

    board: Cards
    betting: Betting
    ranges: tuple[Floats, Floats]  # by seat, on arriving
    max_bets: int = Menu.max_bets
    leaves: Leaves | None = None  # None checks the later streets down

    def solver(self, this_street: MenuRule) -> Solver:
        menu_at = then_streets(self.betting.street, this_street, self.leaves.menus if self.leaves else ())
        runouts, groups = (self.leaves.runouts or None, self.leaves.groups) if self.leaves else (None, 0)
        return Solver(build_tree(self.betting, menu_at), self.board, self.ranges, runouts, groups)

    @property
    def continuation(self) -> Menu:
        return replace(CONTINUATION, max_bets=self.max_bets)

    def only(self, sizes: Sizes) -> Menu:
        return Menu(sizes, sizes, self.max_bets, all_in=False)


class Effort(NamedTuple):
    """Each solve stops at whichever comes first."""

    accuracy: float = 0.05  # percent of the pot
    iterations: int = 1000


DEFAULT_EFFORT = Effort()


class Subset(NamedTuple):
    sizes: Sizes  # ascending
    ev_loss: float  # percent of the pot at the node
    accuracy: float  # the exploitability of its solve, in the same unit


class Comparison(NamedTuple):
    subsets: tuple[Subset, ...]  # the best first
    accuracy: float  # the exploitability of the solve with all the candidates

    @property
    def chosen(self) -> Sizes:
        return self.subsets[0].sizes

    def is_tied(self, subset: Subset) -> bool:
        """Whether the solves are too coarse to tell a subset from the chosen one."""
        best = self.subsets[0]
        return subset.ev_loss - best.ev_loss <= max(subset.accuracy, best.accuracy)


def compare_subsets(
    situation: Situation,
    candidates: Sequence[float],
    keep: int,
    effort: Effort = DEFAULT_EFFORT,
    executor: Executor | None = None,
    on_solve: Callable[[float], object] | None = None,
) -> Comparison:
    """What each subset of `keep` candidates loses beside having them all. Exact ties go to the smaller sizes.

    `on_solve` gets the share of the solves that is done; it may raise to cancel.
    """
    every = tuple(sorted(set(candidates)))
    subsets = list(combinations(every, min(keep, len(every))))
    # Sizes that come to the same chips, as at a short stack, share one solve.
    actions_of = {sizes: situation.only(sizes).actions(situation.betting) for sizes in [every, *subsets]}
    distinct = {actions: sizes for sizes, actions in actions_of.items()}
    jobs = [(situation, sizes, effort) for sizes in distinct.values()]
    solved = {}
    for actions, result in zip(
        distinct, run_jobs(executor or InlineExecutor(), solve_subset, jobs), strict=True
    ):
        solved[actions] = result
        if on_solve:
            on_solve(len(solved) / len(jobs))

    results = {sizes: solved[actions] for sizes, actions in actions_of.items()}
    # More choice is never worth less, so a subset that seems to beat the whole menu is the better estimate of it.
    most = max(value for value, _ in results.values())
    ranked = sorted(subsets, key=lambda sizes: (-results[sizes][0], sizes))
    return Comparison(
        tuple(Subset(sizes, most - results[sizes][0], results[sizes][1]) for sizes in ranked),
        results[every][1],
    )


def solve_subset(situation: Situation, sizes: Sizes, effort: Effort) -> tuple[float, float]:
    """The actor's value with only these sizes at the node, and the solve's accuracy, in percent of the pot."""
    here, below = situation.only(sizes), situation.continuation
    solver = situation.solver(lambda _betting, line: below if line else here)
    solver.solve(effort.iterations, effort.accuracy)
    return 100 * solver.value(situation.betting.actor) / solver.pot, solver.exploitability()
