"""Review's background work. The queues are in the database; this runs one short step of them at a time."""

import logging
import threading
from collections.abc import Callable

from django.db import connection

from engine.jobs.pool import PoolFullError, Priority, shared_pool
from play.review.entries import count_some
from play.review.grading import grade_some, regrade_some
from play.review.importing import import_some
from play.review.luck import adjust_some
from play.review.self_play import measure_some

logger = logging.getLogger(__name__)

# Each does a little and says whether it found anything to do.
TASKS: tuple[Callable[[], bool], ...] = (adjust_some, import_some, count_some, measure_some, grade_some)

_lock = threading.Lock()
_scheduled = _woken = False


def wake() -> None:
    """See that whatever is waiting gets done. Returns at once."""
    global _scheduled, _woken
    with _lock:
        _woken = True
        if not _scheduled:
            try:
                shared_pool().submit(Priority.BACKGROUND, _take_turn)
                _scheduled = True
            except PoolFullError:
                logger.warning("Review's background work waits for the next hand: the pool is full")


def step() -> bool:
    """A little of every task. False when none of them got anything done."""
    busy = [_attempt(task) for task in TASKS]
    return any(busy) or _attempt(regrade_some)  # Old grades wait until there is nothing else to do.


def _attempt(task: Callable[[], bool]) -> bool:
    try:
        return task()
    except Exception:
        logger.exception("The background task %s failed", task.__name__)
        return False


def _take_turn() -> None:
    global _scheduled, _woken
    with _lock:
        _woken = False
    busy = step()
    connection.close()
    with _lock:
        _scheduled, again = False, busy or _woken
    if again:
        wake()
