"""Local worker processes. They are spawned, because Numba does not survive a fork."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from multiprocessing.connection import Connection
from multiprocessing.synchronize import Barrier
from typing import Any, TypeVar

Result = TypeVar("Result")

_all_workers: Barrier  # set in each worker


class ProcessExecutor:
    def __init__(self, workers: int) -> None:
        self.workers = workers
        context = multiprocessing.get_context("spawn")
        lifeline, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(
            workers, context, initializer=_start_worker, initargs=(lifeline, context.Barrier(workers))
        )

    def submit(self, function: Callable[..., Result], /, *arguments: Any) -> Future[Result]:
        with interrupts_held():
            return self._pool.submit(function, *arguments)

    def prepare(self, function: Callable[..., object], /, *arguments: Any) -> None:
        for future in as_completed(
            [self.submit(_run_in_each, function, arguments) for _ in range(self.workers)]
        ):
            future.result()

    def close(self) -> None:
        self._lifeline.close()
        self._pool.shutdown()


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A worker spawned in here inherits the mask, so Ctrl-C cannot catch it while it imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection, all_workers: Barrier) -> None:
    """Leave Ctrl-C to the parent, and end as soon as it closes the executor or dies."""
    global _all_workers
    _all_workers = all_workers
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # standard output is the parent's, and may be one JSON document

    def exit_with_parent() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()


def _run_in_each(function: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    _all_workers.wait()  # or one quick worker would take several of these
    function(*arguments)
