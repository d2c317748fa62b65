"""Actions and lines of a tree in words, such as `check, bet 33%, all-in`."""

import re
from collections.abc import Sequence
from contextlib import suppress

from engine.errors import InputError
from engine.game.options import SizeWording, in_chips, option_name
from engine.game.rules import CALL, Betting, apply
from engine.game.size_text import parse_size
from engine.game.sizes import sized_action
from engine.game.tree import Line, Node, Tree
from engine.game.words import action_word, format_big_blinds

_AMOUNT = re.compile(r"(\d{1,15}(?:\.\d{0,9})?|\.\d{1,9})(?: ?bb)?", re.ASCII)
_VERB = re.compile(r"(?:(bet|raise)(?: to)?(?: |$))?(.*)", re.DOTALL)


def in_unit(unit: int) -> SizeWording:
    """Amounts in a unit of so many chips."""
    return in_chips if unit == 1 else lambda _betting, action: format_big_blinds(action, unit)


def name_line(betting: Betting, line: Line, unit: int = 1) -> list[str]:
    names = []
    for action in line:
        names.append(option_name(betting, action, in_unit(unit)))
        betting = apply(betting, action)
    return names


def split_words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;/]", text))))


def find_node(tree: Tree, words: Sequence[str], unit: int = 1) -> Node:
    node = tree.root
    for word in words:
        action = find_action(node.betting, node.actions, word, unit)
        node = node.children[node.actions.index(action)]
    return node


def find_action(betting: Betting, actions: tuple[int, ...], word: str, unit: int = 1) -> int:
    """By its name, amount or size. A bare `bet` will do where there is one size, all-in aside."""
    words = " ".join(word.lower().split())
    named = [action for action in actions if action_word(betting, action) == words]
    if 1 <= len(named) <= 2 and (len(named) == 1 or named[1] == sized_action(betting, parse_size("a"))):
        return named[0]
    parts = _VERB.fullmatch(words)
    if parts and actions and actions[-1] > CALL:
        amount = _AMOUNT.fullmatch(parts[2])
        with suppress(InputError):
            chips = round(float(amount[1]) * unit) if amount else sized_action(betting, parse_size(parts[2]))
            if chips > CALL and chips in actions:
                return chips
    names = ", ".join(option_name(betting, action, in_unit(unit)) for action in actions)
    raise InputError(f"there is no {word[:30]!r} where the choices are: {names or 'none'}")
