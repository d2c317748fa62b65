"""Where heavy work runs: in this process, on local workers, or on a Dask cluster.

A job is a module-level function of plain values, so it gives the same result anywhere and can run again.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")

_JOBS_PER_WORKER = 4  # enough in flight that a slow job does not leave the other workers idle


class Executor(Protocol):
    @property
    def workers(self) -> int:
        """How many jobs run at once."""

    def submit(self, function: Callable[..., Result], /, *arguments: Any) -> Future[Result]: ...

    def prepare(self, function: Callable[..., object], /, *arguments: Any) -> None:
        """Run a function once in every worker process and wait: to compile, or to load tables."""

    def close(self) -> None:
        """Drop the jobs that have not finished."""


class InlineExecutor:
    """One worker: the caller."""

    workers = 1

    def submit(self, function: Callable[..., Result], /, *arguments: Any) -> Future[Result]:
        future: Future[Result] = Future()
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future

    def prepare(self, function: Callable[..., object], /, *arguments: Any) -> None:
        function(*arguments)

    def close(self) -> None:
        """Every job has already finished."""


class ThreadExecutor:
    """For short jobs that spend their time in kernels, which release the GIL."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self._pool = ThreadPoolExecutor(workers)

    def submit(self, function: Callable[..., Result], /, *arguments: Any) -> Future[Result]:
        return self._pool.submit(function, *arguments)

    def prepare(self, function: Callable[..., object], /, *arguments: Any) -> None:
        function(*arguments)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def open_executor(
    workers: int | None = None, cluster: str | None = None, *, threads: bool = False
) -> "closing[Executor]":
    """Use in a `with`. Local workers are one to a core unless told, and are processes unless `threads`."""
    if cluster is not None:
        from engine.jobs.cluster import ClusterExecutor

        return closing(ClusterExecutor(cluster))
    workers = workers or available_cores()
    if workers == 1:
        return closing(InlineExecutor())
    if threads:
        return closing(ThreadExecutor(workers))
    from engine.jobs.processes import ProcessExecutor

    return closing(ProcessExecutor(workers))


def run_jobs(
    executor: Executor, function: Callable[..., Result], jobs: Iterable[tuple[Any, ...]]
) -> Iterator[Result]:
    """The result of `function(*job)` for each job, in order, with only a few jobs in flight at a time."""
    in_flight = 1 if isinstance(executor, InlineExecutor) else _JOBS_PER_WORKER * executor.workers
    futures = (executor.submit(function, *job) for job in jobs)
    running = deque(islice(futures, in_flight))
    while running:
        yield running.popleft().result()
        running.extend(islice(futures, 1))
