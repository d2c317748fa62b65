"""Slumbot's action strings, such as `b200c/kb200f`. A bet's number is the total on that street."""

import re

from engine.errors import InputError
from engine.game.rules import (
    BIG_BLIND,
    CALL,
    FOLD,
    NOBODY,
    RIVER,
    Betting,
    apply,
    is_legal,
    is_over,
    start_hand,
    to_call,
)

STACKS = (200 * BIG_BLIND, 200 * BIG_BLIND)

_MOVE = re.compile(r"([kcf]|b[1-9][0-9]{0,8})(/*)")


def write_action(betting: Betting, action: int) -> str:
    if action == FOLD:
        return "f"
    if action == CALL:
        return "c" if to_call(betting) else "k"
    return f"b{action}"


def read_actions(text: str) -> tuple[int, ...]:
    """
    >>> read_actions("b200c/kb200f")
    (200, 0, 0, 200, -1)
    """
    betting, place = start_hand(STACKS), 0
    actions = []
    while move := _MOVE.match(text, place):
        word, slashes = move.groups()
        action = FOLD if word == "f" else int(word[1:] or CALL)
        if not is_legal(betting, action) or write_action(betting, action) != word:
            break
        before, betting = betting, apply(betting, action)
        all_in = is_over(betting) and betting.folder == NOBODY
        if len(slashes) not in (0, (RIVER if all_in else betting.street) - before.street):
            break
        actions.append(action)
        place = move.end()
    if place < len(text):
        raise InputError(f"the actions {text[:200]!r} break the rules at character {place + 1}")
    return tuple(actions)
