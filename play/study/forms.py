"""A spot as the study page takes it. Amounts are big blinds, and sizes are percent of the pot."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, get_args

from django import forms

from engine.arrays import Floats
from engine.bot.request import DEEPEST, parse_line, split_line
from engine.cards.deck import mask_of, parse_cards
from engine.cards.holdings import any_two
from engine.cards.range_text import MAX_RANGE_LENGTH, parse_range
from engine.errors import InputError
from engine.game.rules import (
    BIG_BLIND,
    BOARD_SIZES,
    FLOP,
    PREFLOP,
    RIVER,
    STREET_NAMES,
    is_over,
)
from engine.game.tree import ALL_IN, Menu
from engine.game.view import Public
from engine.search.preflop_menus import MenuKind
from engine.solver.runouts import Cards
from engine.solver.sizing import MAX_KEPT_BETS, MAX_KEPT_RAISES, Keep
from engine.solver.solver import playable_ranges
from engine.solver.spot import Spot

MOST_BET_SIZES, MOST_RAISE_SIZES, MOST_BETS = 8, 5, 5

_LEAST_PERCENT, _MOST_PERCENT = 5, 2000
_PERCENT = re.compile(r"(\d{1,9}(?:\.\d{0,9})?|\.\d{1,9})%?", re.ASCII)
_SEATS = {"both": (0, 1), "oop": (0,), "ip": (1,)}
_PLAIN = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


def sentence(error: Exception) -> str:
    text = str(error)
    return f"{text[0].upper()}{text[1:]}."


@contextmanager
def _as_field_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise forms.ValidationError(sentence(error)) from error


def _text(label: str, initial: str = "", length: int = 100, **options: Any) -> forms.CharField:
    widget = forms.TextInput(_PLAIN)
    return forms.CharField(label=label, initial=initial, max_length=length, widget=widget, **options)


def _amount(label: str, initial: float, least: float, most: float) -> forms.FloatField:
    return forms.FloatField(label=label, initial=initial, min_value=least, max_value=most)


def _count(label: str, initial: int, most: int) -> forms.TypedChoiceField:
    choices = [(count, count) for count in range(1, most + 1)]
    return forms.TypedChoiceField(label=label, initial=initial, choices=choices, coerce=int)


class BoardField(forms.CharField):
    def __init__(self) -> None:
        missing = {"required": "Pick three to five cards."}
        super().__init__(
            max_length=60, initial="Ks 9s 5d", widget=forms.TextInput(_PLAIN), error_messages=missing
        )

    def clean(self, value: Any) -> Cards:
        with _as_field_error():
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
        with _as_field_error():
            return parse_range(super().clean(value))


def _read_sizes(text: str, most: int) -> tuple[float, ...]:
    sizes = set()
    for entry in re.findall(r"[^\s,;]+", re.sub(r"all[ -]?in", "all-in", text.lower()).replace(" %", "%")):
        percent = _PERCENT.fullmatch(entry)
        if entry != "all-in" and not (percent and _LEAST_PERCENT <= float(percent[1]) <= _MOST_PERCENT):
            raise InputError(
                f"{entry[:20]!r} is not a size: "
                f"give {_LEAST_PERCENT} to {_MOST_PERCENT} percent of the pot, or all-in"
            )
        sizes.add(float(percent[1]) / 100 if percent else ALL_IN)
    if len(sizes) > most:
        raise InputError(f"list at most {most} sizes")
    return tuple(sorted(sizes))


class SpotForm(forms.Form):
    board = BoardField()
    pot = _amount("Pot", 5, 2, 4 * DEEPEST)
    stack = _amount("Stack behind", 97.5, 0.01, DEEPEST)
    oop_range = RangeField("Out of position")
    ip_range = RangeField("In position")
    bets = _text("Sizes to bet: percent of the pot, or all-in", "33, 75, 150")
    raises = _text("Sizes to raise", "50, 100", required=False)
    max_bets = _count("Most bets and raises", 3, MOST_BETS)
    keep_bets = _count("Keep bet sizes", 1, MAX_KEPT_BETS)
    keep_raises = _count("Keep raise sizes", 1, MAX_KEPT_RAISES)
    simplify = forms.ChoiceField(
        choices={"both": "Both players", "oop": "Out of position", "ip": "In position"}
    )
    accuracy = forms.TypedChoiceField(
        initial="0.2",
        coerce=float,
        choices={value: f"{value}% of the pot" for value in ("1", "0.5", "0.2", "0.05")},
    )

    def clean_bets(self) -> tuple[float, ...]:
        with _as_field_error():
            return _read_sizes(self.cleaned_data["bets"], MOST_BET_SIZES)

    def clean_raises(self) -> tuple[float, ...]:
        with _as_field_error():
            return _read_sizes(self.cleaned_data["raises"], MOST_RAISE_SIZES)

    def clean(self) -> None:
        values = self.cleaned_data
        live = any_two(mask_of(values.get("board", ())))
        for name in ("oop_range", "ip_range"):
            if name in values and not (values[name] * live).any():
                self.add_error(name, "This range is empty on this board.")
        if not self.errors:
            try:
                playable_ranges(values["board"], [values["oop_range"], values["ip_range"]])
            except InputError as error:
                self.add_error("ip_range", sentence(error))

    @property
    def spot(self) -> Spot:
        values = self.cleaned_data
        oop, ip = playable_ranges(values["board"], [values["oop_range"], values["ip_range"]])
        pot, stack = (round(values[name] * BIG_BLIND) for name in ("pot", "stack"))
        return Spot(
            values["board"],
            pot,
            stack,
            (oop, ip),
            (Menu(values["bets"], values["raises"], values["max_bets"], all_in=False),),
        )

    @property
    def keep(self) -> Keep:
        values = self.cleaned_data
        return Keep(values["keep_bets"], values["keep_raises"], _SEATS[values["simplify"]])


class DepthForm(forms.Form):
    depth = _amount("Starting stack", 100, 1, DEEPEST)
    ante = forms.FloatField(initial=0, min_value=0, max_value=DEEPEST, required=False)

    def clean_ante(self) -> float:
        ante: float = self.cleaned_data["ante"] or 0.0
        with _as_field_error():
            if "depth" in self.cleaned_data:
                self.start = parse_line(self.cleaned_data["depth"], ante, ())
        return ante


class ChartForm(DepthForm):
    sizes = forms.ChoiceField(choices=[(kind, kind) for kind in get_args(MenuKind)], required=False)

    @property
    def menu(self) -> MenuKind:
        kind: MenuKind = self.cleaned_data["sizes"] or "one"
        return kind


class LineForm(DepthForm):
    """A hand's actions up to the start of the board's street, for Bluffr to give ranges to."""

    board = BoardField()
    line = _text("Actions before this street", "raise 2.5, call", 1000)

    def clean(self) -> None:
        if not self.errors:
            try:
                self.public = self._read_line()
            except InputError as error:
                self.add_error("line", sentence(error))

    def _read_line(self) -> Public:
        values = self.cleaned_data
        public, board = (
            parse_line(values["depth"], values["ante"], split_line(values["line"])),
            values["board"],
        )
        betting = public.betting
        if is_over(betting):
            raise InputError("the betting is over after these actions, so there is nothing to study")
        if betting.moves or betting.street == PREFLOP or BOARD_SIZES[betting.street] != len(board):
            street = BOARD_SIZES.index(len(board))
            example = "raise 2.5, call" + ", check, check" * (street - FLOP)
            raise InputError(f"the actions must end just before the {STREET_NAMES[street]}, as in: {example}")
        return replace(public, board=board)
