"""The one way to compute: a call waits for its turn, and then runs in a worker or on the cluster."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from django.db import Error, connection

from engine.jobs.executor import available_cores
from engine.jobs.link import ClusterLostError, Link, Watch, stay_linked
from play.compute.turns import BusyError, Priority, Turn, Turns
from play.compute.workers import WorkerLostError, WorkerProcesses

__all__ = ["BusyError", "Capacity", "Priority", "WorkerLostError", "capacity"]

Result = TypeVar("Result")

# Seconds to wait for a core.
WAITS = {Priority.TABLE: 3.0, Priority.PAGE: 10.0, Priority.API: 5.0, Priority.BACKGROUND: math.inf}

_SLICE = 2.0  # seconds that a long call keeps its core before it goes to the back of its line
_MOST_THREADS = 1024  # never reached: the lines are bounded, and idle threads are used again
_POSTGRESQL_CONNECTIONS = 4
_OVERRUN = 100  # changes waiting for the database: most of a second's work


@dataclass
class _Call:
    turn: Turn
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    wait: float
    key: int | None
    watch: Watch | None
    limit: float


class Capacity:
    """Until it is given workers, as in a command or a test, calls run on threads of this process."""

    def __init__(self, cores: int) -> None:
        self._own_cores = cores
        self.turns = Turns(cores)
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "call")
        self._workers: WorkerProcesses | None = None
        self._cluster: Link | None = None
        # SQLite has one writer, and threads that compete for it sleep between tries. One thread takes turns.
        self._dealers = ThreadPoolExecutor(
            1 if connection.vendor == "sqlite" else _POSTGRESQL_CONNECTIONS, "dealer"
        )
        self._undealt = 0

    def start_workers(self, count: int, prepare: str) -> WorkerProcesses:
        self._workers = WorkerProcesses(count, 4 * self._own_cores + 8, prepare)
        return self._workers

    def stay_linked(self, address: str, until: threading.Event) -> None:
        """Use a Dask cluster whenever it has workers. Blocks."""

        def use(cluster: Link | None, threads: int) -> None:
            self._cluster, self.turns.cores = cluster, max(self._own_cores, threads)

        stay_linked(address, use, until)

    def submit(
        self,
        priority: Priority,
        function: Callable[..., Result],
        *arguments: Any,
        wait: float | None = None,
        key: int | None = None,
        brief: bool = False,
        watch: Watch | None = None,
        limit: float = math.inf,
    ) -> Future[Result]:
        """`function(*arguments)`, for a module-level function of picklable values. It never blocks.

        The future raises BusyError if no core is free within `wait` seconds. Calls with one `key` go to one
        worker. A `watch` is passed as a last argument; it hears progress, and answers whether to go on. The
        answer is no once the call has computed for `limit` seconds.
        """
        wait = WAITS[priority] if wait is None else wait
        call = _Call(Turn(priority, brief), function, arguments, wait, key, watch, limit)
        future: Future[Result] = Future()
        try:
            self.turns.join(call.turn)
        except BusyError as refusal:
            future.set_exception(refusal)
        else:
            self._threads.submit(self._settle, future, call)
        return future

    def run(
        self,
        priority: Priority,
        function: Callable[..., Result],
        *arguments: Any,
        wait: float | None = None,
        key: int | None = None,
        brief: bool = False,
        watch: Watch | None = None,
        limit: float = math.inf,
    ) -> Result:
        """`submit`, and wait. `watch` is called on the caller's thread."""
        wait = WAITS[priority] if wait is None else wait
        call = _Call(Turn(priority, brief), function, arguments, wait, key, watch, limit)
        with self._taking(call.turn, wait):
            result: Result = self._perform(call)
            return result

    @contextmanager
    def turn(self, priority: Priority) -> Iterator[None]:
        """For a short step that needs the database, and so has to run here."""
        with self._taking(Turn(priority), math.inf):
            yield

    @property
    def is_overrun(self) -> bool:
        """So far behind with dealing that one more table would only slow the others."""
        return self._undealt >= _OVERRUN

    async def deal(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """A table's few milliseconds of work. It is never refused, and its threads keep their connections."""
        self._undealt += 1
        try:
            return await asyncio.wrap_future(self._dealers.submit(_reconnecting, function, arguments))
        finally:
            self._undealt -= 1

    @contextmanager
    def _taking(self, turn: Turn, wait: float) -> Iterator[None]:
        self.turns.join(turn)
        try:
            self.turns.begin(turn, wait)
            yield
        finally:
            self.turns.end(turn)

    def _settle(self, future: Future[Any], call: _Call) -> None:
        # The turn ends first, so that whoever waits for the future finds its core free.
        try:
            try:
                self.turns.begin(call.turn, call.wait)
                if not future.set_running_or_notify_cancel():
                    return
                result = self._perform(call)
            finally:
                self.turns.end(call.turn)
        except BaseException as error:
            if not future.cancelled():
                future.set_exception(error)
        else:
            future.set_result(result)

    def _perform(self, call: _Call) -> Any:
        function, arguments = call.function, call.arguments
        watch = call.watch and partial(self._watch, call, call.watch)
        if (cluster := self._cluster) and _is_the_engines(function):
            with suppress(ClusterLostError):
                return cluster.call(function, arguments, watch)
        if not self._workers:
            return function(*arguments, watch) if watch else function(*arguments)
        if call.turn.priority != Priority.TABLE:  # a table has the blueprint, and no time for a second try
            with suppress(WorkerLostError):
                return self._workers.call(function, arguments, watch, call.key)
        return self._workers.call(function, arguments, watch, call.key)

    def _watch(self, call: _Call, watch: Watch, progress: object) -> bool:
        """The call stands still until this returns, so this is where a long one gives way."""
        held = time.monotonic() - call.turn.since
        if not watch(progress) or held > call.limit:
            return False
        if held > _SLICE and not self._cluster:
            call.limit -= held
            self.turns.rejoin(call.turn)
        return True


def _is_the_engines(function: Callable[..., Any]) -> bool:
    """A cluster's workers have no Django."""
    return (function.func if isinstance(function, partial) else function).__module__.startswith("engine.")


def _reconnecting(function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    try:
        return function(*arguments)
    except Error:
        connection.close()
        raise


capacity = Capacity(available_cores())
