"""One hand: for its owner by number, and read-only for anyone who has its share link."""

import secrets
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.histories.export import Export
from play.accounts.access import PlayerRequest, owned_or_404
from play.models import Hand
from play.review.assumed_ranges import ASSUMED_RANGES
from play.review.background import prefer
from play.review.downloads import attachment, histories
from play.review.entries import blinds_of
from play.review.filters import HandFilter
from play.review.grading import ranges_digest, why_outdated
from play.review.models import LONGEST_NOTE, Entry, Mark, Share
from play.review.quota import gradable, request_grades
from play.review.range_frames import ranges_when_ready
from play.review.records import record_for
from play.review.replay import deal_of, frames
from play.review.views.listing import UNKNOWN_FORMAT, query_of, report_request
from play.review.views.scope import tab_of
from play.web.refusals import refuse


def _visible(request: HttpRequest, pk: int | None, token: str | None) -> Entry:
    return get_object_or_404(Entry, share__token=token) if token else owned_or_404(request, Entry, pk=pk)


@require_safe
@never_cache
def replay(request: HttpRequest, pk: int | None = None, token: str | None = None) -> HttpResponse:
    try:
        entry = _visible(request, pk, token)
    except Http404:
        if token or not getattr(request.user, "is_guest", True):
            raise
        # The same for any number, so that it tells nobody which hands exist.
        return render(request, "review/sign_in_first.html", status=404)
    hand, record = entry.hand, record_for(entry.hand)
    data = {
        "frames": frames(record, entry.seat, record.names),
        "decisions": hand.decisions,
        "deal": deal_of(hand),
        "study": {} if token or entry.big_table else _study_links(hand),
        "hand": None if token else entry.pk,
        "approximate": entry.big_table,
        **_grades(entry),
    }
    context = {"entry": entry, "record": record, "stakes": blinds_of(record), "data": data, "own": not token}
    if entry.big_table:
        context["assumed"] = {
            key: ASSUMED_RANGES[key].name for key in (entry.own_range, entry.opponent_range)
        }
    response = render(request, "review/hand.html", context | ({} if token else _for_owner(request, entry)))
    response["X-Robots-Tag"] = "noindex"
    return response


def _study_links(hand: Hand) -> dict[int, str]:
    streets = {step.before.street for step in hand.public.steps}
    return {street: reverse("study:hand", args=[hand.pk, street]) for street in streets}


def _for_owner(request: Any, entry: Entry) -> dict[str, Any]:
    """Older and Newer stay within the filter of the list that the hand was opened from."""
    form = HandFilter(request.GET)
    others = form.entries(request.user).values_list("pk", flat=True)
    at = entry.played_at
    older = others.filter(played_at__lte=at).exclude(played_at=at, pk__gte=entry.pk)
    newer = others.filter(played_at__gte=at).exclude(played_at=at, pk__lte=entry.pk)
    against = {"against": entry.opponent, "site": entry.site}
    return {
        "link": _share_link(request, entry),
        "query": query_of(form.given),
        "older": older.order_by("-played_at", "-pk").first(),
        "newer": newer.order_by("played_at", "pk").first(),
        "opponent_query": query_of(against | tab_of(entry.kind, entry.big_table)),
        "gradable": gradable(Entry.objects.filter(pk=entry.pk)).exists(),
        "longest_note": LONGEST_NOTE,
    }


def _share_link(request: HttpRequest, entry: Entry) -> str | None:
    link = Share.objects.filter(entry=entry).first()
    return request.build_absolute_uri(reverse("review:shared", args=[link.token])) if link else None


def _grades(entry: Entry) -> dict[str, Any]:
    digest = ranges_digest(entry)
    graded = [
        one.detail
        | {"number": one.number, "mark": Mark(one.mark).label, "loss": one.loss}
        | {"outdated": why_outdated(one.detail, digest), "approximate": entry.big_table}
        for one in entry.graded.order_by("number")
    ]
    return {
        "grades": graded,
        "grading": Entry.Grading(entry.grading).name.lower(),
        "regrading": entry.outdated,
    }


@require_http_methods(["GET", "POST"])
@never_cache
def grades(request: Any, pk: int | None = None, token: str | None = None) -> HttpResponse:
    """GET gives the grades so far, and POST asks for them."""
    if request.method == "POST":
        entry = owned_or_404(request, Entry, pk=pk)
        owner: PlayerRequest = request
        if not request_grades(owner.user, Entry.objects.filter(pk=entry.pk)):
            report_request(owner, 0)
        return redirect(reverse("review:hand", args=[entry.pk]) + query_of(HandFilter(request.GET).given))
    entry = _visible(request, pk, token)
    if entry.grading == Entry.Grading.QUEUED or entry.outdated:
        prefer(entry)
    return JsonResponse(_grades(entry))


@require_safe
@never_cache
def ranges(request: HttpRequest, pk: int | None = None, token: str | None = None) -> JsonResponse:
    """202 until they have been worked out."""
    found = ranges_when_ready(_visible(request, pk, token))
    return JsonResponse({"frames": found}, status=202 if found is None else 200)


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponseBase:
    entry = owned_or_404(request, Entry, pk=pk)
    if (name := request.GET.get("format", Export.POKERSTARS)) not in list(Export):
        return refuse(request, 400, UNKNOWN_FORMAT)
    text = histories(Entry.objects.filter(pk=entry.pk), Export(name), alone=True)
    return attachment(text, f"bluffr-hand-{entry.pk}.{Export(name).suffix(alone=True)}")


@require_POST
def star(request: HttpRequest, pk: int) -> JsonResponse:
    entry = owned_or_404(request, Entry, pk=pk)
    entry.starred = request.POST.get("starred") == "true"
    entry.save(update_fields=["starred"])
    return JsonResponse({"starred": entry.starred})


@require_POST
def note(request: HttpRequest, pk: int) -> HttpResponse:
    entry = owned_or_404(request, Entry, pk=pk)
    text = request.POST.get("note", "").replace("\r\n", "\n").replace("\0", "").strip()
    if len(text) > LONGEST_NOTE:
        return refuse(request, 400, f"A note can have at most {LONGEST_NOTE:,} characters.")
    entry.note = text
    entry.save(update_fields=["note"])
    return redirect("review:hand", entry.pk)


@require_POST
def share(request: HttpRequest, pk: int) -> HttpResponse:
    entry = owned_or_404(request, Entry, pk=pk)
    if revoked := "revoke" in request.POST:
        Share.objects.filter(entry=entry).delete()
    else:
        Share.objects.get_or_create(entry=entry, defaults={"token": secrets.token_urlsafe(18)})
    if "in_place" in request.POST:
        context = {"entry": entry, "link": _share_link(request, entry), "revoked": revoked}
        return render(request, "review/sharing.html", context)
    return redirect(reverse("review:hand", args=[entry.pk]) + "#sharing")
