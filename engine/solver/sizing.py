"""Dynamic sizing: simplify one street's strategy to a few sizes at each node, working down the tree."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from math import comb
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.errors import InputError
from engine.game.rules import Betting, apply, is_over, to_call
from engine.game.tree import Line, Menu, MenuRule, then_streets
from engine.jobs.executor import Executor
from engine.solver.equity import compatible_weight
from engine.solver.spot import Spot
from engine.solver.subsets import DEFAULT_EFFORT, Comparison, Effort, Leaves, Situation, compare_subsets

MAX_KEPT_BETS, MAX_KEPT_RAISES = 3, 2
MAX_SUBSETS = 120  # at one node: three sizes out of ten
MAX_SIZED_NODES = 400
# The share of a node's range that is the starting range, since a little-used size says little about who uses it.
STRAY_SHARE = 1e-3


class Keep(NamedTuple):
    """How many sizes stay at each node, and whose nodes are simplified."""

    bets: int = 1
    raises: int = 1
    seats: Collection[int] = (0, 1)


class SizedNode(NamedTuple):
    line: Line
    betting: Betting
    frequency: float  # how often play comes here, from 0 to 1
    comparison: Comparison


def candidate_menu(spot: Spot) -> Menu:
    """The spot's sizes as candidates: all-in is one only when it is listed."""
    return replace(spot.menus[0], all_in=False)


def check_sizing(spot: Spot, keep: Keep) -> None:
    """Refuse a job that is past the limits, before any solve."""
    menu = candidate_menu(spot)
    if not (1 <= keep.bets <= MAX_KEPT_BETS and 1 <= keep.raises <= MAX_KEPT_RAISES):
        raise InputError(f"keep 1 to {MAX_KEPT_BETS} bet sizes and 1 to {MAX_KEPT_RAISES} raise sizes")
    if not menu.sizes(spot.start):
        raise InputError(
            "there is nothing to choose: list at least one size in bets, and allow a bet in max_bets"
        )
    subsets = max(comb(len(menu.bets), keep.bets), comb(len(menu.raises), keep.raises))
    if subsets > MAX_SUBSETS:
        raise InputError(
            f"that makes {subsets:,} subsets at a node, and the limit is {MAX_SUBSETS}: list fewer sizes"
        )
    if most_sized_nodes(spot, keep) > MAX_SIZED_NODES:
        raise InputError(
            f"that makes over {MAX_SIZED_NODES} nodes to size, which is the limit: lower max_bets, or keep fewer sizes"
        )


def most_sized_nodes(spot: Spot, keep: Keep) -> int:
    """About the most nodes that `simplify` can yield: the smallest sizes make the longest lines."""
    menu = candidate_menu(spot)
    smallest = replace(
        menu, bets=tuple(sorted(menu.bets))[: keep.bets], raises=tuple(sorted(menu.raises))[: keep.raises]
    )
    count, waiting = 0, [spot.start]
    while waiting and count <= MAX_SIZED_NODES:
        betting = waiting.pop()
        if is_over(betting) or betting.street != spot.start.street:
            continue
        is_kept = betting.actor in keep.seats
        count += is_kept and bool(menu.sizes(betting))
        waiting += [apply(betting, action) for action in (smallest if is_kept else menu).actions(betting)]
    return count


def simplify(
    spot: Spot,
    keep: Keep,
    leaves: Leaves | None = None,
    effort: Effort = DEFAULT_EFFORT,
    executor: Executor | None = None,
    on_solve: Callable[[float], object] | None = None,
) -> Iterator[SizedNode]:
    """Choose the sizes at each node of the spot's first street, nearest the root first.

    A node's ranges come from a solve of the choices above it. `on_solve` gets a rough share of the work
    that is done; it may raise to cancel.
    """
    check_sizing(spot, keep)
    candidates, expected = candidate_menu(spot), most_sized_nodes(spot, keep)
    top = Situation(spot.board, spot.start, spot.ranges, candidates.max_bets, leaves)
    sized: list[SizedNode] = []

    def report(share_of_node: float) -> bool:
        if on_solve:
            on_solve(min((len(sized) + share_of_node) / expected, 1))
        return True

    for depth in range(candidates.max_bets + 1):
        solver = top.solver(_down_to(depth, simplified_menus(spot, sized), top.continuation))
        nodes = [
            node
            for node in solver.tree.decisions(spot.start.street)
            if len(node.line) == depth and candidates.sizes(node.betting)
        ]
        if not nodes:
            return
        nodes = [node for node in nodes if node.betting.actor in keep.seats]
        if nodes and depth:
            solver.solve(effort.iterations, effort.accuracy, lambda _: report(0))
        for node in nodes:
            ranges = solver.ranges(node.line)
            frequency = _deals(*ranges) / _deals(*spot.ranges)
            if depth:
                ranges = _with_strays(ranges[0], spot.ranges[0]), _with_strays(ranges[1], spot.ranges[1])
            here = top._replace(betting=node.betting, ranges=ranges)
            count = keep.raises if to_call(node.betting) else keep.bets
            comparison = compare_subsets(
                here, candidates.sizes(node.betting), count, effort, executor, report
            )
            sized.append(SizedNode(node.line, node.betting, frequency, comparison))
            yield sized[-1]


def simplified_menus(spot: Spot, sized: Iterable[SizedNode], later: Sequence[Menu | None] = ()) -> MenuRule:
    """For `build_tree`: the chosen sizes where there are any, else all the candidates, and `later` streets."""
    candidates = candidate_menu(spot)
    chosen = {
        node.line: replace(candidates, bets=node.comparison.chosen, raises=node.comparison.chosen)
        for node in sized
    }
    return then_streets(spot.start.street, lambda _betting, line: chosen.get(line, candidates), later)


def _down_to(depth: int, above: MenuRule, below: Menu) -> MenuRule:
    return lambda betting, line: above(betting, line) if len(line) < depth else below


def _deals(first: Floats, second: Floats) -> float:
    return float(np.sum(first * compatible_weight(second)))


def _with_strays(reach: Floats, start: Floats) -> Floats:
    shares = reach / max(reach.sum(dtype=np.float64), 1e-300) + STRAY_SHARE * start / start.sum(
        dtype=np.float64
    )
    return np.asarray(shares, np.float32)
