"""Work that outlives a restart: django-tasks, stored in the database.

A task and its arguments name one row, so asking twice does the work once. A task that a kill interrupts
starts again from its top.
"""

import json
import time
from typing import Any, Literal, NamedTuple
from uuid import NAMESPACE_URL, UUID, uuid5

from django.db import transaction
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks.base import Task
from django_tasks_db.backend import DatabaseBackend
from django_tasks_db.models import DBTaskResult

from play.compute.runner import AGAIN, runner

__all__ = ["AGAIN", "OnceBackend", "Ticket", "cancel", "find", "finish", "report", "unfinished", "wait_for"]

_POLL = 0.05  # seconds

State = Literal["waiting", "running", "done", "failed"]
_STATES: dict[str, State] = {
    TaskResultStatus.READY: "waiting",
    TaskResultStatus.RUNNING: "running",
    TaskResultStatus.SUCCESSFUL: "done",
    TaskResultStatus.FAILED: "failed",
}


class Ticket(NamedTuple):
    state: State
    progress: Any  # what it last reported, while it runs
    result: Any  # once it is done


class OnceBackend(DatabaseBackend):
    def enqueue(self, task: Any, args: Any, kwargs: Any) -> Any:
        """A task that is waiting keeps its place. One that is running will run once more."""
        self.validate_task(task)
        now = timezone.now()
        fields = {
            "task_path": task.module_path,
            "args_kwargs": {"args": list(args), "kwargs": kwargs},
            "queue_name": task.queue_name,
            "priority": task.priority,
            "backend_name": self.alias,
            "run_after": now,
        }
        with transaction.atomic():
            row, _ = DBTaskResult.objects.select_for_update().get_or_create(
                fields, pk=_name(task, args, kwargs)
            )
            if row.status == TaskResultStatus.RUNNING:
                if (
                    row.started_at and row.run_after <= row.started_at
                ):  # a later time is how the runner learns of it
                    DBTaskResult.objects.filter(pk=row.pk).update(run_after=now)
            elif row.status != TaskResultStatus.READY:
                row.status, row.run_after, row.return_value = TaskResultStatus.READY, now, None
                row.save()
        transaction.on_commit(runner.wake)
        return row.task_result


def find(task: Task[..., Any], *arguments: Any) -> Ticket | None:
    if not (
        row := DBTaskResult.objects.filter(pk=_name(task, arguments))
        .values_list("status", "return_value")
        .first()
    ):
        return None
    state, value = _STATES[row[0]], row[1]
    return Ticket(state, value if state == "running" else None, value if state == "done" else None)


def unfinished(task: Task[..., Any]) -> list[list[Any]]:
    """The arguments of each call of a task that is waiting or running."""
    under_way = (TaskResultStatus.READY, TaskResultStatus.RUNNING)
    rows = DBTaskResult.objects.filter(task_path=task.module_path, status__in=under_way)
    return [call["args"] for call in rows.values_list("args_kwargs", flat=True)]


def finish(task: Task[..., Any], *arguments: Any, seconds: float) -> Ticket | None:
    task.enqueue(*arguments)
    return wait_for(task, *arguments, seconds=seconds)


def wait_for(task: Task[..., Any], *arguments: Any, seconds: float) -> Ticket | None:
    """Run an enqueued task on this thread, or wait up to `seconds` for the one that has it."""
    deadline = time.monotonic() + seconds
    while (ticket := find(task, *arguments)) and ticket.state in ("waiting", "running"):
        if time.monotonic() > deadline:
            break
        if not runner.run_one(pk=_name(task, arguments)):
            time.sleep(_POLL)
    return ticket


def cancel(task: Task[..., Any], *arguments: Any) -> None:
    """A running task finds out at its next `report`."""
    DBTaskResult.objects.filter(pk=_name(task, arguments)).delete()


def report(progress: object) -> bool:
    """Store the progress of the task that runs on this thread. False once it has been cancelled."""
    return bool(runner.current_row().update(return_value=progress))


def _name(task: Task[..., Any], arguments: Any, keywords: Any = None) -> UUID:
    return uuid5(NAMESPACE_URL, json.dumps([task.module_path, arguments, keywords or {}], sort_keys=True))
