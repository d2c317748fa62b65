"""The lobby, moving between a match and the cash game, and one match's review and export."""

import secrets

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.game.sit_and_go import STARTING_CHIPS, STRUCTURES
from engine.histories.export import Export
from engine.histories.pokerstars_writer import write_hand
from play.accounts.access import PlayerRequest, owned_or_404, with_player
from play.hands.opponents import OPPONENTS
from play.matches.course import by_level, chips_graph, match_hands
from play.matches.wins import WIN_MEASURES, records, results_of
from play.models import Player, SitAndGo
from play.review.downloads import attachment, histories
from play.review.models import Entry
from play.review.records import record_for
from play.review.views.listing import UNKNOWN_FORMAT
from play.table.room import room
from play.table.service import sit_at
from play.train.coach import recap_of
from play.web.refusals import refuse

_PAGE = 25  # matches


class NewMatchForm(forms.Form):
    structure = forms.ChoiceField(choices={key: one.name for key, one in STRUCTURES.items()})
    opponent = forms.ChoiceField(choices={key: one.name for key, one in OPPONENTS.items()})
    antes = forms.BooleanField(required=False, label="Antes: a tenth of a big blind each")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@with_player
def lobby(request: PlayerRequest) -> HttpResponse:
    own = SitAndGo.objects.filter(player=request.user)
    last = own.order_by("pk").values("structure", "opponent", "antes").last()
    form = NewMatchForm(
        request.POST if request.method == "POST" else None, initial=last or {"structure": "hyper"}
    )
    if form.is_valid():
        terms = form.cleaned_data | {"first_seat": secrets.randbelow(2)}
        match, is_new = SitAndGo.objects.get_or_create(player=request.user, finished_at=None, defaults=terms)
        if not is_new:
            messages.warning(request, "You have this match to finish or resign before you start another.")
        return _move(request.user, match)
    results = results_of(own)
    context = {
        "form": form,
        "structures": STRUCTURES,
        "starting_chips": STARTING_CHIPS,
        "unfinished": next((one for one in results if not one.match.outcome), None),
        "records": records(results),
        "page": Paginator(results, _PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "matches/lobby.html", context, status=400 if form.errors else 200)


@require_POST
@with_player
def resume(request: PlayerRequest) -> HttpResponse:
    if match := SitAndGo.objects.filter(player=request.user, finished_at=None).first():
        return _move(request.user, match)
    messages.warning(request, "You have no match in progress.")
    return redirect("matches:lobby")


@require_POST
@with_player
def to_cash(request: PlayerRequest) -> HttpResponse:
    return _move(request.user, None)


def _move(player: Player, match: SitAndGo | None) -> HttpResponse:
    sit_at(player.pk, match)
    room.announce_change(player.pk)
    return redirect("table")


@require_safe
@never_cache
def review(request: HttpRequest, pk: int) -> HttpResponse:
    match = owned_or_404(request, SitAndGo, pk=pk)
    (result,) = results_of(SitAndGo.objects.filter(pk=pk))
    entries = list(Entry.objects.filter(hand__match=match).select_related("hand").order_by("pk"))
    hands = match_hands(entries)
    context = {
        "match": match,
        "result": result,
        "measures": zip(WIN_MEASURES, result.wins, strict=True),
        "chart": hands and chips_graph(hands),
        "levels": by_level(match, hands),
        "recap": recap_of(entries),
    }
    return render(request, "matches/match.html", context)


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponseBase:
    match = owned_or_404(request, SitAndGo, pk=pk)
    if (name := request.GET.get("format", Export.POKERSTARS)) not in list(Export):
        return refuse(request, 400, UNKNOWN_FORMAT)
    entries = Entry.objects.filter(hand__match=match).order_by("pk")
    if name == Export.PHH:
        pieces = histories(entries, Export.PHH)
    else:
        last = match.hands_played if match.outcome in ("won", "lost") else None
        numbered = enumerate(entries.select_related("hand__match"), 1)
        pieces = (write_hand(record_for(entry.hand), number == last).encode() for number, entry in numbered)
    return attachment(pieces, f"bluffr-match-{pk}.{Export(name).suffix()}")
