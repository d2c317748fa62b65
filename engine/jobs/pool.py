"""The server's threads for heavy work. Kernels release the GIL, so these really run side by side."""

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from functools import cache, partial
from typing import Any, TypeVar

Result = TypeVar("Result")
_Job = tuple[Future[Any], Callable[[], Any]]

_BACKGROUND_BACKLOG = 256  # jobs


class Priority(IntEnum):
    """Lower goes first. The value is also how many workers a job must leave idle for more urgent ones."""

    TABLE = 0
    API = 1
    BACKGROUND = 2


class PoolFullError(RuntimeError):
    """As many jobs of that priority are waiting as may."""


class Pool:
    def __init__(self, workers: int) -> None:
        if workers < len(Priority):
            raise ValueError(f"a pool needs at least {len(Priority)} workers")
        self._idle = workers
        self._backlogs = (2 * workers, 2 * workers, _BACKGROUND_BACKLOG)
        self._waiting: tuple[deque[_Job], ...] = tuple(deque() for _ in Priority)
        self._changed = threading.Condition()
        for number in range(workers):
            threading.Thread(target=self._work, name=f"pool-{number}", daemon=True).start()

    def submit(self, priority: Priority, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Queue a call, or raise PoolFullError. Cancelling the future works until the call starts."""
        future: Future[Result] = Future()
        with self._changed:
            queue = self._waiting[priority]
            for job in [job for job in queue if job[0].cancelled()]:
                queue.remove(job)
            if len(queue) >= self._backlogs[priority]:
                raise PoolFullError(f"{len(queue)} {priority.name.lower()} jobs are already waiting")
            queue.append((future, partial(function, *arguments)))
            self._changed.notify()
        return future

    def _work(self) -> None:
        while True:
            _run(*self._take())
            with self._changed:
                self._idle += 1
                self._changed.notify()

    def _take(self) -> _Job:
        with self._changed:
            while True:
                for priority, queue in enumerate(self._waiting):
                    if queue and self._idle > priority:
                        self._idle -= 1
                        return queue.popleft()
                self._changed.wait()


def _run(future: Future[Result], call: Callable[[], Result]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)


_creating = threading.Lock()


def shared_pool() -> Pool:
    """The one pool of this process. Background work gets at most all the cores but one."""
    with _creating:
        return _create_pool()


@cache
def _create_pool() -> Pool:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return Pool(max(cores, 2) + 1)
