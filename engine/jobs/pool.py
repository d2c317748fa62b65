"""The server's threads for heavy work. Kernels release the GIL, so these really run side by side."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from functools import cache, partial
from typing import Any, TypeVar

from engine.jobs.executor import available_cores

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
        self._fewest = workers
        self.workers = self._threads = self._busy = 0
        self._waiting: tuple[deque[_Job], ...] = tuple(deque() for _ in Priority)
        self._changed = threading.Condition()
        self._held_until = 0.0
        self.fit_to(0)

    def fit_to(self, cores: int) -> None:
        """Have enough workers to keep a cluster of so many cores busy, and never fewer than at first."""
        with self._changed:
            self.workers = max(self._fewest, cores + 1)
            while self._threads < self.workers:
                self._threads += 1
                threading.Thread(target=self._work, name=f"pool-{self._threads}", daemon=True).start()
            self._changed.notify_all()

    def hold_background(self, seconds: float) -> None:
        """Start no background job for this long. Idle workers do not mean idle cores."""
        with self._changed:
            self._held_until = time.monotonic() + seconds

    def submit(self, priority: Priority, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Queue a call, or raise PoolFullError. Cancelling the future works until the call starts."""
        future: Future[Result] = Future()
        with self._changed:
            queue = self._waiting[priority]
            for job in [job for job in queue if job[0].cancelled()]:
                queue.remove(job)
            if len(queue) >= (_BACKGROUND_BACKLOG if priority == Priority.BACKGROUND else 2 * self.workers):
                raise PoolFullError(f"{len(queue)} {priority.name.lower()} jobs are already waiting")
            queue.append((future, partial(function, *arguments)))
            self._changed.notify()
        return future

    def _work(self) -> None:
        while True:
            _run(*self._take())
            with self._changed:
                self._busy -= 1
                self._changed.notify()

    def _take(self) -> _Job:
        with self._changed:
            while True:
                held = max(self._held_until - time.monotonic(), 0)
                for priority, queue in enumerate(self._waiting[: Priority.BACKGROUND if held else None]):
                    if queue and self.workers - self._busy > priority:
                        self._busy += 1
                        return queue.popleft()
                self._changed.wait(held or None)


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
    return Pool(max(available_cores(), 2) + 1)
