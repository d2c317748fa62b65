"""Runs the queue's tasks, in a server or in a process of its own.

The library's own worker would leave a task marked as running for ever after a kill. This one holds a numbered
file lock, which the system frees however the process ends, and takes back the tasks of any free number.
"""

import logging
import threading
import time
from contextlib import suppress
from datetime import timedelta
from itertools import count
from pathlib import Path
from typing import Any, NoReturn
from uuid import UUID

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult, DBTaskResultQuerySet
from filelock import FileLock, Timeout

from play.compute.capacity import BusyError, capacity

AGAIN = "again"  # what a task returns when it has more to do; it goes to the back of the queue

_POLL = 1.0  # seconds between looks for what other processes have enqueued, or left
_RETRY = timedelta(seconds=5)
_KEPT = timedelta(hours=1)  # a result
_PASSING = (OperationalError, InterfaceError, BusyError)

Row = DBTaskResult[..., Any]

logger = logging.getLogger(__name__)


class TaskRunner:
    def __init__(self) -> None:
        self._claiming = threading.RLock()
        self._running: dict[UUID, str] = {}  # the queue of each
        self._thread = threading.local()
        self._woken = threading.Event()
        self._started = threading.Lock()
        self._number = ""
        self._lock: FileLock | None = None

    def wake(self) -> None:
        self._woken.set()
        if settings.RUNS_TASKS and self._started.acquire(blocking=False):
            threading.Thread(target=self.run_for_ever, name="runner", daemon=True).start()

    def run_for_ever(self) -> NoReturn:
        self._started.acquire(blocking=False)
        tidied_at = float("-inf")
        while True:
            self._woken.clear()
            try:
                if time.monotonic() - tidied_at >= _POLL:
                    self.tidy()
                    tidied_at = time.monotonic()
                for queue in settings.TASKS["default"]["QUEUES"]:
                    while self._has_room(queue) and (row := self._claim(queue_name=queue)):
                        threading.Thread(target=self._run_apart, args=[row], name="task", daemon=True).start()
            except Exception as error:
                logger.warning("Background work waits: %s", error)
                connection.close()
                time.sleep(_POLL)
            self._woken.wait(_POLL)

    def run_one(self, **lookup: Any) -> bool:
        """Run the next task on this thread. False if none is ready."""
        if row := self._claim(**lookup):
            self._run(row)
        return row is not None

    def run_all(self) -> None:
        while self.run_one():
            pass

    def current_row(self) -> QuerySet[Row]:
        """Empty once the task on this thread has been cancelled."""
        row: Row = self._thread.row
        return DBTaskResult.objects.filter(pk=row.pk, status=row.status, started_at=row.started_at)

    def tidy(self) -> None:
        """Put back the tasks that nobody is running after all, and drop old results."""
        with self._claiming:
            own = self._own_number()
            running = _rows().running().exclude(pk__in=list(self._running))
            for pk, (*_, number) in running.values_list("pk", "worker_ids"):
                left = running.filter(pk=pk, worker_ids=[number])
                if number == own:
                    left.update(status=TaskResultStatus.READY)
                else:
                    with suppress(Timeout), _lock_of(number):
                        left.update(status=TaskResultStatus.READY)
        if (old := _rows().finished().filter(finished_at__lt=timezone.now() - _KEPT)).exists():
            old.delete()

    def _own_number(self) -> str:
        for number in map(str, () if self._lock else count()):
            with suppress(Timeout):
                (lock := _lock_of(number)).acquire()
                self._number, self._lock = number, lock
                break
        return self._number

    def _has_room(self, queue: str) -> bool:
        """More tasks than cores, so that long ones leave room. They take turns through `capacity`."""
        return list(self._running.values()).count(queue) < capacity.turns.cores + 2

    def _claim(self, **lookup: Any) -> Row | None:
        with self._claiming:
            ready = _rows().ready().filter(**lookup).exclude(pk__in=list(self._running))
            if not ready.exists():  # which takes no lock, so that looking keeps no table waiting
                return None
            with transaction.atomic():
                if row := ready.get_locked():
                    row.worker_ids = []
                    row.claim(self._own_number())
            if row:
                self._running[row.pk] = row.queue_name
            return row

    def _run_apart(self, row: Row) -> None:
        try:
            self._run(row)
        except _PASSING as error:
            logger.warning("%s will run again: %s", row.task_path, error)
        finally:
            connection.close()
            self._woken.set()

    def _run(self, row: Row) -> None:
        self._thread.row = row
        try:
            self._conclude(row, row.task.call(*row.args_kwargs["args"], **row.args_kwargs["kwargs"]))
        except _PASSING as error:
            logger.warning("%s will run again: %r", row.task_path, error)
            self.current_row().update(status=TaskResultStatus.READY, run_after=timezone.now() + _RETRY)
        except Exception as error:
            logger.exception("%s failed", row.task_path)
            cause = f"{type(error).__module__}.{type(error).__qualname__}"
            self.current_row().update(
                status=TaskResultStatus.FAILED, finished_at=timezone.now(), exception_class_path=cause
            )
        finally:
            del self._running[row.pk]

    def _conclude(self, row: Row, result: object) -> None:
        now, not_asked_again = timezone.now(), self.current_row().filter(run_after=row.run_after)
        done = {"status": TaskResultStatus.SUCCESSFUL, "finished_at": now, "return_value": result}
        if result == AGAIN or not not_asked_again.update(**done):
            self.current_row().update(status=TaskResultStatus.READY, run_after=now, return_value=None)


def _rows() -> DBTaskResultQuerySet:
    return DBTaskResult.objects.all()


def _lock_of(number: str) -> FileLock:
    return FileLock(Path(settings.BLUFFR_HOME, f"runner-{number}.lock"), blocking=False, thread_local=False)


runner = TaskRunner()
