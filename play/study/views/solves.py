"""Starting a solve, watching it, cancelling it and reading it."""

from typing import Any

from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.cards.deck import format_cards, parse_cards
from engine.errors import InputError
from engine.game.rules import is_over
from engine.search.study import check_trials, first_street
from engine.solver.equity import range_equities
from engine.solver.spot import Spot
from play.accounts.access import PlayerRequest, owned_or_404, with_player
from play.compute.capacity import BusyError, Priority, capacity
from play.study import jobs
from play.study.forms import SpotForm, sentence
from play.study.models import STUDY_FORMAT, Strategy, Study
from play.study.nodes import load_node, load_sizing
from play.study.views.answers import field_errors, problem, wanted_line
from play.study.walking import Walk, describe_walk, rounded, spot_fields, walk
from play.web.limits import HOUR, seconds_to_wait

SOLVES_PER_HOUR = 120  # for one player


@require_POST
@with_player
def start(request: PlayerRequest) -> JsonResponse:
    if not (form := SpotForm(request.POST)).is_valid():
        return field_errors(form)
    try:
        first_street(form.spot)
        check_trials(form.spot, form.keep)
    except InputError as error:
        form.add_error("bets", sentence(error))
        return field_errors(form)
    if not (study := jobs.earlier_study(request.user, form)):
        if wait := seconds_to_wait(f"studies:{request.user.pk}", SOLVES_PER_HOUR, HOUR):
            return problem(
                429, f"The limit is {SOLVES_PER_HOUR} solves an hour. Try again in {wait // 60 + 1} min."
            )
        study = jobs.start_study(request.user, form)
    return _report(study)


@require_safe
@never_cache
def status(request: HttpRequest, number: int) -> JsonResponse:
    return _report(_own(request, number))


@require_POST
def cancel(request: HttpRequest, number: int) -> JsonResponse:
    jobs.cancel(Study.objects.filter(pk=_own(request, number).pk))
    return _report(_own(request, number))


@require_safe
@never_cache
def node(request: HttpRequest, number: int, strategy: str) -> JsonResponse:
    study = _own(request, number)
    spot, end = _walk(request, study, strategy)
    try:
        equities = capacity.run(Priority.PAGE, _equities, spot, end, brief=True)
    except BusyError:
        return problem(503, "The server is too busy. Try again in a moment.")
    answer = describe_walk(end, spot.board) | {"equities": equities, "sizing": load_sizing(study, end.line)}
    if end.mix:
        solved = load_node(study, Strategy(strategy), end.line, spot.pot)
        values = [(end.mix.probabilities * solved.action_values).sum(axis=0), solved.waiting_values]
        by_seat = values[::-1] if end.betting.actor else values
        answer |= {"actionValues": rounded(solved.action_values), "values": list(map(rounded, by_seat))}
    return JsonResponse(answer)


@require_safe
@never_cache
def next_street(request: HttpRequest, number: int, strategy: str) -> JsonResponse:
    """The spot that follows a line when a card is dealt."""
    spot, end = _walk(request, _own(request, number), strategy)
    try:
        board = parse_cards(f"{format_cards(spot.board)} {request.GET.get('card', '')}")
        if end.mix or is_over(end.betting) or len(board) != len(spot.board) + 1:
            raise InputError("one card is dealt when a street's betting ends with more to come")
        return JsonResponse(spot_fields(end.betting, board, end.ranges))
    except InputError as error:
        return problem(422, sentence(error))


def _own(request: HttpRequest, number: int) -> Study:
    return owned_or_404(request, Study, pk=number, format=STUDY_FORMAT)


def _report(study: Study) -> JsonResponse:
    told = {name: getattr(study, name) for name in ("id", "state", "results", "error")}
    return JsonResponse(told | {"status": jobs.status_of(study)})


def _walk(request: HttpRequest, study: Study, strategy: str) -> tuple[Spot, Walk]:
    if strategy not in study.results or not (form := SpotForm(study.spot)).is_valid():
        raise Http404
    spot = form.spot
    end = walk(
        spot.start,
        spot.ranges,
        lambda line: load_node(study, Strategy(strategy), line, spot.pot).mix,
        wanted_line(request),
    )
    return spot, end


def _equities(spot: Spot, end: Walk) -> list[Any]:
    return [rounded(range_equities(spot.board, other)) for other in reversed(end.ranges)]
