"""The filters and the order that the list, its exports and its grading requests share."""

from datetime import UTC, date, datetime, time
from typing import Any

import numpy as np
from django import forms
from django.db.models import F, Q, QuerySet

from engine.cards.deck import format_card, mask_of, parse_cards
from engine.cards.holdings import HOLDING_MASKS
from engine.cards.range_text import parse_range
from engine.errors import InputError
from play.models import Hand, Player
from play.review.models import SORTS, Entry, GradedDecision, Mark
from play.review.spots import MOVES, SPOT_NAMES

DEFAULT_SORT = "-date"

# For each choice field, its values with their labels and conditions.
_CHOICES: dict[str, dict[str, tuple[Any, Q]]] = {
    "kind": {kind.value: (kind.label, Q(kind=kind)) for kind in Hand.Kind},
    "position": {"button": ("Button", Q(seat=1)), "big_blind": ("Big blind", Q(seat=0))},
    "pot_type": {one.name.lower(): (one.label, Q(pot_type=one)) for one in Entry.PotType},
    "street": {"preflop": ("Ended preflop", Q(reached=Entry.Reached.PREFLOP))}
    | {one.name.lower(): (one.label, Q(reached__gte=one)) for one in Entry.Reached if one},
    "result": {"won": ("Won", Q(net__gt=0)), "lost": ("Lost", Q(net__lt=0)), "even": ("Even", Q(net=0))},
    "grade": {mark.name.lower(): (mark.label, Q(mark=mark)) for mark in Mark}
    | {"errors": ("Mistake or blunder", Q(mark__gte=Mark.MISTAKE)), "none": ("Not graded", Q(mark=None))},
    "star": {"yes": ("Starred", Q(starred=True)), "no": ("Not starred", Q(starred=False))},
}


def _choice(name: str, label: str | None = None) -> forms.ChoiceField:
    choices = [("", "Any"), *((value, text) for value, (text, _) in _CHOICES[name].items())]
    return forms.ChoiceField(choices=choices, required=False, label=label)


def _text(placeholder: str = "") -> forms.CharField:
    return forms.CharField(
        max_length=200, required=False, widget=forms.TextInput({"placeholder": placeholder})
    )


class HandFilter(forms.Form):
    since = forms.DateField(required=False, label="From", widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(required=False, label="To", widget=forms.DateInput({"type": "date"}))
    kind = _choice("kind")
    opponent = _text()
    position = _choice("position")
    pot_type = _choice("pot_type")
    street = _choice("street", "Street reached")
    cards = _text("TT+, AKs or Ah")
    board = _text("Td 9d")
    result = _choice("result")
    grade = _choice("grade")
    star = _choice("star")
    note = _text()
    spot = forms.ChoiceField(
        choices=[("", "Any"), *SPOT_NAMES.items()], required=False, label="Lost value in"
    )
    move = forms.ChoiceField(
        choices=[(word, word) for word in MOVES.values()], required=False, widget=forms.HiddenInput
    )
    upload = forms.IntegerField(min_value=0, max_value=2**62, required=False, widget=forms.HiddenInput)
    sort = forms.ChoiceField(
        choices=[(sign + key, key) for key in SORTS for sign in ("", "-")],
        required=False,
        widget=forms.HiddenInput,
    )

    def clean_cards(self) -> list[int] | None:
        """The holdings that have one or two given cards, or that are in a range."""
        if not (text := self.cleaned_data["cards"]):
            return None
        try:
            wanted = mask_of(cards) if len(cards := parse_cards(text)) <= 2 else 0
        except InputError:
            wanted = 0
        try:
            chosen = HOLDING_MASKS & wanted == wanted if wanted else parse_range(text)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return [int(holding) for holding in np.flatnonzero(chosen)]

    def clean_board(self) -> list[str]:
        try:
            return [format_card(card) for card in parse_cards(self.cleaned_data["board"])]
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    @property
    def order(self) -> str:
        return str(self.cleaned_data.get("sort") or DEFAULT_SORT)

    def entries(self, player: Player) -> QuerySet[Entry]:
        """The player's hands that pass, in order. None do if the form has errors."""
        if not self.is_valid():
            return Entry.objects.none()
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        found = Entry.objects.filter(player=player).filter(
            *(_CHOICES[name][value][1] for name, value in given.items() if name in _CHOICES),
            *(Q(board__contains=card) for card in given["board"]),
            **{_LOOKUPS[name]: value for name, value in given.items() if name in _LOOKUPS},
        )
        if "note" in given:  # The few with notes are quicker to find first, and to sort afterwards.
            noted = Entry.objects.filter(player=player, note__icontains=given["note"]).exclude(note="")
            found = found.filter(pk__in=noted.values("pk"))
        if "since" in given:
            found = found.filter(played_at__gte=_moment(given["since"], time.min))
        if "until" in given:
            found = found.filter(played_at__lte=_moment(given["until"], time.max))
        if "spot" in given:
            where = {name: given[name] for name in ("spot", "move") if name in given}
            costly = GradedDecision.objects.filter(player=player, loss__gt=0, **where)
            found = found.filter(pk__in=costly.values("entry"))
        column = F(name := SORTS[self.order.lstrip("-")])
        unknown_last = True if name in ("holding", "mark") else None
        if self.order.startswith("-"):
            return found.order_by(column.desc(nulls_last=unknown_last), "-pk")
        return found.order_by(column.asc(nulls_last=unknown_last), "pk")


_LOOKUPS = {
    "opponent": "opponent__icontains",
    "cards": "holding__in",
    "upload": "upload",
}


def _moment(day: date, at: time) -> datetime:
    return datetime.combine(day, at, UTC)
