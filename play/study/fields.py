"""Form fields for cards, ranges, sizes and locks. Amounts are big blinds, and bare sizes are percent."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from engine.arrays import Floats
from engine.cards.deck import parse_cards
from engine.cards.range_text import MAX_RANGE_LENGTH, parse_range
from engine.errors import InputError
from engine.game.rules import BOARD_SIZES, FLOP, RIVER
from engine.game.size_text import check_bets, parse_size
from engine.game.sizes import ALL_IN, Size
from engine.solver.locks import NodeEdit, parse_locks
from engine.solver.runouts import Cards

MOST_BET_SIZES, MOST_RAISE_SIZES = 8, 5

_LEAST_SIZE, _MOST_SIZE = 0.05, 20  # pots
_LONGEST_LOCKS = 30_000  # characters
_PLAIN = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


def sentence(error: Exception | str) -> str:
    text = str(error)
    return f"{text[0].upper()}{text[1:]}."


@contextmanager
def as_field_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise forms.ValidationError(sentence(error)) from error


def plain_input(placeholder: str = "") -> forms.TextInput:
    return forms.TextInput(_PLAIN | {"placeholder": placeholder})


class BoardField(forms.CharField):
    def __init__(self) -> None:
        missing = {"required": "Pick three to five cards."}
        super().__init__(max_length=60, initial="Ks 9s 5d", widget=plain_input(), error_messages=missing)

    def clean(self, value: Any) -> Cards:
        with as_field_error():
            board = parse_cards(super().clean(value))
            if not BOARD_SIZES[FLOP] <= len(board) <= BOARD_SIZES[RIVER]:
                raise InputError(f"a board has three to five cards, not {len(board)}")
            return board


class RangeField(forms.CharField):
    def __init__(self, label: str) -> None:
        widget = forms.Textarea(_PLAIN | {"rows": 2, "placeholder": "22+, A2s+, KJo:0.5"})
        missing = {"required": "This range is empty: paint some hands, or type them."}
        super().__init__(label=label, max_length=MAX_RANGE_LENGTH, widget=widget, error_messages=missing)

    def clean(self, value: Any) -> Floats:
        with as_field_error():
            return parse_range(super().clean(value))


class SizesField(forms.CharField):
    """None when it is left blank, and no sizes for the word `none`."""

    def __init__(self, label: str, placeholder: str, raises: bool = False) -> None:
        super().__init__(label=label, max_length=100, required=False, widget=plain_input(placeholder))
        self.raises = raises

    def clean(self, value: Any) -> tuple[Size, ...] | None:
        text = re.sub(r" ([%x])", r"\1", re.sub(r"all[ -]?in", "all-in", super().clean(value).lower()))
        if text in ("", "none"):
            return () if text else None
        most = MOST_RAISE_SIZES if self.raises else MOST_BET_SIZES
        with as_field_error():
            sizes = tuple(dict.fromkeys(map(_size, re.findall(r"[^\s,;]+", text))))
            if len(sizes) > most:
                raise InputError(f"list at most {most} sizes")
            return sizes if self.raises else check_bets(sizes)


def _size(entry: str) -> Size:
    size = parse_size(entry, bare_unit=0.01)
    if isinstance(size, float) and size != ALL_IN and not _LEAST_SIZE <= size <= _MOST_SIZE:
        raise InputError(
            f"{entry[:20]!r} is not a size: give {_LEAST_SIZE:.0%} to {_MOST_SIZE:.0%} of the pot"
        )
    return size


class LocksField(forms.CharField):
    def __init__(self) -> None:
        example = '[{"line": "check", "strategy": {"bet 75%": "top pair, flush draw"}}]'
        widget = forms.Textarea(_PLAIN | {"rows": 2, "placeholder": example})
        super().__init__(
            label="Locks, as in a spot file", max_length=_LONGEST_LOCKS, required=False, widget=widget
        )

    def clean(self, value: Any) -> tuple[NodeEdit, ...]:
        try:
            entries = json.loads(super().clean(value) or "[]")
        except (ValueError, RecursionError) as error:
            raise forms.ValidationError(f"This is not valid JSON: {error}.") from None
        with as_field_error():
            doubts: list[str] = []
            locks = parse_locks(entries, doubts.append)
            if doubts:  # A page has no standard error, and a slip must not pass unsaid.
                raise InputError(doubts[0].rstrip("?"))
            return locks
