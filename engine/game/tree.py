"""Betting trees. A tree knows nothing of cards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.errors import InputError
from engine.game.rules import (
    CALL,
    FOLD,
    Betting,
    apply,
    can_raise,
    effective_stack,
    is_over,
    to_call,
)
from engine.game.sizes import ALL_IN as ALL_IN
from engine.game.sizes import Size, sized_action
from engine.game.words import why_illegal

MAX_NODES = 200_000

Line = tuple[int, ...]  # the actions since the root, across streets


class TreeTooLargeError(InputError):
    """The tree passed MAX_NODES while it was being built."""


@dataclass(frozen=True)
class Menu:
    """The sizes on offer. `max_bets` counts a street's bets, raises and all-ins."""

    bets: tuple[Size, ...] = ()
    raises: tuple[Size, ...] = ()
    max_bets: int = 4
    all_in: bool = True

    def sizes(self, betting: Betting) -> tuple[Size, ...]:
        if not can_raise(betting) or betting.raises >= self.max_bets:
            return ()
        return (*(self.raises if to_call(betting) else self.bets), *[ALL_IN] * self.all_in)

    def actions(self, betting: Betting) -> tuple[int, ...]:
        """The legal actions in ascending order. Sizes that come to the same chips merge."""
        passive = (FOLD, CALL) if to_call(betting) else (CALL,)
        return (*passive, *sorted({sized_action(betting, size) for size in self.sizes(betting)}))


class Choices(NamedTuple):
    """A menu for one node, in chips."""

    listed: tuple[int, ...]

    def actions(self, _betting: Betting) -> tuple[int, ...]:
        return self.listed


MenuRule = Callable[[Betting, Line], Menu | Choices | None]


class Node(NamedTuple):
    """A decision, or the end of the betting when it has no actions."""

    betting: Betting
    line: Line
    actions: tuple[int, ...]
    children: list["Node"]


@dataclass(frozen=True, eq=False)
class Tree:
    start: Betting
    root: Node

    def node(self, line: Sequence[int] = ()) -> Node:
        node = self.root
        for action in line:
            if action not in node.actions:
                raise InputError(f"the tree has no action {action} after {list(node.line)}")
            node = node.children[node.actions.index(action)]
        return node

    def decisions(self, street: int | None = None) -> list[Node]:
        """The decisions of one street or of all, parents first."""
        nodes = [self.root]
        for node in nodes:
            nodes += node.children
        return [node for node in nodes if node.actions and street in (None, node.betting.street)]


def build_tree(start: Betting, menus: Sequence[Menu | None] | MenuRule, line: Sequence[int] = ()) -> Tree:
    """Every way to play on from `start`.

    `menus` has a menu for each street from this one on, or is a function that gives one for each node.
    A street without a menu is checked through and has no nodes. The actions of `line` go in to the chip,
    whether or not the menus offer them.

    >>> from engine.game.rules import RIVER, start_street
    >>> build_tree(start_street(RIVER, pot=600, stack=900), [Menu(bets=(0.5,))], line=[123]).root.actions
    (0, 123, 300, 900)
    """
    menu_at = menus if callable(menus) else _by_street(start.street, menus)
    played = tuple(line)
    root = _make_node(start, (), menu_at, played)
    nodes = [root]
    for node in nodes:
        for action in node.actions:
            child = _make_node(apply(node.betting, action), (*node.line, action), menu_at, played)
            node.children.append(child)
        nodes += node.children
        if len(nodes) > MAX_NODES:
            raise TreeTooLargeError(f"the tree has more than {MAX_NODES:,} nodes: use fewer sizes or raises")
    return Tree(start, root)


def then_streets(street: int, rule: MenuRule, later: Sequence[Menu | None]) -> MenuRule:
    """A rule for the nodes of one street, and a plain menu for each street after it."""
    after = _by_street(street + 1, later)
    return lambda betting, line: (rule if betting.street == street else after)(betting, line)


def _by_street(first_street: int, menus: Sequence[Menu | None]) -> MenuRule:
    by_street = dict(enumerate(menus, first_street))
    return lambda betting, _line: by_street.get(betting.street)


def _make_node(betting: Betting, line: Line, menu_at: MenuRule, played: Line) -> Node:
    while not is_over(betting):
        if menu := menu_at(betting, line):
            actions = menu.actions(betting)
            if len(line) < len(played) and played[: len(line)] == line:
                actions = _with_action(betting, actions, played[len(line)])
            return Node(betting, line, actions, [])
        if betting.moves:
            raise ValueError("only a whole street can go without a menu")
        betting = apply(apply(betting, CALL), CALL)
    return Node(betting, line, (), [])


def _with_action(betting: Betting, actions: tuple[int, ...], extra: int) -> tuple[int, ...]:
    if fault := why_illegal(betting, extra):
        raise InputError(fault)
    if extra >= effective_stack(betting):  # all the ways to put a player all-in are one action
        actions = tuple(action for action in actions if action < effective_stack(betting))
    return tuple(sorted({*actions, extra}))
