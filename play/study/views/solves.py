"""Starting a solve, watching it, cancelling it and reading it."""

from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from engine.cards.deck import format_cards, parse_cards
from engine.errors import InputError
from engine.game.rules import is_over
from play.accounts.access import PlayerRequest, owned_or_404, with_player
from play.study import jobs
from play.study.forms import DraftForm, SpotForm
from play.study.models import STUDY_FORMAT, SolveKind, Study
from play.study.reading import StoredSolve, describe_node
from play.study.views.answers import field_errors, over_the_limit, refusals_in_json, wanted_line
from play.study.walking import spot_fields

SOLVES_PER_HOUR = 300  # for one player


@require_POST
@with_player
@refusals_in_json
def start(request: PlayerRequest) -> JsonResponse:
    """`replaces` names the solve that this tab has left, which need not be refined any further."""
    if not (form := SpotForm(request.POST)).is_valid():
        return field_errors(form)
    study = jobs.earlier_study(request.user, form)
    if not study and (refusal := over_the_limit(request, "solves", SOLVES_PER_HOUR)):
        return refusal
    if (left := request.POST.get("replaces", "")[:15]).isdecimal() and not (study and study.pk == int(left)):
        jobs.leave(request.user, int(left))
    return _report(study or jobs.start_study(request.user, form))


@require_safe
@never_cache
def status(request: HttpRequest, number: int) -> JsonResponse:
    return _report(_own(request, number))


@require_POST
def cancel(request: HttpRequest, number: int) -> JsonResponse:
    jobs.cancel(Study.objects.filter(pk=_own(request, number).pk))
    return _report(_own(request, number))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@refusals_in_json
def node(request: HttpRequest, number: int, strategy: str) -> JsonResponse:
    """Posted locks are laid over the strategy, as a draft."""
    study = _own(request, number)
    form, draft = _form_of(study, strategy), DraftForm(request.POST)
    if not draft.is_valid():
        return field_errors(draft)
    locks = draft.cleaned_data["locks"] if request.method == "POST" else None
    return JsonResponse(describe_node(study, form, SolveKind(strategy), wanted_line(request), locks))


@require_safe
@never_cache
@refusals_in_json
def next_street(request: HttpRequest, number: int, strategy: str) -> JsonResponse:
    """The spot that follows a line when a card is dealt."""
    study = _own(request, number)
    form = _form_of(study, strategy)
    end = StoredSolve(study, form, SolveKind(strategy)).walk(wanted_line(request))
    board = parse_cards(f"{format_cards(form.spot.board)} {request.GET.get('card', '')}")
    if end.mix or is_over(end.betting) or len(board) != len(form.spot.board) + 1:
        raise InputError("one card is dealt when a street's betting ends with more to come")
    return JsonResponse(spot_fields(end.betting, board, end.ranges))


def _own(request: HttpRequest, number: int) -> Study:
    return owned_or_404(request, Study, pk=number, format=STUDY_FORMAT)


def _report(study: Study) -> JsonResponse:
    told = {name: getattr(study, name) for name in ("id", "state", "results", "error")}
    return JsonResponse(told | {"status": jobs.status_of(study)})


def _form_of(study: Study, strategy: str) -> SpotForm:
    if strategy not in study.results or not (form := SpotForm(study.spot)).is_valid():
        raise Http404
    return form
