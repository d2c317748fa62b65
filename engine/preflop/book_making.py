"""Making the preflop book: Bluffr's solved mixes at a grid of depths, against a ladder of sizes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.arrays import Bytes
from engine.blueprint.book import CALLS, FOLDS, LIMP, MOST_OF_THE_STACK, RAISES, SHOVE, SHOVES, Book
from engine.blueprint.file import load_blueprint
from engine.blueprint.shares import to_bytes
from engine.bot.belief import Belief, Viewpoint, advance, advise, begin
from engine.cards.holdings import COMBINATIONS, STARTING_HAND_COUNT, by_starting_hand
from engine.game.mix import RangeMix
from engine.game.preflop_sizes import usual_raise
from engine.game.rules import (
    BIG_BLIND,
    CALL,
    FOLD,
    PREFLOP,
    Betting,
    all_in_to,
    can_raise,
    effective_stack,
    is_over,
    min_raise_to,
)
from engine.game.view import Public
from engine.jobs.executor import Executor, run_jobs
from engine.search.cache import Cache
from engine.search.resolve import Solves
from engine.solver.leaves import Leaves

# Big blinds. Closer together where the strategy changes fastest.
DEPTHS = (
    1,
    1.5,
    2,
    2.5,
    *range(3, 14),
    15,
    17,
    20,
    22,
    25,
    29,
    33,
    40,
    50,
    60,
    75,
    100,
    130,
    165,
    200,
    300,
    500,
    1000,
)
# Multiples of the last bet, for the opponent's first raise and for their later ones.
_FIRST_RAISES, _LATER_RAISES = (2, 2.5, 3, 3.5, 4, 5, 7, 10, 15, 25, 50, 100, 250), (2.3, 3, 5, 12)


class BookNode(NamedTuple):
    multiple: float
    mix: Bytes | None  # where Bluffr is to act
    children: list["BookNode"]


def solve_trees(leaves: Leaves, depths: tuple[float, ...], executor: Executor) -> Iterator[BookNode]:
    """The root for each depth and seat."""
    return run_jobs(executor, _solve_tree, ((leaves, depth, seat) for depth in depths for seat in range(2)))


def bind_book(depths: tuple[float, ...], roots: list[BookNode]) -> Book:
    nodes, first_children = list(roots), []
    for node in nodes:
        first_children.append(len(nodes))
        nodes += node.children
    is_own = np.array([node.mix is not None for node in nodes])
    return Book(
        np.array(depths, np.float32),
        np.array([*first_children, len(nodes)], np.int32),
        np.array([node.multiple for node in nodes], np.float32),
        np.where(is_own, is_own.cumsum() - 1, -1).astype(np.int32),
        np.array([node.mix for node in nodes if node.mix is not None]),
    )


def _solve_tree(leaves: Leaves, depth: float, seat: int) -> BookNode:
    start = Public((round(depth * BIG_BLIND),) * 2)
    belief = begin(Viewpoint(load_blueprint(), seat, 0, preflop_leaves=leaves), start)
    return _grow(belief, LIMP, Solves(Cache(), tolerance=np.inf))


def _grow(belief: Belief, multiple: float, solves: Solves) -> BookNode:
    betting = belief.public.betting
    if is_over(betting) or betting.street != PREFLOP:
        return BookNode(multiple, None, [])
    is_own = betting.actor == belief.viewpoint.seat
    actions = {} if betting.moves else {CALL: LIMP}
    if can_raise(betting):
        raises = _own_raises(betting) if is_own else _ladder(betting)
        actions |= {to: to / max(betting.bets) if to < all_in_to(betting) else SHOVE for to in raises}
    children = [_grow(advance(belief, action, solves), size, solves) for action, size in actions.items()]
    return BookNode(multiple, _by_slot(advise(belief, solves).mix, betting) if is_own else None, children)


def _own_raises(betting: Betting) -> list[int]:
    """An open is there even at depths where Bluffr would shove, since a request may say that it made one."""
    size = usual_raise(betting) or (0 if betting.moves else min_raise_to(betting))
    return [size] if 0 < size < all_in_to(betting) else []


def _ladder(betting: Betting) -> list[int]:
    multiples = _FIRST_RAISES if betting.raises < 2 else _LATER_RAISES
    sizes = {round(multiple * max(betting.bets)) for multiple in multiples} | {usual_raise(betting)}
    least, most = min_raise_to(betting), MOST_OF_THE_STACK * effective_stack(betting)
    return sorted({least, *(size for size in sizes if least < size <= most), all_in_to(betting)})


def _by_slot(mix: RangeMix, betting: Betting) -> Bytes:
    shares = np.zeros((SHOVES + 1, STARTING_HAND_COUNT))
    for action, chances in zip(*mix, strict=True):
        slot = {FOLD: FOLDS, CALL: CALLS}.get(action, RAISES if action < all_in_to(betting) else SHOVES)
        shares[slot] += by_starting_hand(chances) / COMBINATIONS
    return np.ascontiguousarray(to_bytes(shares.T).T)
