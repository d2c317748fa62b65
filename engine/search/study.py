"""One street solved for a person to read: with every candidate size, and simplified to a few at each node."""

from collections.abc import Callable, Sequence
from math import comb
from typing import NamedTuple

from engine.arrays import Floats
from engine.errors import InputError
from engine.game.mix import RangeMix
from engine.game.rules import RIVER, STREET_NAMES, Betting
from engine.game.tree import Line, Menu, build_tree
from engine.search.later_betting import leaves_for
from engine.solver.sizing import (
    Keep,
    SizedNode,
    candidate_menu,
    check_sizing,
    most_sized_nodes,
    simplified_menus,
    simplify,
)
from engine.solver.solver import Solver
from engine.solver.spot import Spot
from engine.solver.subsets import Effort, SizeComparison


class StudyLimit(NamedTuple):
    decisions: int  # on the street, with every candidate
    trials: int  # small solves, to choose the sizes


RIVER_LIMIT, EARLIER_LIMIT = StudyLimit(600, 1000), StudyLimit(200, 80)

_MOST_ITERATIONS = 1000
_SIZING_SHARE = 0.9  # of the work of simplifying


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


class StudySolution(NamedTuple):
    nodes: dict[Line, SolvedNode]
    iterations: int
    exploitability: float
    oop_value: float


def check_size(spot: Spot, keep: Keep) -> None:
    """Refuse a spot that is too large, before any solve."""
    check_sizing(spot, keep)
    menu, street = candidate_menu(spot), spot.start.street
    limit = RIVER_LIMIT if street == RIVER else EARLIER_LIMIT
    too_large = f"this spot is too large: the limit on the {STREET_NAMES[street]} is"
    decisions = 0

    def counting_menu(betting: Betting, _line: Line) -> Menu | None:
        nonlocal decisions
        decisions += betting.street == street
        if decisions > limit.decisions:
            raise InputError(
                f"{too_large} {limit.decisions} decisions. List fewer sizes, or allow fewer bets"
            )
        return menu if betting.street == street else None

    build_tree(spot.start, counting_menu)
    subsets = max(comb(len(menu.bets), keep.bets), comb(len(menu.raises), keep.raises))
    if (trials := most_sized_nodes(spot, keep) * (subsets + 1)) > limit.trials:
        raise InputError(
            f"{too_large} {limit.trials:,} trial solves, and it needs {trials:,}. List or keep fewer sizes"
        )


def solve_full(spot: Spot, accuracy: float, watch: Watch) -> StudySolution:
    return _solve(spot, [], accuracy, watch)


def solve_simplified(spot: Spot, keep: Keep, accuracy: float, watch: Watch) -> StudySolution:
    def report(share: float) -> None:
        if not watch(Status(_SIZING_SHARE * share)):
            raise StoppedError

    def watch_last_solve(status: Status) -> bool:
        return watch(status._replace(share=_SIZING_SHARE + (1 - _SIZING_SHARE) * status.share))

    effort = Effort(accuracy, _MOST_ITERATIONS)
    sized = list(simplify(spot, keep, leaves_for(spot.board), effort, on_solve=report))
    return _solve(spot, sized, accuracy, watch_last_solve)


def _solve(spot: Spot, sized: Sequence[SizedNode], accuracy: float, watch: Watch) -> StudySolution:
    leaves = leaves_for(spot.board)
    tree = build_tree(spot.start, simplified_menus(spot, sized, leaves.menus))
    solver = Solver(tree, spot.board, spot.ranges, leaves)

    def status(iterations: int, exploitability: float | None) -> Status:
        # Exploitability falls about as the square of the iterations.
        nearness = (accuracy / exploitability) ** 0.5 if exploitability else 0.0
        return Status(min(max(nearness, iterations / _MOST_ITERATIONS), 1), iterations, exploitability)

    progress = solver.solve(
        _MOST_ITERATIONS, accuracy, lambda now: watch(status(now.iterations, now.exploitability))
    )
    if not progress.finished:
        raise StoppedError
    comparisons = {node.line: node.comparison for node in sized}
    nodes = {
        node.line: SolvedNode(
            solver.mix(node.line),
            solver.action_values(node.line),
            solver.holding_values(1 - node.betting.actor, node.line),
            comparisons.get(node.line),
        )
        for node in tree.decisions(spot.start.street)
    }
    return StudySolution(nodes, progress.iterations, solver.exploitability(), solver.value(0))
