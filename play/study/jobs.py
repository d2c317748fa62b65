"""Running a study behind every table and API call: first the full strategy, then the simplified one."""

import hashlib
import json
import logging
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import task

from engine.errors import InputError
from engine.search.study import Status, StoppedError, StudySolution, solve_full, solve_simplified
from play.compute import queue
from play.compute.capacity import BusyError, Priority, capacity
from play.models import Player
from play.study.forms import SpotForm, sentence
from play.study.models import STUDY_FORMAT, Strategy, Study, StudyNode
from play.study.nodes import pack_node

TIME_LIMIT = 300  # seconds of computing, for each of the two strategies
KEPT_STUDIES = 12  # of one player

_KEPT_FOR = timedelta(days=1)

logger = logging.getLogger(__name__)


def _typed(form: SpotForm) -> dict[str, str]:
    return {name: form.data.get(name, "") for name in form.fields}


def _digest(form: SpotForm) -> str:
    return hashlib.sha256(json.dumps([STUDY_FORMAT, _typed(form)]).encode()).hexdigest()


def earlier_study(player: Player, form: SpotForm) -> Study | None:
    """The same spot, if it is solved already or being solved."""
    study = Study.objects.filter(player=player, digest=_digest(form)).order_by("pk").last()
    return study if study and study.state in (Study.State.DONE, Study.State.RUNNING) else None


def start_study(player: Player, form: SpotForm) -> Study:
    """A player has one study under way at a time, so a new one cancels the last."""
    with transaction.atomic():
        Player.objects.select_for_update().get(pk=player.pk)
        cancel(own := Study.objects.filter(player=player))
        study = Study.objects.create(player=player, spot=_typed(form), digest=_digest(form))
        newest = list(own.order_by("-pk").values_list("pk", flat=True)[:KEPT_STUDIES])
        own.exclude(pk__in=newest).delete()
        solve_study.enqueue(study.pk)
    Study.objects.filter(updated_at__lt=timezone.now() - _KEPT_FOR).delete()
    return study


def cancel(studies: QuerySet[Study]) -> None:
    """The job finds out at its next report."""
    active = studies.filter(state__in=Study.ACTIVE)
    for number in active.values_list("pk", flat=True):
        queue.cancel(solve_study, number)
    active.update(state=Study.State.CANCELLED)


def status_of(study: Study) -> dict[str, Any]:
    """Of the solve under way."""
    ticket = queue.find(solve_study, study.pk)
    return (ticket and ticket.progress) or {}


def resume_studies() -> None:
    """A release before the queue left its studies without a task."""
    for number in Study.objects.filter(state__in=Study.ACTIVE).values_list("pk", flat=True):
        if not queue.find(solve_study, number):
            solve_study.enqueue(number)


def _update(study: Study, **fields: object) -> bool:
    """False once the study has been cancelled or deleted."""
    active = Study.objects.filter(pk=study.pk, state__in=Study.ACTIVE)
    return bool(active.update(**fields, updated_at=timezone.now()))


def _fail(study: Study, cause: str) -> None:
    _update(study, state=Study.State.FAILED, error=cause)


@task()
def solve_study(number: int) -> str | None:
    """The first strategy that is still unsolved; then to the back of the queue, so that others get a turn."""
    study = Study.objects.filter(pk=number).first()
    if not study or not _update(study, state=Study.State.RUNNING):
        return None
    strategy = Strategy.SIMPLIFIED if Strategy.FULL in study.results else Strategy.FULL
    try:
        if not (form := SpotForm(study.spot)).is_valid():
            raise InputError("this spot was stored by another version of Bluffr; solve it again")
        _store(study, form, strategy, _solve(form, strategy))
        return queue.AGAIN if strategy == Strategy.FULL else None
    except (OperationalError, InterfaceError, BusyError):
        raise  # the queue tries again
    except StoppedError:
        _fail(
            study,
            f"The solve passed the limit of {TIME_LIMIT} seconds. Ask for fewer sizes or less accuracy.",
        )
    except InputError as error:
        _fail(study, sentence(error))
    except Exception:
        logger.exception("%s failed", study)
        _fail(study, "The solve failed. The server's log has the cause.")
    return None


def _solve(form: SpotForm, strategy: Strategy) -> StudySolution:
    def watch(status: Status) -> bool:
        return queue.report(status._asdict())

    accuracy = form.cleaned_data["accuracy"]
    solve = (
        partial(solve_full, form.spot, accuracy)
        if strategy == Strategy.FULL
        else partial(solve_simplified, form.spot, form.keep, accuracy)
    )
    return capacity.run(Priority.BACKGROUND, solve, watch=watch, limit=TIME_LIMIT)


def _store(study: Study, form: SpotForm, strategy: Strategy, solution: StudySolution) -> None:
    pot, last = form.spot.pot, strategy == Strategy.SIMPLIFIED
    rows = [pack_node(study, strategy, line, node, pot) for line, node in solution.nodes.items()]
    study.results[strategy] = {name: value for name, value in solution._asdict().items() if name != "nodes"}
    with transaction.atomic():
        state = Study.State.DONE if last else Study.State.WAITING
        if not _update(study, state=state, results=study.results):
            return
        StudyNode.objects.bulk_create(rows)
