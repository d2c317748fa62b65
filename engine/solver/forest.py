"""Flatten a betting tree into one forest for each stage. The words are those of `tables`.

Later stages may see only a sample of the run-outs, so they never supply a whole value. The first stage
counts an exact check-down at each ending, and the stage below adds only what betting changes: its own
value less its own check-down. A turn below a flop counts half of each pot, and the river adds the rest.
Either way the game stays constant-sum, however the sample treats a pair of holdings.

The exception is a turn whose rivers are all dealt, holding by holding. Those supply whole values, which saves
each root an ending.

Rake only makes each ending's pot smaller, so no kernel knows of it.
"""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np

from engine.game.rake import Rake
from engine.game.rules import FOLD, NOBODY, RIVER, TURN, Betting, effective_stack, pot, to_call
from engine.game.tree import Line, Node, Tree
from engine.lanes import BATCH
from engine.solver.tables import DECISION, ENDING, Counts, Records

T = TypeVar("T")


def live_pot(betting: Betting) -> int:
    """The pot without any part of a bet that cannot be matched."""
    return pot(betting) - max(0, max(betting.bets) - effective_stack(betting))


class Root(NamedTuple):
    node: Node
    pot: float  # after the rake
    less_checkdown: bool = False  # else its value is reported less half the pot
    is_whole: bool = False  # or as it is, and then nothing is counted above it


class _Path(NamedTuple):
    """A player's last row on the way to a node, and the chips that its action put in."""

    row: int
    cost: int


class ForestPosition(NamedTuple):
    """Where a decision is in its forest."""

    decision: int
    first: int  # its first sequence
    paths: tuple[_Path, _Path]  # by seat


class _Ending(NamedTuple):
    owners: tuple[int, int]  # by seat: the row whose value it holds
    terms: tuple[tuple[float, ...], tuple[float, ...]]  # by seat: an ENDING over that seat's reach
    onward: Root


@dataclass
class Forest:
    street: int
    root_rows: int
    places: dict[Line, ForestPosition] = field(default_factory=dict)
    sequences: list[int] = field(default_factory=lambda: [0, 0])
    decisions: list[Records] = field(default_factory=list)  # by seat, like the next two
    endings: list[Records] = field(default_factory=list)
    row_endings: list[Counts] = field(default_factory=list)
    onward: list[Root] = field(default_factory=list)  # by ending


def flatten(tree: Tree, rake: Rake, has_every_river: bool) -> list[Forest]:
    """The first street, then each later street that is bet, and the river if the turn was."""
    unit, street = live_pot(tree.start), tree.start.street
    root, whole_below = Root(tree.root, unit - rake.taken(unit)), has_every_river and street == TURN
    first = _ForestBuilder(street, [root], unit, rake, is_first=True, whole_below=whole_below).build()
    roots = [root._replace(less_checkdown=True) for root in first.onward if root.node.actions]
    forests = [first]
    if roots:
        street = min(root.node.betting.street for root in roots)
        forests.append(_ForestBuilder(street, roots, unit, rake).build())
        if forests[-1].street < RIVER:
            forests.append(_ForestBuilder(RIVER, forests[-1].onward, unit, rake).build())
    return forests


def whole_batches(count: int) -> int:
    return -(-count // BATCH) * BATCH


class _ForestBuilder:
    def __init__(
        self,
        street: int,
        roots: list[Root],
        unit: int,
        rake: Rake,
        is_first: bool = False,
        whole_below: bool = False,
    ) -> None:
        self.forest = Forest(street, whole_batches(len(roots)))
        self.roots, self.unit, self.rake = roots, unit, rake
        self.is_first, self.whole_below = is_first, whole_below
        self.decisions: tuple[list[tuple[int, int, int]], ...] = ([], [])
        self.endings: list[_Ending] = []

    def build(self) -> Forest:
        for row, root in enumerate(self.roots):
            is_bet = bool(root.node.actions) and root.node.betting.street == self.forest.street
            if not root.is_whole:
                self._add_root(row, root, is_bet)
            waiting = [(root.node, (_Path(row, 0), _Path(row, 0)))] if is_bet else []
            while waiting:
                waiting += self._add_decision(*waiting.pop())
        # The endings that have betting after them come first, as the roots of the next stage.
        order = sorted(
            range(len(self.endings)), key=lambda index: not self.endings[index].onward.node.actions
        )
        self.forest.onward = [self.endings[index].onward for index in order]
        for seat in range(2):
            self._write_tables(seat, order)
        return self.forest

    def _add_root(self, row: int, root: Root, is_bet: bool) -> None:
        """A root has an ending of its own: its check-down if it is not bet, less what was counted above."""
        checkdowns = int(not is_bet) - int(root.less_checkdown and is_bet)
        half = root.pot / 2 / self.unit
        on_call, onward = self._call_terms(half * checkdowns, checkdowns)
        if not self.is_first and not (root.less_checkdown and is_bet):
            on_call -= half
        after = root if not is_bet else Root(Node(root.node.betting, (), (), []), root.pot)
        terms = (0, 0, row, 0, 0, on_call, onward)
        self.endings.append(_Ending((row, row), (terms, terms), after))

    def _call_terms(self, half_pot: float, weight: int) -> tuple[float, float]:
        return (0, half_pot) if self.forest.street == RIVER else (half_pot, weight)

    def _add_decision(self, node: Node, paths: tuple[_Path, _Path]) -> list[tuple[Node, tuple[_Path, _Path]]]:
        """Give a decision its sequences and its ending, and return the street's decisions that follow it."""
        betting, forest = node.betting, self.forest
        seat, other = betting.actor, paths[1 - betting.actor]
        first = forest.sequences[seat]
        forest.sequences[seat] += len(node.actions)
        forest.places[node.line] = ForestPosition(len(self.decisions[seat]), first, paths)
        self.decisions[seat].append((paths[seat].row, first, len(node.actions)))

        following, before = [], live_pot(betting)
        for row, (action, child) in enumerate(
            zip(node.actions, node.children, strict=True), forest.root_rows + first
        ):
            if action == FOLD:
                continue
            own = _Path(row, live_pot(child.betting) - before)
            if child.betting.actor != NOBODY and child.betting.street == forest.street:
                following.append((child, _by_seat(seat, own, other)))
                continue
            called = before + own.cost - self.rake.taken(before + own.cost)
            onward = Root(child, called, is_whole=self.whole_below and bool(child.actions))
            call = self._call_terms(0 if onward.is_whole else called / 2 / self.unit, 1)
            uncontested = before - self.rake.taken(before - to_call(betting))
            on_fold = uncontested / self.unit if node.actions[0] == FOLD else 0
            over_own = (row - (on_fold > 0), paths[seat].row, row, on_fold, -other.cost / self.unit, *call)
            over_other = (0, other.row, other.row, 0, -own.cost / self.unit, *call)
            owners, terms = _by_seat(seat, row, other.row), _by_seat(seat, over_own, over_other)
            self.endings.append(_Ending(owners, terms, onward))
        return following

    def _write_tables(self, seat: int, order: list[int]) -> None:
        forest, spare = self.forest, whole_batches(len(self.endings))
        endings = np.zeros(spare, ENDING)
        endings[: len(self.endings)] = [self.endings[index].terms[seat] for index in order]
        row_endings = np.full(forest.root_rows + forest.sequences[seat], spare, np.uint32)
        whole = np.flatnonzero([root.is_whole for root in self.roots])
        row_endings[whole] = spare + 1 + whole  # only a place to add up their values
        # In the order of building: at a root that faces a bet, the call replaces the root's own empty ending.
        for ending, position in zip(self.endings, np.argsort(order), strict=True):
            row_endings[ending.owners[seat]] = position
        decisions = [
            (row, row_endings[row], first, actions, 0) for row, first, actions in self.decisions[seat]
        ]
        forest.decisions.append(np.array(decisions, DECISION))
        forest.endings.append(endings)
        forest.row_endings.append(row_endings)


def _by_seat(seat: int, own: T, other: T) -> tuple[T, T]:
    return (other, own) if seat else (own, other)
