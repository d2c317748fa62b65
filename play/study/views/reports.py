"""Starting a report, and reading it as it grows."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from engine.search.reports import report_csv
from play.accounts.access import PlayerRequest, owned_or_404, with_player
from play.study import reports
from play.study.forms import ReportForm
from play.study.models import STUDY_FORMAT, BoardReport
from play.study.views.answers import field_errors, over_the_limit, refusals_in_json, wanted_line

REPORTS_PER_HOUR = 30  # for one player


@require_POST
@with_player
@refusals_in_json
def start(request: PlayerRequest) -> JsonResponse:
    if not (form := ReportForm(request.POST)).is_valid():
        return field_errors(form)
    if refusal := over_the_limit(request, "reports", REPORTS_PER_HOUR):
        return refusal
    report = reports.start_report(request.user, form, wanted_line(request))
    return JsonResponse({"id": report.pk, "url": reverse("study:report", args=[report.pk])})


@require_safe
@never_cache
@ensure_csrf_cookie
def page(request: HttpRequest, number: int) -> HttpResponse:
    report = _own(request, number)
    data = {"id": report.pk, "options": report.actions, "address": report.spot["address"]}
    return render(request, "study/report.html", {"report": report, "data": data})


@require_safe
@never_cache
def rows(request: HttpRequest, number: int) -> JsonResponse:
    report = _own(request, number)
    progress = {
        "state": report.state,
        "error": report.error,
        "solved": len(report.rows),
        "of": len(report.boards),
    }
    return JsonResponse(progress | reports.summary_of(report))


@require_safe
@never_cache
def as_csv(request: HttpRequest, number: int) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"bluffr-report-{number}.csv")}
    return HttpResponse(report_csv(reports.summary_of(_own(request, number))), "text/csv", headers=headers)


@require_POST
def cancel(request: HttpRequest, number: int) -> JsonResponse:
    reports.cancel_reports(BoardReport.objects.filter(pk=_own(request, number).pk))
    return JsonResponse({"state": _own(request, number).state})


def _own(request: HttpRequest, number: int) -> BoardReport:
    return owned_or_404(request, BoardReport, pk=number, format=STUDY_FORMAT)
