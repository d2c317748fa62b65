"""The report, its progress, and sitting down with the opponent that it is about."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.leaks.report import HANDS_NEEDED
from play.accounts.access import PlayerRequest, owned_or_404, with_player
from play.compute import queue
from play.hands.opponents import Rival
from play.leaks.hands import entries_of
from play.leaks.models import LeakReport, Subject
from play.leaks.reporting import is_sound, make_report
from play.models import Player
from play.table.room import room
from play.table.service import seat_rival
from play.web.limits import HOUR, seconds_to_wait
from play.web.refusals import refuse, too_many

REPORTS_PER_HOUR = 20

_RIVALS_LISTED = 30
_OWN = (Subject.HERE, Subject.IMPORTED)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@with_player
def page(request: PlayerRequest) -> HttpResponse:
    """A first visit starts the report, and POST makes it again."""
    player = request.user
    counts = {one: entries_of(LeakReport(player=player, subject=one)).count() for one in _OWN}
    name, site = (request.GET.get(key, "").replace("\0", "") for key in ("against", "site"))
    subject = request.GET.get("hands", max(counts, key=counts.__getitem__))
    if subject not in _OWN:
        return refuse(
            request, 400, "A report is on your hands from here or imported: hands=here or hands=imported."
        )
    about: dict[str, Any] = {"subject": Subject.OPPONENT if name else subject, "opponent": name}
    about["site"] = site if name else ""
    report = LeakReport(player=player, **about)
    hands = entries_of(report).count()
    if name and not hands:
        raise Http404
    context: dict[str, Any] = {"report": report, "hands": hands, "needed": HANDS_NEEDED}
    context |= {"tabs": counts.items(), "rivals": _rivals(player)}
    if hands < HANDS_NEEDED:
        return render(request, "leaks/report.html", context | {"missing": HANDS_NEEDED - hands})

    report, _ = LeakReport.objects.get_or_create(player=player, **about)
    is_ready, state = is_sound(report), _state(report)
    if state != "working" and (request.method == "POST" or not (is_ready or state == "failed")):
        if wait := seconds_to_wait(f"leaks:{player.pk}", REPORTS_PER_HOUR, HOUR):
            return too_many(request, f"A player can have {REPORTS_PER_HOUR} reports made an hour.", wait)
        make_report.enqueue(report.pk)
        state = "working"
    if request.method == "POST":
        return redirect(request.get_full_path())
    context |= {"report": report, "state": state}
    if is_ready and (findings := report.findings):
        context |= {
            "findings": findings,
            "new": hands - report.hands,
            "missing": findings["more_hands_needed"],
        }
    return render(request, "leaks/report.html", context)


def _state(report: LeakReport) -> str:
    ticket = queue.find(make_report, report.pk)
    return "" if not ticket or ticket.state == "done" else "failed" if ticket.state == "failed" else "working"


def _rivals(player: Player) -> list[dict[str, Any]]:
    imported = entries_of(LeakReport(player=player, subject=Subject.IMPORTED))
    met = imported.values("opponent", "site").annotate(met=Count("pk")).filter(met__gte=HANDS_NEEDED)
    return [
        {**one, "query": urlencode({"against": one["opponent"], "site": one["site"]})}
        for one in met.order_by("-met", "opponent")[:_RIVALS_LISTED]
    ]


@require_safe
@never_cache
def progress(request: HttpRequest, pk: int) -> JsonResponse:
    report = owned_or_404(request, LeakReport, pk=pk)
    ticket = queue.find(make_report, pk)
    return JsonResponse({"working": _state(report) == "working", "share": ticket and ticket.progress})


@require_POST
def spar(request: HttpRequest, pk: int) -> HttpResponse:
    report = owned_or_404(request, LeakReport, pk=pk, subject=Subject.OPPONENT, model__isnull=False)
    assert report.findings
    assert report.model
    seat_rival(
        report.player_id, Rival(name=report.opponent, hands=report.findings["hands"], model=report.model)
    )
    room.announce_change(report.player_id)
    messages.success(request, f"A model of {report.opponent} takes the other seat from the next hand.")
    return redirect("table")
