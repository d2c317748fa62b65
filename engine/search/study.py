"""One street solved for a person to read: with every candidate size, or simplified to a few at each node."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple

from engine.arrays import Floats
from engine.errors import InputError
from engine.game.mix import RangeMix, reach_after
from engine.game.rules import RIVER, STREET_NAMES, Betting, apply, effective_stack, pot
from engine.game.tree import Line, Menu, Tree, build_tree, then_streets
from engine.search.later_betting import leaves_for
from engine.solver.iterating import Progress
from engine.solver.leaves import Leaves
from engine.solver.locks import Unlocked, locked_mixes
from engine.solver.memory import MemoryLimitError, default_memory_limit
from engine.solver.runouts import Cards
from engine.solver.sizing import (
    Keep,
    check_sizing,
    most_sized_nodes,
    most_subsets,
    simplified_menus,
    simplify,
)
from engine.solver.solver import Solver
from engine.solver.spot import Spot
from engine.solver.subsets import Effort, SizeComparison
from engine.solver.symmetry import NO_SYMMETRY


class StudyLimit(NamedTuple):
    decisions: int  # on the street, with every candidate
    trials: int  # small solves, to choose the sizes


RIVER_LIMIT, EARLIER_LIMIT = StudyLimit(600, 1000), StudyLimit(200, 80)
EXACT_MEMORY = 2 * 10**9  # bytes
EXACT_GROUPS = 96  # of like strength on each river, where single holdings would not fit in that memory

_MOST_ITERATIONS, _FEWEST_ITERATIONS = 1000, 24
_SIZING_SHARE = 0.9  # of the work of simplifying


class Plan(NamedTuple):
    """How closely a street is solved."""

    accuracy: float  # percent of the pot
    budget: float = math.inf  # in the solver's estimated seconds
    exact: bool = False  # through every run-out, with the spot's own sizes on later streets


class Status(NamedTuple):
    share: float  # of the work, roughly
    iterations: int = 0
    exploitability: float | None = None  # percent of the pot


Watch = Callable[[Status], bool]  # answers whether to go on


class StoppedError(Exception):
    """The watcher said to stop."""


class SolvedNode(NamedTuple):
    """Values are chips: the share of the pot, net of the bets from here on."""

    mix: RangeMix
    action_values: Floats  # [action, holding], of the player to act
    waiting_values: Floats  # [holding], of the other player
    comparison: SizeComparison | None = None  # where sizes were chosen

    def values(self, actor: int) -> list[Floats]:
        """[holding], by seat."""
        values = [(self.mix.probabilities * self.action_values).sum(axis=0), self.waiting_values]
        return values[::-1] if actor else values


class StudySolution(NamedTuple):
    nodes: dict[Line, SolvedNode]
    iterations: int
    exploitability: float
    oop_value: float
    ip_value: float
    groups: int = 0  # in which an exact solve held each river's holdings; 0 for none

    def unlocked(self, spot: Spot, line: Line, _cards: Cards = ()) -> Unlocked:
        ranges = reach_after(spot.start, spot.live_ranges, line, lambda at: self.nodes[at].mix)
        return Unlocked(self.nodes[line].mix, self.nodes[line].action_values, ranges)


def first_street(spot: Spot) -> Tree:
    """The spot's first street alone. Refuses one that is too large."""
    street, decisions = spot.start.street, 0

    def counting_menu(betting: Betting, _line: Line) -> Menu | None:
        nonlocal decisions
        decisions += betting.street == street
        if decisions > _limit(spot).decisions:
            raise _too_large(
                spot, f"{_limit(spot).decisions} decisions. List fewer sizes, or allow fewer bets"
            )
        return spot.menu(betting) if betting.street == street else None

    return build_tree(spot.start, counting_menu)


def check_trials(spot: Spot, keep: Keep) -> None:
    """Refuse to simplify a spot that is too large, before any solve."""
    check_sizing(spot, keep)
    if (trials := most_sized_nodes(spot, keep) * (most_subsets(spot, keep) + 1)) > _limit(spot).trials:
        limit = _limit(spot).trials
        raise _too_large(spot, f"{limit:,} trial solves, and it needs {trials:,}. List or keep fewer sizes")


def solve_street(
    spot: Spot, plan: Plan, unlocked: StudySolution | None = None, watch: Watch = lambda _: True
) -> StudySolution:
    """A lock that scales needs the spot's `unlocked` solution, which is found first if it is not given."""
    if not unlocked and any(edit.scale is not None for edit in spot.locks):
        unlocked = solve_street(spot._replace(locks=()), plan, None, watch)
    if plan.exact:
        solver, groups = _exact_solver(spot)
    else:
        leaves = _leaves(spot)
        menu_at = then_streets(spot.start.street, lambda betting, _line: spot.menu(betting), leaves.menus)
        solver, groups = _solver(spot, build_tree(spot.start, menu_at), leaves), 0
    scaled_from = partial(unlocked.unlocked, spot) if unlocked else None
    for lock in locked_mixes(solver, spot.locks, spot.unit, scaled_from):
        solver.lock(*lock)
    return _solution(solver, plan, watch)._replace(groups=groups)


def solve_simplified(spot: Spot, keep: Keep, accuracy: float, watch: Watch) -> StudySolution:
    def report(share: float) -> None:
        if not watch(Status(_SIZING_SHARE * share)):
            raise StoppedError

    def watch_last_solve(status: Status) -> bool:
        return watch(status._replace(share=_SIZING_SHARE + (1 - _SIZING_SHARE) * status.share))

    leaves = _leaves(spot)
    sized = list(simplify(spot, keep, leaves, Effort(accuracy, _MOST_ITERATIONS), on_solve=report))
    tree = build_tree(spot.start, simplified_menus(spot, sized, leaves.menus))
    solution = _solution(_solver(spot, tree, leaves), Plan(accuracy), watch_last_solve)
    for node in sized:
        solution.nodes[node.line] = solution.nodes[node.line]._replace(comparison=node.comparison)
    return solution


def next_spot(spot: Spot, solution: StudySolution, line: Line, card: int) -> Spot:
    """The street after a line that ends this one's betting, with the ranges that reach it."""
    betting = reduce(apply, line, spot.start)
    return spot._replace(
        board=(*spot.board, card),
        pot=pot(betting),
        stack=effective_stack(betting),
        ranges=reach_after(spot.start, spot.ranges, line, lambda at: solution.nodes[at].mix),
        menus=spot.menus[1:],
        ip_menus=spot.ip_menus[1:],
        donks=spot.donks[1:],
        aggressor=betting.previous_aggressor,
        locks=(),
    )


def _limit(spot: Spot) -> StudyLimit:
    return RIVER_LIMIT if spot.start.street == RIVER else EARLIER_LIMIT


def _too_large(spot: Spot, limit: str) -> InputError:
    return InputError(
        f"this spot is too large: the limit on the {STREET_NAMES[spot.start.street]} is {limit}"
    )


def _leaves(spot: Spot) -> Leaves:
    return replace(leaves_for(spot.board), rake=spot.rake)


def _solver(spot: Spot, tree: Tree, leaves: Leaves, memory_limit: int | None = None) -> Solver:
    symmetry = NO_SYMMETRY if spot.locks else spot.symmetry
    return Solver(tree, spot.board, spot.ranges, leaves, memory_limit=memory_limit, symmetry=symmetry)


def _exact_solver(spot: Spot) -> tuple[Solver, int]:
    tree, limit = spot.tree(), min(EXACT_MEMORY, default_memory_limit() // 2)
    try:
        return _solver(spot, tree, Leaves(rake=spot.rake), limit), 0
    except MemoryLimitError:
        grouped = Leaves(groups=EXACT_GROUPS, rake=spot.rake)
        return _solver(spot, tree, grouped, limit), EXACT_GROUPS


def _solution(solver: Solver, plan: Plan, watch: Watch) -> StudySolution:
    iterations = int(min(max(plan.budget / solver.work, _FEWEST_ITERATIONS), _MOST_ITERATIONS))

    def report(now: Progress) -> bool:
        # Exploitability falls about as the square of the iterations.
        nearness = (plan.accuracy / now.exploitability) ** 0.5 if now.exploitability else 0.0
        share = min(max(nearness, now.iterations / iterations), 1)
        return watch(Status(share, now.iterations, now.exploitability))

    if not solver.solve(iterations, plan.accuracy, report).finished:
        raise StoppedError
    nodes = {
        node.line: SolvedNode(
            solver.mix(node.line),
            solver.action_values(node.line),
            solver.holding_values(1 - node.betting.actor, node.line),
        )
        for node in solver.tree.decisions(solver.tree.start.street)
    }
    return StudySolution(nodes, solver.iterations, solver.exploitability(), solver.value(0), solver.value(1))
