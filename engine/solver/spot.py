"""A spot: a board, a pot, two ranges and the sizes on offer, as a user writes them in a JSON file."""

import json
import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.cards.deck import parse_cards
from engine.cards.range_text import parse_range
from engine.cautions import Warn, ignore
from engine.errors import InputError
from engine.game.mix import Ranges
from engine.game.rake import MAX_RAKE, NO_RAKE, Rake
from engine.game.rules import (
    BIG_BLIND,
    BIG_BLIND_SEAT,
    BOARD_SIZES,
    BUTTON,
    FLOP,
    NOBODY,
    RIVER,
    STREET_NAMES,
    Betting,
    start_street,
)
from engine.game.size_text import MAX_POT_FRACTION, check_bets, parse_size, size_name
from engine.game.sizes import ALL_IN, Size
from engine.game.tree import MAX_NODES, Menu, Tree, TreeTooLargeError, build_tree
from engine.solver.fields import Fields, as_number, as_text, naming
from engine.solver.locks import NodeEdit, parse_locks
from engine.solver.memory import format_bytes
from engine.solver.runouts import Cards, all_runouts
from engine.solver.solver import playable_ranges
from engine.solver.symmetry import Symmetry, find_symmetry
from engine.text import read_text

MAX_FILE_BYTES = 1_000_000
MAX_CHIPS = 10**12
MAX_SIZES = 20  # on one list
MAX_BETS = 100
PLAYERS = ("oop", "ip")  # by seat

_LIKELY_PERCENT = 10  # a size of this many pots was probably meant as a percentage
# What word processors and web pages put in place of quotes and spaces, and the end-of-file mark of DOS.
_TYPOGRAPHY = str.maketrans("“”„\u00a0\u202f\u3000", '"""   ', "\u200b\x1a")
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")

Sizes = tuple[Size, ...]


class Spot(NamedTuple):
    """Amounts are chips. Tuples by street begin with this one."""

    board: Cards
    pot: int
    stack: int  # what each player has behind
    ranges: Ranges  # as written, with any holdings that the board blocks
    menus: tuple[Menu, ...]  # by street
    ip_menus: tuple[Menu, ...] = ()  # by street, when that player has sizes of their own
    donks: tuple[
        Sizes | None, ...
    ] = ()  # by street: leads into whoever bet last, where they differ from bets
    aggressor: int = NOBODY  # who bet or raised last on the street before
    rake: Rake = NO_RAKE
    locks: tuple[NodeEdit, ...] = ()
    unit: int = 1  # the chips in one of the amounts that the user writes and reads

    @property
    def start(self) -> Betting:
        # A pot of less than two big blinds is counted in some other unit, whose smallest bet is one.
        smallest_bet = BIG_BLIND if self.pot >= 2 * BIG_BLIND else 1
        street = BOARD_SIZES.index(len(self.board))
        return start_street(street, self.pot, self.stack, self.aggressor, smallest_bet)

    @property
    def symmetry(self) -> Symmetry:
        """Of the spot without its locks."""
        return find_symmetry(self.board, *self.live_ranges)

    @property
    def live_ranges(self) -> Ranges:
        oop, ip = playable_ranges(self.board, self.ranges)
        return oop, ip

    def menu(self, betting: Betting) -> Menu:
        later = betting.street - BOARD_SIZES.index(len(self.board))
        if betting.actor == BUTTON:
            return (self.ip_menus or self.menus)[later]
        donks = self.donks[later] if is_donk(betting) and later < len(self.donks) else None
        return self.menus[later] if donks is None else replace(self.menus[later], bets=donks)

    def tree(self) -> Tree:
        streets = range(self.start.street, self.start.street + len(self.menus))
        try:
            return build_tree(self.start, lambda at, _line: self.menu(at) if at.street in streets else None)
        except TreeTooLargeError as error:
            # A node costs two floats for each holding on each board, and most nodes are on the river.
            holdings = int(min(map(np.count_nonzero, self.live_ranges)))
            floats = 2 * holdings * len(all_runouts(self.board, ordered=True))
            raise InputError(
                f"{error} (that many need about {format_bytes(4 * floats * MAX_NODES)} of memory)"
            ) from None


def is_donk(betting: Betting) -> bool:
    """Whether a bet now would lead into the player who bet last on the street before."""
    return not betting.moves and betting.previous_aggressor == BUTTON


def read_spot(path: Path, warn: Warn = ignore) -> Spot:
    def note_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                warn(f"the key {key[:40]!r} appears {count} times, and only the last counts")
        return dict(pairs)

    written, fault = read_text(path, MAX_FILE_BYTES), None
    for text in (written, _TRAILING_COMMA.sub(" ", written.translate(_TYPOGRAPHY))):
        try:
            fields = json.loads(text, object_pairs_hook=note_repeats, strict=False)
        except (ValueError, RecursionError) as error:
            fault = error
        else:
            return parse_spot(fields, warn)
    raise InputError(f"{path} is not valid JSON: {fault}")


def parse_spot(values: object, warn: Warn = ignore) -> Spot:
    fields = Fields(values, warn)
    board = fields.required("board", _board)
    oop, ip = (fields.required(f"{name}_range", _range_reader(f"{name}_range", warn)) for name in PLAYERS)
    playable_ranges(board, (oop, ip))

    streets = STREET_NAMES[BOARD_SIZES.index(len(board)) :]
    shared = _read_size_keys(fields, streets, donks=True)
    by_seat = [_own_size_keys(fields, name, streets) for name in PLAYERS]
    if not all("bets" in shared | own for own in by_seat):
        fields.required("bets", parse_sizes)
    menus, ip_menus = (_menus(shared, own, streets) for own in by_seat)
    donks = _by_street("donk_bets", shared, by_seat[BIG_BLIND_SEAT], streets)

    pot, stack = (fields.required(key, _amount) for key in ("pot", "stack"))
    unit = fields.optional("unit", _unit, BIG_BLIND if pot % 1 or stack % 1 else 1)
    fraction, cap = fields.optional("rake", _rake, 0.0), fields.optional("rake_cap", _cap, math.inf)
    if (cap < math.inf and not fraction) or (fraction and not cap):
        warn("no rake is taken: it needs a rake above 0, and either no rake_cap or one above 0")
    spot = Spot(
        board,
        _chips("pot", pot, unit),
        _chips("stack", stack, unit),
        (oop, ip),
        menus,
        ip_menus,
        tuple(donks),
        fields.optional("aggressor", _seat, NOBODY),
        Rake(fraction, cap * unit),
        fields.optional("locks", lambda entries: parse_locks(entries, warn), ()),
        unit,
    )
    fields.warn_of_unread()
    return spot


def parse_sizes(entries: object, warn: Warn = ignore) -> Sizes:
    """Distinct sizes from a list, or from text that has commas between them."""
    if isinstance(entries, str):
        entries = [entry for entry in entries.split(",") if entry.strip()]
    if not isinstance(entries, list | tuple) or len(entries) > MAX_SIZES:
        raise InputError(f"expected a list of at most {MAX_SIZES} sizes")
    sizes = [
        entry
        if isinstance(entry, int | float) and 0 < as_number(entry) <= MAX_POT_FRACTION
        else parse_size(str(entry))
        for entry in entries
    ]
    for entry, size in zip(entries, sizes, strict=True):
        if isinstance(size, int | float) and _LIKELY_PERCENT <= size < ALL_IN and "%" not in str(entry):
            warn(f'{size:g} means {size:g} times the pot: for a percentage, write "{size:g}%"')
    for size, count in Counter(sizes).items():
        if count > 1:
            warn(f"{size_name(size)} is listed {count} times, and they merge")
    return tuple(dict.fromkeys(sizes))


def _own_size_keys(fields: Fields, name: str, streets: tuple[str, ...]) -> dict[str, Any]:
    def read(values: object) -> dict[str, Any]:
        own = Fields(values, fields.warn, f"{name}: ")
        keys = _read_size_keys(own, streets, donks=name == PLAYERS[BIG_BLIND_SEAT])
        own.warn_of_unread()
        return keys

    return fields.optional(name, read, {})


def _read_size_keys(fields: Fields, streets: tuple[str, ...], donks: bool) -> dict[str, Any]:
    """Those that are given."""

    def reader(key: str) -> Callable[[object], Sizes]:
        def read(entries: object) -> Sizes:
            sizes = parse_sizes(entries, lambda text: fields.warn(f"{key}: {text}"))
            return sizes if key.endswith("raises") else check_bets(sizes)

        return read

    kinds = ("bets", "raises", *["donk_bets"] * donks)
    keys = [*kinds, *(f"{street}_{kind}" for street in streets[1:] for kind in kinds)]
    found: dict[str, Any] = {key: fields.optional(key, reader(key), None) for key in keys}
    found["max_bets"] = fields.optional("max_bets", _max_bets, None)
    found["all_in"] = fields.optional("all_in", _switch, None)
    return {key: value for key, value in found.items() if value is not None}


def _by_street(
    kind: str, shared: dict[str, Any], own: dict[str, Any], streets: tuple[str, ...]
) -> list[Sizes | None]:
    """A street takes the player's own sizes for it, or else both players', or else the street before's."""
    given = shared | own
    sizes: list[Sizes | None] = [given.get(kind)]
    for street in streets[1:]:
        sizes.append(given.get(f"{street}_{kind}", sizes[-1]))
    return sizes


def _menus(shared: dict[str, Any], own: dict[str, Any], streets: tuple[str, ...]) -> tuple[Menu, ...]:
    given = shared | own
    limits = given.get("max_bets", Menu.max_bets), given.get("all_in", True)
    bets, raises = (_by_street(kind, shared, own, streets) for kind in ("bets", "raises"))
    return tuple(Menu(first or (), again or (), *limits) for first, again in zip(bets, raises, strict=True))


def _range_reader(key: str, warn: Warn) -> Callable[[object], Floats]:
    return lambda value: parse_range(as_text(value), lambda text: warn(f"{key}: {text}"))


def _board(value: object) -> Cards:
    board = parse_cards(as_text(value))
    if not BOARD_SIZES[FLOP] <= len(board) <= BOARD_SIZES[RIVER]:
        raise InputError(f"expected three to five cards, not {len(board)}")
    return board


def _amount(value: object) -> float:
    if not 0 < (amount := as_number(value)) <= MAX_CHIPS:
        raise InputError(f"expected a whole number of chips up to {MAX_CHIPS:,}, or big blinds such as 5.5")
    return amount


def _chips(key: str, amount: float, unit: int) -> int:
    with naming(key):
        if not 1 <= round(amount * unit) <= MAX_CHIPS or (unit == 1 and amount % 1):
            raise InputError(f"expected whole chips up to {MAX_CHIPS:,}, at {BIG_BLIND} to the big blind")
    return round(amount * unit)


def _unit(value: object) -> int:
    if value not in ("chips", "bb"):
        raise InputError('expected "chips" or "bb"')
    return BIG_BLIND if value == "bb" else 1


def _seat(value: object) -> int:
    if (name := as_text(value).lower()) not in PLAYERS:
        raise InputError('expected "oop" or "ip"')
    return PLAYERS.index(name)


def _rake(value: object) -> float:
    if not 0 <= (fraction := as_number(value)) <= MAX_RAKE:
        raise InputError(f'expected a fraction of the pot from 0 to {MAX_RAKE}, such as 0.05 or "5%"')
    return fraction


def _cap(value: object) -> float:
    if not 0 <= (cap := as_number(value)) <= MAX_CHIPS:
        raise InputError("expected an amount of 0 or more, in the unit of the pot")
    return cap


def _max_bets(value: object) -> int:
    if not 0 <= (count := as_number(value)) <= MAX_BETS or count % 1:
        raise InputError(f"expected a whole number from 0 to {MAX_BETS}")
    return int(count)


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise InputError("expected true or false")
    return value
