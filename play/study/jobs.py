"""Running a study: a quick answer at once, and then on the queue each solve to its full accuracy."""

import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import task

from engine.errors import InputError
from engine.game.rules import FLOP, RIVER, TURN
from engine.search.study import Plan, Status, StoppedError, StudySolution, solve_simplified, solve_street
from play.compute import queue
from play.compute.capacity import BusyError, Priority, capacity
from play.models import Player
from play.study.fields import sentence
from play.study.forms import SpotForm
from play.study.models import STUDY_FORMAT, BoardReport, SolveKind, Study, StudyNode
from play.study.nodes import load_solution, pack_node

TIME_LIMIT, EXACT_TIME_LIMIT = 300, 1800  # seconds of computing, for each solve
KEPT_STUDIES, STUDIES_UNDER_WAY = 24, 4  # of one player
# In the solver's estimated seconds. A turn is solved through every river, so it needs more to be readable.
QUICK_BUDGETS = {FLOP: 0.2, TURN: 0.5, RIVER: 0.2}

_KEPT_FOR = timedelta(days=1)
_SIMPLIFYING = ("simplify", "keep_bets", "keep_raises")

logger = logging.getLogger(__name__)


def _digest(typed: dict[str, str], *left_out: str) -> str:
    given = {name: text for name, text in typed.items() if text and name not in left_out}
    return hashlib.sha256(json.dumps([STUDY_FORMAT, given], sort_keys=True).encode()).hexdigest()


def stored_form(typed: dict[str, str]) -> SpotForm:
    if not (form := SpotForm(typed)).is_valid():
        raise InputError("this spot was stored by another version of Bluffr; solve it again")
    return form


def earlier_study(player: Player, form: SpotForm) -> Study | None:
    """The same spot, if it is solved already or being solved."""
    usable = Study.objects.filter(player=player, state__in=(Study.State.DONE, *Study.ACTIVE))
    return usable.filter(digest=_digest(form.typed)).order_by("pk").last()


def start_study(player: Player, form: SpotForm) -> Study:
    study = Study(player=player, spot=form.typed, digest=_digest(form.typed))
    solutions = _quick_answers(study, form)
    with transaction.atomic():
        Player.objects.select_for_update().get(pk=player.pk)
        study.save()
        for kind, solution in solutions.items():
            _store_nodes(study, form, kind, solution)
        _settle(study, form)
        _make_room(Study.objects.filter(player=player))
        if study.state in Study.ACTIVE:
            solve_study.enqueue(study.pk)
    Study.objects.filter(updated_at__lt=timezone.now() - _KEPT_FOR, names=None).delete()
    return study


def cancel(studies: QuerySet[Study], cause: str = "") -> None:
    """The job finds out at its next report."""
    numbers = list(studies.filter(state__in=Study.ACTIVE).values_list("pk", flat=True))
    for number in numbers:
        queue.cancel(solve_study, number)
    Study.objects.filter(pk__in=numbers, state__in=Study.ACTIVE).update(
        state=Study.State.CANCELLED, error=cause
    )


def leave(player: Player, number: int) -> None:
    """A tab has moved on from a solve. One that is exact, or has a name, is still wanted."""
    left = Study.objects.filter(player=player, pk=number, names=None)
    if not any(study.is_exact for study in left):
        cancel(left, "This solve was stopped when another tab left it.")


def status_of(study: Study) -> dict[str, Any]:
    """Of the solve under way."""
    ticket = queue.find(solve_study, study.pk)
    return (ticket and ticket.progress) or {}


def resume_studies() -> None:
    """A release before the queue left its studies without a task."""
    for number in Study.objects.filter(state__in=Study.ACTIVE).values_list("pk", flat=True):
        if not queue.find(solve_study, number):
            solve_study.enqueue(number)


@task()
def solve_study(number: int) -> str | None:
    """The first solve that is missing or quick; then to the back of the queue, so that others get a turn."""
    active = Study.objects.filter(pk=number, state__in=Study.ACTIVE)
    if not active.update(state=Study.State.RUNNING) or not (study := active.first()):
        return None
    with failures_told(active):
        form = stored_form(study.spot)
        kind = _unfinished(study, form)[0]
        solution = _solve(study, form, kind)
        study.results[kind] = _result(form, kind, solution, is_quick=False)
        with transaction.atomic():
            if active.select_for_update().exists():
                _store_nodes(study, form, kind, solution)
                _settle(study, form)
        return queue.AGAIN if _unfinished(study, form) else None
    return None


@contextmanager
def failures_told(active: QuerySet[Study] | QuerySet[BoardReport]) -> Iterator[None]:
    """End a job whose work fails, with the cause in words."""
    try:
        yield
        return
    except (OperationalError, InterfaceError, BusyError):
        raise  # the queue tries again
    except StoppedError:
        cause = "The solve passed the limit on its time. Ask for fewer sizes or less accuracy."
    except InputError as error:
        cause = sentence(error)
    except Exception:
        logger.exception("A solve for the study page failed")
        cause = "The solve failed. The server's log has the cause."
    active.update(state=Study.State.FAILED, error=cause)


def _kinds(form: SpotForm) -> list[SolveKind]:
    return [
        *[SolveKind.UNLOCKED] * bool(form.spot.locks),
        SolveKind.FULL,
        *[SolveKind.SIMPLIFIED] * bool(form.keep),
    ]


def _unfinished(study: Study, form: SpotForm) -> list[SolveKind]:
    return [kind for kind in _kinds(form) if kind not in study.results or study.results[kind].get("quick")]


def _solve_key(form: SpotForm, kind: SolveKind, exact: bool) -> str:
    """Equal for solves that come out the same, in whichever study they are."""
    left_out = [*_SIMPLIFYING * (kind != SolveKind.SIMPLIFIED), *["locks"] * (kind == SolveKind.UNLOCKED)]
    return _digest(form.typed | {"exact": "1" * exact}, *left_out)


def _result(form: SpotForm, kind: SolveKind, solution: StudySolution, is_quick: bool) -> dict[str, Any]:
    is_exact = form.plan.exact and not is_quick and kind != SolveKind.SIMPLIFIED
    figures = {name: value for name, value in solution._asdict().items() if name != "nodes"}
    return figures | {"quick": is_quick, "exact": is_exact, "key": _solve_key(form, kind, is_exact)}


def _quick_answers(study: Study, form: SpotForm) -> dict[SolveKind, StudySolution]:
    """What another study has solved already, or else a few iterations. On a busy server there are none."""
    solutions: dict[SolveKind, StudySolution] = {}
    finished = {
        result.get("key"): (other, SolveKind(kind))
        for other in Study.objects.filter(player=study.player).only("results")
        for kind, result in other.results.items()
        if not result.get("quick")
    }
    with suppress(BusyError):
        for kind in (kind for kind in _kinds(form) if kind != SolveKind.SIMPLIFIED):
            same, estimated = (
                finished.get(_solve_key(form, kind, exact)) for exact in (form.plan.exact, False)
            )
            if twin := same or estimated:
                solutions[kind], is_quick = load_solution(*twin, form.spot.pot), not same
            else:
                spot = form.spot._replace(locks=()) if kind == SolveKind.UNLOCKED else form.spot
                plan = Plan(form.plan.accuracy, QUICK_BUDGETS[spot.start.street])
                unlocked = solutions.get(SolveKind.UNLOCKED)
                solutions[kind] = capacity.run(Priority.PAGE, solve_street, spot, plan, unlocked)
                is_quick = form.plan.exact or solutions[kind].exploitability > plan.accuracy
                is_quick |= any(result["quick"] for result in study.results.values())
            study.results[kind] = _result(form, kind, solutions[kind], is_quick)
    return solutions


def _solve(study: Study, form: SpotForm, kind: SolveKind) -> StudySolution:
    def watch(status: Status) -> bool:
        return queue.report(status._asdict() | {"kind": kind})

    spot, plan = form.spot, form.plan
    if kind == SolveKind.SIMPLIFIED and form.keep:
        solve = partial(solve_simplified, spot, form.keep, plan.accuracy)
    elif kind == SolveKind.FULL and spot.locks:
        solve = partial(solve_street, spot, plan, load_solution(study, SolveKind.UNLOCKED, spot.pot))
    else:
        solve = partial(solve_street, spot._replace(locks=()), plan, None)
    limit = EXACT_TIME_LIMIT if plan.exact else TIME_LIMIT
    return capacity.run(Priority.BACKGROUND, solve, watch=watch, limit=limit)


def _store_nodes(study: Study, form: SpotForm, kind: SolveKind, solution: StudySolution) -> None:
    StudyNode.objects.filter(study=study, strategy=kind).delete()
    StudyNode.objects.bulk_create(
        pack_node(study, kind, line, node, form.spot.pot) for line, node in solution.nodes.items()
    )


def _settle(study: Study, form: SpotForm) -> None:
    study.state = Study.State.WAITING if _unfinished(study, form) else Study.State.DONE
    study.updated_at = timezone.now()
    study.save(update_fields=["state", "results", "updated_at"])


def _make_room(own: QuerySet[Study]) -> None:
    """An exact solve takes gigabytes, so a player has one at a time."""
    active = list(own.filter(state__in=Study.ACTIVE).order_by("-pk"))
    exact = [study.pk for study in active if study.is_exact]
    cancel(own.filter(pk__in=exact[1:]), "This solve was stopped because you started another exact one.")
    cancel(
        own.filter(pk__in=[study.pk for study in active[STUDIES_UNDER_WAY:]]),
        f"This solve was stopped to make room: you can have {STUDIES_UNDER_WAY} under way, in all your tabs.",
    )
    unnamed = own.filter(names=None).exclude(state__in=Study.ACTIVE).order_by("-pk")
    own.filter(pk__in=list(unnamed.values_list("pk", flat=True))[KEPT_STUDIES:]).delete()
