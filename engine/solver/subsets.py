"""Choose the best few of some candidate sizes at one node, by solving a small tree for every subset.

A subset's tree and solve depend on no other candidate. So the best subset of a menu is also the best of
every smaller menu that contains it.

The tree runs from the start of the street to the node, and does not begin there with fixed ranges. A size
often looks good only until the other player changes which holdings they bring to it.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from engine.arrays import Floats
from engine.game.rules import Betting, apply
from engine.game.sizes import Size, ascending
from engine.game.tree import Line, Menu, build_tree, then_streets
from engine.jobs.executor import Executor, InlineExecutor, run_jobs
from engine.solver.equity import compatible_weight
from engine.solver.leaves import CHECK_DOWN, Leaves
from engine.solver.runouts import Cards
from engine.solver.solver import Solver
from engine.solver.symmetry import find_symmetry

# The fixed menu of every node that has no sizes of its own. It has all-in too, and only that as a re-raise.
FIXED_BETS, FIXED_RAISES = (0.2, 0.6, 1.5), (0.4, 1.2)

Sizes = tuple[Size, ...]


class SizingNode(NamedTuple):
    """A node to choose sizes at: the one after `line`, on the street that begins at `start`."""

    board: Cards
    start: Betting
    ranges: tuple[Floats, Floats]  # by seat, at the start
    max_bets: int = Menu.max_bets
    leaves: Leaves = CHECK_DOWN
    line: Line = ()
    settled: tuple[tuple[Line, Sizes], ...] = ()  # the sizes already chosen at other nodes

    @property
    def betting(self) -> Betting:
        return reduce(apply, self.line, self.start)

    def only(self, sizes: Sizes) -> Menu:
        return Menu(sizes, sizes, self.max_bets, all_in=False)

    def solver(self, sizes: Sizes) -> Solver:
        """The small tree that has only `sizes` at this node."""
        menus = {line: self.only(kept) for line, kept in [*self.settled, (self.line, sizes)]}
        fixed, reraise = Menu(FIXED_BETS, FIXED_RAISES, self.max_bets), Menu(max_bets=self.max_bets)

        def this_street(betting: Betting, line: Line) -> Menu:
            return menus.get(line, fixed if betting.raises < 2 else reraise)

        menu_at = then_streets(self.start.street, this_street, self.leaves.menus)
        tree, symmetry = build_tree(self.start, menu_at, self.line), find_symmetry(self.board, *self.ranges)
        return Solver(tree, self.board, self.ranges, self.leaves, symmetry=symmetry)


class Effort(NamedTuple):
    """Each solve stops at whichever comes first."""

    accuracy: float = 0.05  # percent of the pot
    iterations: int = 1000


DEFAULT_EFFORT = Effort()


class Subset(NamedTuple):
    sizes: Sizes  # ascending
    ev_loss: float  # percent of the pot at the start
    accuracy: float  # the exploitability of its solve, in the same unit


class _Solved(NamedTuple):
    value: float  # the actor's, in percent of the pot
    accuracy: float
    frequency: float


class SizeComparison(NamedTuple):
    subsets: tuple[Subset, ...]  # the best first
    accuracy: float  # the exploitability of the solve with all the candidates
    frequency: float  # how often play comes to the node in the chosen subset's tree, from 0 to 1

    @property
    def chosen(self) -> Sizes:
        return self.subsets[0].sizes

    def is_tied(self, subset: Subset) -> bool:
        """Whether the solves are too coarse to tell a subset from the chosen one."""
        best = self.subsets[0]
        return subset.ev_loss - best.ev_loss <= max(subset.accuracy, best.accuracy)


def compare_subsets(
    situation: SizingNode,
    candidates: Sequence[Size],
    keep: int,
    effort: Effort = DEFAULT_EFFORT,
    executor: Executor | None = None,
    on_solve: Callable[[float], object] | None = None,
) -> SizeComparison:
    """What each subset of `keep` candidates loses beside having them all. Exact ties go to the smaller sizes.

    `on_solve` gets the share of the solves that is done; it may raise to cancel.
    """
    every = ascending(situation.betting, tuple(candidates))
    subsets = list(combinations(every, min(keep, len(every))))
    # Sizes that come to the same chips, as at a short stack, share one solve.
    actions_of = {sizes: situation.only(sizes).actions(situation.betting) for sizes in [every, *subsets]}
    distinct = {actions: sizes for sizes, actions in actions_of.items()}
    jobs = [(situation, sizes, effort) for sizes in distinct.values()]
    solved = {}
    for actions, result in zip(distinct, run_jobs(executor or InlineExecutor(), _solve, jobs), strict=True):
        solved[actions] = result
        if on_solve:
            on_solve(len(solved) / len(jobs))

    results = {sizes: solved[actions] for sizes, actions in actions_of.items()}
    # More choice is never worth less, so a subset that seems to beat the whole menu stands in for it.
    most = max(result.value for result in results.values())
    ranked = sorted(subsets, key=lambda sizes: -results[sizes].value)
    losses = tuple(Subset(sizes, most - results[sizes].value, results[sizes].accuracy) for sizes in ranked)
    return SizeComparison(losses, results[every].accuracy, results[ranked[0]].frequency)


def _solve(situation: SizingNode, sizes: Sizes, effort: Effort) -> _Solved:
    solver = situation.solver(sizes)
    solver.solve(effort.iterations, effort.accuracy)
    frequency = _deals(*solver.ranges(situation.line)) / _deals(*solver.ranges())
    return _Solved(
        100 * solver.value(situation.betting.actor) / solver.pot, solver.exploitability(), frequency
    )


def _deals(first: Floats, second: Floats) -> float:
    return float((first * compatible_weight(second)).sum())
