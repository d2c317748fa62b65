"""The filters and the order that the list, its exports and its grading requests share."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.db.models import F, Min, Q, QuerySet
from django.db.models.lookups import Exact, GreaterThan

from engine.errors import InputError
from play.models import Hand, Player
from play.review.card_filters import boards_matching, holdings_matching
from play.review.depths import DEPTH_NAMES
from play.review.models import SORTS, Entry, GradedDecision, Mark, Position, Upload
from play.review.spots import MOVES, SPOT_NAMES
from play.review.statistics import DONE, STATISTICS

DEFAULT_SORT = "-date"

# For each choice field, its values with their labels and conditions.
_CHOICES: dict[str, dict[str, tuple[Any, Q]]] = {
    "kind": {kind.value: (kind.label, Q(kind=kind)) for kind in Hand.Kind},
    "table": {"heads_up": ("Heads-up", Q(big_table=False)), "bigger": ("Three or more", Q(big_table=True))},
    "position": {one.name.lower(): (one.label, Q(position=one)) for one in reversed(Position)},
    "depth": {str(depth): (name, Q(depth=depth)) for depth, name in DEPTH_NAMES.items()},
    "pot_type": {one.name.lower(): (one.label, Q(pot_type=one)) for one in Entry.PotType},
    "street": {"preflop": ("Ended preflop", Q(reached=Entry.Reached.PREFLOP))}
    | {one.name.lower(): (one.label, Q(reached__gte=one)) for one in Entry.Reached if one},
    "result": {"won": ("Won", Q(net__gt=0)), "lost": ("Lost", Q(net__lt=0)), "even": ("Even", Q(net=0))},
    "grade": {mark.name.lower(): (mark.label, Q(mark=mark)) for mark in Mark}
    | {"errors": ("Mistake or blunder", Q(mark__gte=Mark.MISTAKE)), "none": ("Not graded", Q(mark=None))},
    "star": {"yes": ("Starred", Q(starred=True)), "no": ("Not starred", Q(starred=False))},
}
_LOOKUPS = {
    "cards": "holding__in",
    "upload": "upload",
    "stake": "stake",
    "against": "opponent",
    "site": "site",
}
# These mean nothing without the field that they go with, and are removed with it.
_GOES_WITH = {"taken": "stat", "whose": "stat"}


class ActiveFilter(NamedTuple):
    label: str
    value: str
    without: str  # the query that has all the others


def _select(label: str | None, choices: dict[str, Any], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[("", "Any"), *choices.items()], required=False, label=label, **options)


def _choice(name: str, label: str | None = None) -> forms.ChoiceField:
    return _select(label, {value: text for value, (text, _) in _CHOICES[name].items()})


def _text(placeholder: str = "") -> forms.CharField:
    return forms.CharField(
        max_length=200, required=False, widget=forms.TextInput({"placeholder": placeholder})
    )


def _linked(label: str) -> forms.CharField:
    """A filter that only a link sets."""
    return forms.CharField(max_length=200, required=False, label=label, widget=forms.HiddenInput)


class HandFilter(forms.Form):
    since = forms.DateField(required=False, label="From", widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(required=False, label="To", widget=forms.DateInput({"type": "date"}))
    kind = _choice("kind")
    table = _choice("table", "Players dealt in")
    opponent = _text()
    position = _choice("position")
    depth = _choice("depth")
    pot_type = _choice("pot_type")
    street = _choice("street", "Street reached")
    cards = _text("TT+, AKs, Ah or A")
    board = _text("Td 9d or Q 8 2")
    result = _choice("result")
    grade = _choice("grade")
    star = _choice("star")
    note = _text()
    spot = _select("EV loss in", SPOT_NAMES)
    move = _select("EV loss by", {word: word.title() for word in MOVES.values()})
    stat = _select("Statistic", {key: statistic.name for key, statistic in STATISTICS.items()})
    taken = _select("Given the chance", {"yes": "Did", "no": "Did not"})
    whose = _select("Counted for", {"opponent": "The opponent"}, widget=forms.HiddenInput)
    against = _linked("Against")
    site = _linked("Site")
    stake = _linked("Stake")
    upload = forms.IntegerField(
        min_value=0, max_value=2**62, required=False, label="File", widget=forms.HiddenInput
    )
    sort = _select(None, {sign + key: key for key in SORTS for sign in ("", "-")}, widget=forms.HiddenInput)

    def clean_cards(self) -> list[int] | None:
        try:
            return holdings_matching(text) if (text := self.cleaned_data["cards"]) else None
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def clean_board(self) -> Q:
        try:
            return boards_matching(self.cleaned_data["board"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    @property
    def order(self) -> str:
        return str(self.cleaned_data.get("sort") or DEFAULT_SORT)

    @property
    def given(self) -> dict[str, str]:
        """Each filter in force, and the order, as typed."""
        typed = {name: text for name in self.fields if (text := str(self.data.get(name, "")).strip())}
        return {name: text for name, text in typed.items() if _GOES_WITH.get(name, name) in typed}

    def active(self, player: Player) -> Iterator[ActiveFilter]:
        given = self.given
        for name, text in given.items():
            if name != "sort":
                others = {
                    key: value for key, value in given.items() if name not in (key, _GOES_WITH.get(key))
                }
                yield ActiveFilter(
                    str(self[name].label), self._caption(name, text, player), urlencode(others)
                )

    def _caption(self, name: str, text: str, player: Player) -> str:
        if name == "upload" and name not in self.errors:
            return str(Upload.objects.filter(player=player, pk=self.cleaned_data[name]).first() or "removed")
        return str(dict(getattr(self.fields[name], "choices", ())).get(text, text))

    def entries(self, player: Player) -> QuerySet[Entry]:
        """The player's hands that pass, in order. None do if the form has errors."""
        if not self.is_valid():
            return Entry.objects.none()
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        if "against" in given:  # One name may be two people, at two sites.
            given.setdefault("site", "")
        own = Entry.objects.filter(player=player)
        found = own.filter(
            *(_CHOICES[name][value][1] for name, value in given.items() if name in _CHOICES),
            given["board"],
            **{_LOOKUPS[name]: value for name, value in given.items() if name in _LOOKUPS},
        )
        if "opponent" in given:  # Each name is tried once, rather than each hand.
            names = own.values("opponent").annotate(name=Min("opponent"))
            found = found.filter(
                opponent__in=names.filter(name__regex=_any_case(given["opponent"])).values("name")
            )
        if "note" in given:  # The few with notes are quicker to find first, and to sort afterwards.
            noted = own.exclude(note="").filter(note__regex=_any_case(given["note"]))
            found = found.filter(pk__in=noted.values("pk"))
        if "since" in given:
            found = found.filter(played_at__gte=_moment(given["since"], time.min))
        if "until" in given:
            found = found.filter(played_at__lte=_moment(given["until"], time.max))
        if where := {name: given[name] for name in ("spot", "move") if name in given}:
            costly = GradedDecision.objects.filter(player=player, loss__gt=0, **where)
            found = found.filter(pk__in=costly.values("entry"))
        if "stat" in given:
            found = found.filter(_counted(given["stat"], given.get("taken"), "whose" in given))
        column = F(name := SORTS[self.order.lstrip("-")])
        unknown_last = True if name in ("hole_order", "mark") else None
        if self.order.startswith("-"):
            return found.order_by(column.desc(nulls_last=unknown_last), "-pk")
        return found.order_by(column.asc(nulls_last=unknown_last), "pk")


def _any_case(text: str) -> str:
    """A pattern for the text in any letter case. SQLite itself knows the cases of ASCII only."""
    letters = (
        {case for case in (letter, letter.lower()[0], letter.upper()) if len(case) == 1}
        for letter in unicodedata.normalize("NFC", text)
    )
    return "".join(
        f"[{''.join(sorted(cases))}]" if len(cases) > 1 else re.escape(*cases) for cases in letters
    )


def _counted(key: str, taken: str | None, opponents: bool) -> Q:
    events, chances = F("opponent_events" if opponents else "events"), STATISTICS[key].chances
    if taken == "yes":
        return Q(GreaterThan(events.bitand(chances << DONE), 0))
    had_chance = Q(GreaterThan(events.bitand(chances), 0))
    return had_chance & Q(Exact(events.bitand(chances << DONE), 0)) if taken else had_chance


def _moment(day: date, at: time) -> datetime:
    return datetime.combine(day, at, UTC)
