"""The hands that a page of figures is about: one tab's, within the filters that keep the figures fair."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Count, Q

from play.accounts.access import PlayerRequest
from play.models import Hand
from play.review.filters import HandFilter
from play.review.models import Entry

# Choosing hands by how they went would make the margins meaningless.
_SHOWN = ("since", "until", "opponent", "position", "depth")
_LINKED = ("kind", "table", "stake", "against", "site")
_TABS = {(kind.value, False): kind.label for kind in Hand.Kind} | {
    (Hand.Kind.IMPORTED.value, True): "Bigger tables"
}


def tab_of(kind: str, big_table: bool) -> dict[str, str]:
    """The filters that choose a tab's hands."""
    table = {"table": "bigger" if big_table else "heads_up"} if kind == Hand.Kind.IMPORTED else {}
    return {"kind": kind} | table


class Scope:
    def __init__(self, request: PlayerRequest, only: Mapping[str, str] | None = None) -> None:
        """`only` narrows the tabs' counts too, by columns of the list."""
        own = Entry.objects.filter(player=request.user, **only or {})
        counts = own.aggregate(
            **{
                f"tab_{place}": Count("kind", filter=Q(kind=kind, big_table=big))
                for place, (kind, big) in enumerate(_TABS)
            }
        )
        self.counts = {tab: hands for tab, hands in zip(_TABS, counts.values(), strict=True) if hands}
        given = {name: value for name in (*_LINKED, *_SHOWN) if (value := request.GET.get(name))}
        kind, table = given.pop("kind", None), given.pop("table", None)
        tabs = [
            tab
            for tab in _TABS
            if kind in (None, tab[0]) and table in (None, "bigger" if tab[1] else "heads_up")
        ]
        self.tab = next((tab for tab in tabs if tab in self.counts), tabs[0] if tabs else None)
        # With no such tab, the form says what is wrong, or finds nothing.
        self.filters = (tab_of(*self.tab) if self.tab else {"kind": kind or "", "table": table or ""}) | given
        self.big_table = bool(self.tab and self.tab[1])
        self.form = HandFilter(self.filters)
        self.entries = self.form.entries(request.user)
        self._request, self._fixed = (
            request,
            ("Kind", "Players dealt in", *(("Against", "Site") if only else ())),
        )

    @property
    def status(self) -> int:
        return 400 if self.form.errors else 200

    def context(self) -> dict[str, Any]:
        form, query = self.form, self._request.GET
        return {
            "form": form,
            "fields": [form[name] for name in _SHOWN if name != "opponent" or "against" not in self.filters],
            "kept": {name: self.filters[name] for name in _LINKED if name in self.filters}
            | {name: query[name] for name in ("split", "money") if name in query},
            "active": [one for one in form.active(self._request.user) if one.label not in self._fixed],
            "tabs": [
                {"label": label, "hands": self.counts.get(tab, 0), "current": tab == self.tab, **tab_of(*tab)}
                for tab, label in _TABS.items()
            ],
            "big_table": self.big_table,
        }
