"""A spot as the study page takes it. Amounts are big blinds."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any, get_args

from django import forms

from engine.bot.request import DEEPEST, parse_line, split_line
from engine.cards.deck import mask_of
from engine.cards.holdings import any_two
from engine.errors import InputError
from engine.game.rake import MAX_RAKE, NO_RAKE, Rake
from engine.game.rules import BIG_BLIND, BOARD_SIZES, FLOP, NOBODY, PREFLOP, RIVER, STREET_NAMES, is_over
from engine.game.tree import Menu
from engine.game.view import Public
from engine.search.preflop_menus import MenuKind
from engine.search.reports import USUAL_FLOPS
from engine.search.study import Plan, check_trials, first_street
from engine.solver.locks import edits_by_node
from engine.solver.sizing import MAX_KEPT_BETS, MAX_KEPT_RAISES, Keep
from engine.solver.solver import playable_ranges
from engine.solver.spot import PLAYERS, Spot
from play.study.fields import (
    BoardField,
    LocksField,
    RangeField,
    SizesField,
    as_field_error,
    plain_input,
    sentence,
)
from play.study.models import LONGEST_ADDRESS, LONGEST_NAME
from play.study.usual_sizes import LATER_MAX_BETS, LATER_SIZES, USUAL_DONKS, usual_bets, usual_raises

MOST_BETS = 5
FLOP_COUNTS = (USUAL_FLOPS, 50, 100)

_SEATS = {"both": (0, 1), "oop": (0,), "ip": (1,)}
_PLAYERS = {"oop": "Out of position", "ip": "In position"}


def _amount(label: str, initial: float | None, least: float, most: float, **options: Any) -> forms.FloatField:
    return forms.FloatField(label=label, initial=initial, min_value=least, max_value=most, **options)


def _count(label: str, initial: int, most: int) -> forms.TypedChoiceField:
    choices = [(count, count) for count in range(1, most + 1)]
    return forms.TypedChoiceField(label=label, initial=initial, choices=choices, coerce=int)


class RakeForm(forms.Form):
    rake = _amount("Rake, %", None, 0, 100 * MAX_RAKE, required=False)
    rake_cap = _amount("Rake cap", None, 0, DEEPEST, required=False)

    @property
    def raked(self) -> Rake:
        percent, cap = self.cleaned_data["rake"], self.cleaned_data["rake_cap"]
        return Rake(percent / 100, math.inf if cap is None else cap * BIG_BLIND) if percent else NO_RAKE


class SpotForm(RakeForm):
    board = BoardField()
    pot = _amount("Pot", 5, 2, 4 * DEEPEST)
    stack = _amount("Stack behind", 97.5, 0.01, DEEPEST)
    aggressor = forms.ChoiceField(label="Last to bet", choices={"": "Nobody"} | _PLAYERS, required=False)
    oop_range = RangeField(_PLAYERS["oop"])
    ip_range = RangeField(_PLAYERS["ip"])
    bets = SizesField("Sizes to bet", "The usual")
    raises = SizesField("Sizes to raise", "The usual", raises=True)
    ip_bets = SizesField("IP bets", "The same")
    ip_raises = SizesField("IP raises", "The same", raises=True)
    donk_bets = SizesField("OOP donk bets", "The same")
    later_bets = SizesField("Later bets, if exact", "75%")
    later_raises = SizesField("Later raises, if exact", "75%", raises=True)
    max_bets = _count("Most bets and raises", 3, MOST_BETS)
    keep_bets = _count("Keep bet sizes", 1, MAX_KEPT_BETS)
    keep_raises = _count("Keep raise sizes", 1, MAX_KEPT_RAISES)
    simplify = forms.ChoiceField(choices={"none": "When asked", "both": "Both players"} | _PLAYERS)
    accuracy = forms.TypedChoiceField(
        initial="0.2",
        coerce=float,
        choices={value: f"{value}% of the pot" for value in ("1", "0.5", "0.2", "0.05")},
    )
    exact = forms.ChoiceField(
        label="Cards to come", choices={"": "Estimated", "1": "Every run-out"}, required=False
    )
    locks = LocksField()

    def clean(self) -> None:
        values = self.cleaned_data
        live = any_two(mask_of(values.get("board", ())))
        for name in ("oop_range", "ip_range"):
            if name in values and not (values[name] * live).any():
                self.add_error(name, "This range is empty on this board.")
        if self.errors:
            return
        at_fault = "ip_range"
        try:
            playable_ranges(values["board"], self.spot.ranges)
            at_fault = "bets"
            self.tree = first_street(self.spot)
            if self.keep:
                check_trials(self.spot, self.keep)
            at_fault = "locks"
            edits_by_node(self.tree, self.spot.board, self.spot.locks, BIG_BLIND)
        except InputError as error:
            self.add_error(at_fault, sentence(error))

    @property
    def typed(self) -> dict[str, str]:
        return {name: self.data.get(name, "") for name in self.fields}

    @cached_property
    def spot(self) -> Spot:
        values = self.cleaned_data
        street = BOARD_SIZES.index(len(values["board"]))
        pot, stack = (round(values[name] * BIG_BLIND) for name in ("pot", "stack"))
        is_usual = values["bets"] is None

        def sizes(name: str, otherwise: Any) -> Any:
            return otherwise if values[name] is None else values[name]

        bets = sizes("bets", usual_bets(street, stack / pot))
        raises = sizes("raises", usual_raises(street) if is_usual else ())
        oop = Menu(bets, raises, values["max_bets"], all_in=False)
        ip = replace(oop, bets=sizes("ip_bets", bets), raises=sizes("ip_raises", raises))
        later = Menu(
            sizes("later_bets", LATER_SIZES), sizes("later_raises", LATER_SIZES), LATER_MAX_BETS, False
        )
        return Spot(
            values["board"],
            pot,
            stack,
            (values["oop_range"], values["ip_range"]),
            (oop, *[later] * (RIVER - street)),
            (ip, *[later] * (RIVER - street)),
            (sizes("donk_bets", USUAL_DONKS if is_usual and street < RIVER else None),),
            PLAYERS.index(values["aggressor"]) if values["aggressor"] else NOBODY,
            self.raked,
            values["locks"],
            BIG_BLIND,
        )

    @property
    def plan(self) -> Plan:
        values = self.cleaned_data
        return Plan(
            values["accuracy"], exact=bool(values["exact"]) and len(values["board"]) < BOARD_SIZES[RIVER]
        )

    @property
    def keep(self) -> Keep | None:
        """A spot with locks is not simplified: its locked lines might be dropped."""
        values = self.cleaned_data
        if values["simplify"] not in _SEATS or values["locks"]:
            return None
        return Keep(values["keep_bets"], values["keep_raises"], _SEATS[values["simplify"]])


class DraftForm(forms.Form):
    """Locks to look at before they are solved."""

    locks = LocksField()


class DepthForm(RakeForm):
    depth = _amount("Starting stack", 100, 1, DEEPEST)
    ante = forms.FloatField(initial=0, min_value=0, max_value=DEEPEST, required=False)

    def clean_ante(self) -> float:
        ante: float = self.cleaned_data["ante"] or 0.0
        with as_field_error():
            if "depth" in self.cleaned_data:
                self.start = parse_line(self.cleaned_data["depth"], ante, ())
        return ante


class ChartForm(DepthForm):
    sizes = forms.ChoiceField(choices=[(kind, kind) for kind in get_args(MenuKind)], required=False)
    line = forms.CharField(max_length=1000, required=False)
    locks = LocksField()

    def clean_line(self) -> tuple[int, ...]:
        values = self.cleaned_data
        with as_field_error():
            return (
                ()
                if self.errors
                else parse_line(values["depth"], values["ante"], split_line(values["line"])).actions
            )

    @property
    def menu(self) -> MenuKind:
        kind: MenuKind = self.cleaned_data["sizes"] or "one"
        return kind


class LineForm(DepthForm):
    """A hand's actions up to the start of the board's street, for Bluffr to give ranges to."""

    board = BoardField()
    line = forms.CharField(
        label="Actions before this street", initial="raise 2.5, call", max_length=1000, widget=plain_input()
    )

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


class ReportForm(SpotForm):
    flops = forms.IntegerField(min_value=1, max_value=max(FLOP_COUNTS), required=False)
    address = forms.CharField(max_length=LONGEST_ADDRESS, required=False)


class NamedSolveForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)
    address = forms.CharField(max_length=LONGEST_ADDRESS)


class NamedRangeForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)
    text = RangeField("Range")
