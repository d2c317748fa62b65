"""Dynamic sizing: simplify one street's strategy to a few sizes at each node, working down the tree."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from math import comb
from typing import NamedTuple

from engine.errors import InputError
from engine.game.rules import CALL, Betting, apply, is_over, to_call
from engine.game.sizes import ascending
from engine.game.tree import Line, Menu, MenuRule, then_streets
from engine.jobs.executor import Executor
from engine.solver.leaves import CHECK_DOWN, Leaves
from engine.solver.spot import Spot
from engine.solver.subsets import (
    DEFAULT_EFFORT,
    Effort,
    SizeComparison,
    SizingNode,
    compare_subsets,
)

MAX_KEPT_BETS, MAX_KEPT_RAISES = 3, 2
MAX_SUBSETS = 120  # at one node: three sizes out of ten
MAX_SIZED_NODES = 400


class Keep(NamedTuple):
    """How many sizes stay at each node, and whose nodes are simplified."""

    bets: int = 1
    raises: int = 1
    seats: Collection[int] = (0, 1)


class SizedNode(NamedTuple):
    line: Line
    betting: Betting
    frequency: float  # how often play comes here, from 0 to 1
    comparison: SizeComparison


def candidate_menu(spot: Spot, betting: Betting) -> Menu:
    """The spot's sizes as candidates: all-in is one only when it is listed."""
    return replace(spot.menu(betting), all_in=False)


def most_subsets(spot: Spot, keep: Keep) -> int:
    """At one node."""
    menus = [spot.menu(spot.start), spot.menu(apply(spot.start, CALL))]
    return max(max(comb(len(menu.bets), keep.bets), comb(len(menu.raises), keep.raises)) for menu in menus)


def check_sizing(spot: Spot, keep: Keep) -> None:
    """Refuse a job that is past the limits, before any solve."""
    if not (1 <= keep.bets <= MAX_KEPT_BETS and 1 <= keep.raises <= MAX_KEPT_RAISES):
        raise InputError(f"keep 1 to {MAX_KEPT_BETS} bet sizes and 1 to {MAX_KEPT_RAISES} raise sizes")
    if not any(_has_sizes(spot, betting) for betting in (spot.start, apply(spot.start, CALL))):
        raise InputError(
            "there is nothing to choose: list at least one size in bets, and allow a bet in max_bets"
        )
    if (subsets := most_subsets(spot, keep)) > MAX_SUBSETS:
        raise InputError(
            f"that makes {subsets:,} subsets at a node, and the limit is {MAX_SUBSETS}: list fewer sizes"
        )
    if most_sized_nodes(spot, keep) > MAX_SIZED_NODES:
        raise InputError(f"the limit is {MAX_SIZED_NODES} nodes to size: lower max_bets, or keep fewer sizes")


def most_sized_nodes(spot: Spot, keep: Keep) -> int:
    """About the most nodes that `simplify` can yield: the smallest sizes make the longest lines."""
    count, waiting = 0, [spot.start]
    while waiting and count <= MAX_SIZED_NODES:
        betting = waiting.pop()
        if not _is_open(spot, betting):
            continue
        menu = candidate_menu(spot, betting)
        if betting.actor in keep.seats and menu.sizes(betting):
            smallest = ascending(betting, menu.sizes(betting))[
                : keep.raises if to_call(betting) else keep.bets
            ]
            count, menu = count + 1, replace(menu, bets=smallest, raises=smallest)
        waiting += [apply(betting, action) for action in menu.actions(betting)]
    return count


def simplify(
    spot: Spot,
    keep: Keep,
    leaves: Leaves = CHECK_DOWN,
    effort: Effort = DEFAULT_EFFORT,
    executor: Executor | None = None,
    on_solve: Callable[[float], object] | None = None,
) -> Iterator[SizedNode]:
    """Choose the sizes at each node of the spot's first street, nearest the root first.

    Each choice takes the earlier ones as given. `on_solve` gets a rough share of the work
    that is done; it may raise to cancel.
    """
    check_sizing(spot, keep)
    expected = most_sized_nodes(spot, keep)
    max_bets = max(menu.max_bets for menu in (*spot.menus[:1], *spot.ip_menus[:1]))
    here = SizingNode(spot.board, spot.start, spot.ranges, max_bets, replace(leaves, rake=spot.rake))

    def report(share_of_node: float) -> None:
        if on_solve:
            on_solve(min((len(here.settled) + share_of_node) / expected, 1))

    nodes: list[tuple[Betting, Line]] = [(spot.start, ())]
    for betting, line in nodes:
        if not _is_open(spot, betting):
            continue
        menu = candidate_menu(spot, betting)
        if not line and not menu.sizes(betting):  # a player who may not lead must check in the trials too
            here = here._replace(settled=(((), ()),))
        elif betting.actor in keep.seats and menu.sizes(betting):
            count = keep.raises if to_call(betting) else keep.bets
            comparison = compare_subsets(
                here._replace(line=line), menu.sizes(betting), count, effort, executor, report
            )
            here, menu = (
                here._replace(settled=(*here.settled, (line, comparison.chosen))),
                here.only(comparison.chosen),
            )
            yield SizedNode(line, betting, comparison.frequency, comparison)
        nodes += [(apply(betting, action), (*line, action)) for action in menu.actions(betting)]


def simplified_menus(spot: Spot, sized: Iterable[SizedNode], later: Sequence[Menu | None] = ()) -> MenuRule:
    """For `build_tree`: the chosen sizes where there are any, else every candidate; then `later`."""
    chosen = {node.line: node.comparison.chosen for node in sized}

    def menu_at(betting: Betting, line: Line) -> Menu:
        menu = candidate_menu(spot, betting)
        return replace(menu, bets=chosen[line], raises=chosen[line]) if line in chosen else menu

    return then_streets(spot.start.street, menu_at, later)


def _is_open(spot: Spot, betting: Betting) -> bool:
    return not is_over(betting) and betting.street == spot.start.street


def _has_sizes(spot: Spot, betting: Betting) -> bool:
    return bool(candidate_menu(spot, betting).sizes(betting))
