"""The list of hands, and what can be done with all that pass its filter."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.histories.export import Export
from play.accounts.access import PlayerRequest, with_player
from play.models import Player
from play.review.background import wake
from play.review.downloads import attachment, histories
from play.review.filters import HandFilter
from play.review.models import Entry, Upload
from play.review.quota import quota_left, request_grades
from play.web.refusals import refuse

PAGE_SIZE = 50
UNKNOWN_FORMAT = "The format must be pokerstars or phh."

# The key that each column sorts by, its heading and its class.
_COLUMNS = (
    ("star", "Star", "star-cell"),
    ("date", "Date", ""),
    ("opponent", "Opponent", "roomy"),
    ("position", "Position", "roomy"),
    ("cards", "Cards", ""),
    ("street", "Board", ""),
    ("pot_type", "Pot type", "roomy"),
    ("pot", "Pot", "number roomy"),
    ("result", "Result", "number"),
    ("grade", "Grade", ""),
    ("loss", "EV loss", "number roomy"),
)


@require_safe
@never_cache  # Back from a hand must show the star or the note that was just saved.
@with_player
def hand_list(request: PlayerRequest) -> HttpResponse:
    form = HandFilter(request.GET)
    # Sorting and skipping bare numbers is several times quicker than whole rows.
    numbers = form.entries(request.user).values_list("pk", flat=True)
    page = Paginator(numbers, PAGE_SIZE).get_page(request.GET.get("page"))
    count = page.paginator.count
    if 2 * page.start_index() > count > 0:  # A late page is quicker to reach from the other end.
        wanted = list(numbers.reverse()[count - page.end_index() : count - page.start_index() + 1])[::-1]
    else:
        wanted = list(page)
    rows = Entry.objects.select_related("hand").defer("hand__decisions").in_bulk(wanted)
    context = {
        "form": form,
        "active": list(form.active(request.user)),
        "query": query_of(form.given),
        "page": page,
        "entries": [rows[number] for number in wanted if number in rows],
        "columns": [_column(*column, form.order) for column in _COLUMNS],
        "waiting": _waiting(request.user),
        "quota": quota_left(request.user) if Upload.objects.filter(player=request.user).exists() else None,
    }
    return render(request, "review/list.html", context, status=400 if form.errors else 200)


def query_of(fields: Mapping[str, object]) -> str:
    """What follows a page's path."""
    return f"?{urlencode(fields)}" if fields else ""


def _column(key: str, heading: str, style: str, order: str) -> dict[str, Any]:
    state = {key: "ascending", f"-{key}": "descending"}.get(order)
    return {
        "heading": heading,
        "style": style,
        "state": state,
        "next": key if state == "descending" else f"-{key}",
    }


def _waiting(player: Player) -> int:
    return Entry.objects.filter(player=player, grading=Entry.Grading.QUEUED).count()


@require_safe
@with_player
def progress(request: PlayerRequest) -> JsonResponse:
    if waiting := _waiting(request.user):
        wake()
    return JsonResponse({"waiting": waiting})


def _refuse_filter(request: PlayerRequest, form: HandFilter) -> HttpResponse:
    name, errors = next(iter(form.errors.items()))
    return refuse(request, 400, f"{form[name].label}: {errors[0]}")


@require_safe
@with_player
def export(request: PlayerRequest) -> HttpResponseBase:
    form = HandFilter(request.GET)
    if form.errors:
        return _refuse_filter(request, form)
    if (name := request.GET.get("format", Export.POKERSTARS)) not in list(Export):
        return refuse(request, 400, UNKNOWN_FORMAT)
    oldest_first = form.entries(request.user).order_by("played_at", "pk")
    return attachment(histories(oldest_first, Export(name)), f"bluffr-hands.{Export(name).suffix()}")


@require_POST
@with_player
def grade(request: PlayerRequest) -> HttpResponse:
    form = HandFilter(request.GET)
    if form.errors:
        return _refuse_filter(request, form)
    report_request(request, request_grades(request.user, form.entries(request.user)))
    return redirect(f"{reverse('review:list')}?{request.GET.urlencode()}")


def report_request(request: PlayerRequest, queued: int) -> None:
    left = quota_left(request.user)
    if queued:
        hands = f"{queued:,} hand{'s' if queued > 1 else ''}"
        messages.success(request, f"Grading {hands}. You can ask for {left:,} more today.")
    elif left:
        messages.info(
            request, "Nothing to grade: these hands are graded or queued, or your cards are not known."
        )
    else:
        messages.warning(
            request, "You have used your quota for grading imported hands. It renews after a day."
        )
