"""Running a study behind every table and API call: first the full strategy, then the simplified one."""

import hashlib
import json
import logging
import time
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from engine.errors import InputError
from engine.jobs.offload import offload_watched
from engine.jobs.pool import PoolFullError, Priority, shared_pool
from engine.search.study import Status, StoppedError, StudySolution, solve_full, solve_simplified
from play.models import Player
from play.study.forms import SpotForm, sentence
from play.study.models import STUDY_FORMAT, Strategy, Study, StudyNode
from play.study.nodes import pack_node

TIME_LIMIT = 300  # seconds, for each of the two strategies
KEPT_STUDIES = 12  # of one player

_KEPT_FOR = timedelta(days=1)
_REPORT_SECONDS = 0.3
# A job that has been silent for this long died with its server.
_SILENCE = {Study.State.RUNNING: timedelta(minutes=2), Study.State.WAITING: timedelta(minutes=15)}

logger = logging.getLogger(__name__)


def _typed(form: SpotForm) -> dict[str, str]:
    return {name: form.data.get(name, "") for name in form.fields}


def _digest(form: SpotForm) -> str:
    return hashlib.sha256(json.dumps([STUDY_FORMAT, _typed(form)]).encode()).hexdigest()


def earlier_study(player: Player, form: SpotForm) -> Study | None:
    """The same spot, if it is solved already or being solved."""
    study = Study.objects.filter(player=player, digest=_digest(form)).order_by("pk").last()
    return study if study and notice_death(study).state in (Study.State.DONE, Study.State.RUNNING) else None


def start_study(player: Player, form: SpotForm) -> Study:
    """A player has one study under way at a time, so a new one cancels the last."""
    with transaction.atomic():
        Player.objects.select_for_update().get(pk=player.pk)
        cancel(own := Study.objects.filter(player=player))
        study = Study.objects.create(player=player, spot=_typed(form), digest=_digest(form))
        newest = list(own.order_by("-pk").values_list("pk", flat=True)[:KEPT_STUDIES])
        own.exclude(pk__in=newest).delete()
    Study.objects.filter(updated_at__lt=timezone.now() - _KEPT_FOR).delete()
    _queue(study, form, Strategy.FULL)
    return study


def cancel(studies: QuerySet[Study]) -> None:
    """The job finds out at its next report."""
    studies.filter(state__in=Study.ACTIVE).update(state=Study.State.CANCELLED)


def notice_death(study: Study) -> Study:
    if study.state in _SILENCE and timezone.now() - study.updated_at > _SILENCE[Study.State(study.state)]:
        _fail(study, "The server lost this solve. Solve it again.")
        study.refresh_from_db()
    return study


def _update(study: Study, **fields: object) -> bool:
    """False once the study has been cancelled or deleted."""
    active = Study.objects.filter(pk=study.pk, state__in=Study.ACTIVE)
    return bool(active.update(**fields, updated_at=timezone.now()))


def _fail(study: Study, cause: str) -> None:
    _update(study, state=Study.State.FAILED, error=cause)


def _queue(study: Study, form: SpotForm, strategy: Strategy) -> None:
    try:
        shared_pool().submit(Priority.BACKGROUND, _run, study, form, strategy)
    except PoolFullError:
        _fail(study, "The server is too busy. Try again in a minute.")


def _run(study: Study, form: SpotForm, strategy: Strategy) -> None:
    try:
        if _update(study, state=Study.State.RUNNING, status={}):
            _store(study, form, strategy, _solve(study, form, strategy))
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
    finally:
        connection.close()


def _solve(study: Study, form: SpotForm, strategy: Strategy) -> StudySolution:
    started = reported = time.monotonic()

    def watch(status: Status) -> bool:
        nonlocal reported
        if (now := time.monotonic()) - reported < _REPORT_SECONDS:
            return True
        reported = now
        return _update(study, status=status._asdict()) and now - started < TIME_LIMIT

    accuracy = form.cleaned_data["accuracy"]
    if strategy == Strategy.FULL:
        return offload_watched(solve_full, form.spot, accuracy, watch=watch)
    return offload_watched(solve_simplified, form.spot, form.keep, accuracy, watch=watch)


def _store(study: Study, form: SpotForm, strategy: Strategy, solution: StudySolution) -> None:
    pot, last = form.spot.pot, strategy == Strategy.SIMPLIFIED
    rows = [pack_node(study, strategy, line, node, pot) for line, node in solution.nodes.items()]
    study.results[strategy] = {name: value for name, value in solution._asdict().items() if name != "nodes"}
    with transaction.atomic():
        state = Study.State.DONE if last else Study.State.WAITING
        if not _update(study, state=state, results=study.results, status={}):
            return
        StudyNode.objects.bulk_create(rows)
    if not last:
        # To the back of the queue, so that other players' jobs get a turn.
        _queue(study, form, Strategy.SIMPLIFIED)
