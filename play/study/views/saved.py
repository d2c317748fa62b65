"""A player's named solves and ranges, and their reports."""

from django.db.models import Model
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.cards.range_text import format_range
from engine.errors import InputError
from play.accounts.access import PlayerRequest, owned_or_404, with_player
from play.study.forms import NamedRangeForm, NamedSolveForm
from play.study.models import BoardReport, NamedRange, NamedSolve, Study
from play.study.views.answers import field_errors, refusals_in_json

MOST_SOLVES, MOST_RANGES = 100, 200  # of one player

_KINDS: dict[str, type[Model]] = {"solves": NamedSolve, "ranges": NamedRange, "reports": BoardReport}


@require_safe
@never_cache
@with_player
def page(request: PlayerRequest) -> HttpResponse:
    own = {"player": request.user}
    context = {
        "solves": NamedSolve.objects.filter(**own).defer("address").order_by("-pk"),
        "ranges": NamedRange.objects.filter(**own).order_by("name", "pk"),
        "reports": BoardReport.objects.filter(**own).only("title", "state", "created_at").order_by("-pk"),
    }
    return render(request, "study/saved.html", context)


@require_POST
@with_player
@refusals_in_json
def name_solve(request: PlayerRequest, number: int) -> JsonResponse:
    study = owned_or_404(request, Study, pk=number)
    if not (form := NamedSolveForm(request.POST)).is_valid():
        return field_errors(form)
    if NamedSolve.objects.filter(player=request.user).count() >= MOST_SOLVES:
        raise InputError(f"you can keep {MOST_SOLVES} solves: delete one under Saved")
    return JsonResponse(
        {"id": NamedSolve.objects.create(player=request.user, study=study, **form.cleaned_data).pk}
    )


@require_safe
@never_cache
def open_solve(request: HttpRequest, number: int) -> JsonResponse:
    """An address can be longer than a redirect may be, so the page's script takes it from here."""
    return JsonResponse({"address": owned_or_404(request, NamedSolve, pk=number).address})


@require_POST
@with_player
@refusals_in_json
def name_range(request: PlayerRequest) -> JsonResponse:
    if not (form := NamedRangeForm(request.POST)).is_valid():
        return field_errors(form)
    name, weights = form.cleaned_data["name"], form.cleaned_data["text"]
    if NamedRange.objects.filter(player=request.user).count() >= MOST_RANGES:
        raise InputError(f"you can keep {MOST_RANGES} ranges: delete one under Saved")
    text, combinations = format_range(weights), float(weights.sum())
    named = NamedRange.objects.create(player=request.user, name=name, text=text, combinations=combinations)
    return JsonResponse({"id": named.pk, "name": named.name})


@require_safe
@never_cache
def open_range(request: HttpRequest, number: int) -> JsonResponse:
    return JsonResponse({"text": owned_or_404(request, NamedRange, pk=number).text})


@require_POST
def delete(request: HttpRequest, kind: str, number: int) -> HttpResponse:
    if kind not in _KINDS:
        raise Http404
    owned_or_404(request, _KINDS[kind], pk=number).delete()
    return redirect("study:saved")
