"""A spot: a board, a pot, two ranges and the sizes on offer, as a user writes them in a JSON file."""

import json
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from engine.arrays import Floats
from engine.cards.deck import parse_cards
from engine.cards.range_text import parse_range
from engine.errors import InputError
from engine.game.options import in_chips, option_name
from engine.game.rules import (
    BIG_BLIND,
    BOARD_SIZES,
    FLOP,
    RIVER,
    STREET_NAMES,
    Betting,
    apply,
    start_street,
)
from engine.game.tree import ALL_IN, MAX_NODES, Line, Menu, Tree, TreeTooLargeError, build_tree
from engine.solver.memory import format_bytes
from engine.solver.runouts import Cards, all_runouts
from engine.solver.solver import playable_ranges
from engine.text import read_text

MAX_FILE_BYTES = 1_000_000
MAX_CHIPS = 10**12
MAX_SIZES = 20  # on one list
MAX_POT_FRACTION = 1000
MAX_BETS = 100

T = TypeVar("T")


class Spot(NamedTuple):
    board: Cards
    pot: int
    stack: int  # what each player has behind
    ranges: tuple[Floats, Floats]  # out of position, in position
    menus: tuple[Menu, ...]  # for this street and each later one

    @property
    def start(self) -> Betting:
        # A pot of less than two big blinds is counted in some other unit, whose smallest bet is one.
        smallest_bet = BIG_BLIND if self.pot >= 2 * BIG_BLIND else 1
        return start_street(BOARD_SIZES.index(len(self.board)), self.pot, self.stack, big_blind=smallest_bet)

    def tree(self) -> Tree:
        try:
            return build_tree(self.start, self.menus)
        except TreeTooLargeError as error:
            # A node costs two floats for each holding on each board, and most nodes are on the river.
            holdings = int(min(map(np.count_nonzero, self.ranges)))
            floats = 2 * holdings * len(all_runouts(self.board, ordered=True))
            raise InputError(
                f"{error} (that many need about {format_bytes(4 * floats * MAX_NODES)} of memory)"
            ) from None


def read_spot(path: Path) -> Spot:
    text = read_text(path, MAX_FILE_BYTES)
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None
    return parse_spot(fields)


def parse_spot(fields: object) -> Spot:
    """Check every field. A later street without sizes of its own takes those of the street before."""
    if not isinstance(fields, Mapping):
        raise InputError("a spot must be one JSON object")
    board = _field(fields, "board", _board)
    ranges = [_field(fields, key, lambda text: parse_range(_text(text))) for key in ("oop_range", "ip_range")]
    oop, ip = playable_ranges(board, ranges)
    max_bets = _field(fields, "max_bets", lambda value: _whole(value, 0, MAX_BETS), default=Menu.max_bets)
    menus = [Menu(_field(fields, "bets", parse_sizes), _field(fields, "raises", parse_sizes, ()), max_bets)]
    for name in STREET_NAMES[BOARD_SIZES.index(len(board)) + 1 :]:
        bets = _field(fields, f"{name}_bets", parse_sizes, menus[-1].bets)
        menus.append(Menu(bets, _field(fields, f"{name}_raises", parse_sizes, menus[-1].raises), max_bets))
    pot, stack = (_field(fields, key, lambda value: _whole(value, 1, MAX_CHIPS)) for key in ("pot", "stack"))
    return Spot(board, pot, stack, (oop, ip), tuple(menus))


def parse_sizes(entries: object) -> tuple[float, ...]:
    """Distinct sizes from a list of pot fractions and "all-in"."""
    if not isinstance(entries, list | tuple) or len(entries) > MAX_SIZES:
        raise InputError(f"expected a list of at most {MAX_SIZES} sizes")
    return tuple(dict.fromkeys(map(_size, entries)))


def size_entry(size: float) -> float | str:
    """A size as a spot file has it."""
    return "all-in" if size == ALL_IN else size


def name_line(betting: Betting, line: Line) -> list[str]:
    names = []
    for action in line:
        names.append(option_name(betting, action, in_chips))
        betting = apply(betting, action)
    return names


def _field(fields: Mapping[str, Any], key: str, read: Callable[[Any], T], default: T | None = None) -> T:
    if fields.get(key) is None:
        if default is None:
            raise InputError(f"the spot has no {key}")
        return default
    try:
        return read(fields[key])
    except InputError as error:
        raise InputError(f"{key}: {error}") from None


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError("expected text in quotes")
    return value


def _board(value: object) -> Cards:
    board = parse_cards(_text(value))
    if not BOARD_SIZES[FLOP] <= len(board) <= BOARD_SIZES[RIVER]:
        raise InputError(f"expected three to five cards, not {len(board)}")
    return board


def _number(value: object) -> float:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else math.nan


def _whole(value: object, least: int, most: int) -> int:
    number = _number(value)
    if not least <= number <= most or number != int(number):
        raise InputError(f"expected a whole number from {least} to {most:,}")
    return int(number)


def _size(entry: object) -> float:
    if isinstance(entry, str) and entry.strip().lower() in ("all-in", "allin", "all in"):
        return ALL_IN
    if not 0 < _number(entry) <= MAX_POT_FRACTION:
        raise InputError(
            f'{str(entry)[:20]!r} is not a size: give a fraction of the pot such as 0.5, or "all-in"'
        )
    return _number(entry)
