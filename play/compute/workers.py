"""The processes that compute, away from the one that holds the sockets. A dead one is replaced."""

import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import Any

import django
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string

from engine.errors import InputError
from engine.jobs.link import NEWS_SECONDS, Watch
from engine.jobs.processes import interrupts_held
from play.compute.allocator import share_one_heap

_NICENESS = 5  # the sockets come first
_RESTART_PAUSE = 5  # seconds after a worker that could not even start
_START_PATIENCE = 30  # seconds that a call waits when every worker is starting

logger = logging.getLogger(__name__)

Pipe = Any  # one end of multiprocessing's, whose class differs between systems


class WorkerLostError(Exception):
    """The worker died with the call."""


class WorkerProcesses:
    """Each has a thread for every call under way. Kernels release the GIL, so one can fill several cores."""

    def __init__(self, count: int, calls: int, prepare: str) -> None:
        """One worker can have `calls` at once. `prepare` names a function that each runs first."""
        self._calls, self._prepare = calls, prepare
        self._changed = threading.Condition()
        self._pipes: list[LifoQueue[Pipe] | None] = [None] * count  # the idle ones of each ready worker
        self._tried = threading.Event()
        for place in range(count):
            threading.Thread(target=self._keep_alive, args=[place], name="worker", daemon=True).start()

    def wait_until_started(self) -> None:
        self._tried.wait()

    def call(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], watch: Watch | None, key: int | None
    ) -> Any:
        pipes = self._worker_for(key)
        pipe = pipes.get()
        try:
            kind, value = _exchange(pipe, pickle.dumps((function, arguments, watch is not None)))
            while watch and kind == "progress":
                try:
                    goes_on = watch(value)
                except BaseException:
                    _exchange_until_done(pipe)
                    raise
                kind, value = _exchange(pipe, pickle.dumps(goes_on))
        except WorkerLostError:
            self._forget(pipes)
            raise
        finally:
            pipes.put(pipe)
        if kind == "error":
            raise value
        return value

    def _worker_for(self, key: int | None) -> LifoQueue[Pipe]:
        """Always the same one, whose cache has the key's earlier solves; while it is down, the next.

        The last takes the calls without a key. Many are plain Python, and would keep the GIL from searches.
        """
        keyed = max(len(self._pipes) - 1, 1)
        first = -1 if key is None else key % keyed
        with self._changed:
            if not self._changed.wait_for(lambda: any(self._pipes), _START_PATIENCE):
                raise WorkerLostError("no worker is running")
            return next(filter(None, self._pipes[first:] + self._pipes[:first]))

    def _forget(self, pipes: LifoQueue[Pipe]) -> None:
        with self._changed:
            self._pipes = [None if each is pipes else each for each in self._pipes]

    def _keep_alive(self, place: int) -> None:
        if place:
            self._tried.wait()  # or on a first start each would compile the same code
        while True:
            pipes: LifoQueue[Pipe] = LifoQueue()
            try:
                process = self._spawn(pipes)
            except (OSError, EOFError) as error:
                logger.error("A worker could not start: %r", error)
                self._tried.set()
                time.sleep(_RESTART_PAUSE)
                continue
            with self._changed:
                self._pipes[place] = pipes
                self._changed.notify_all()
            self._tried.set()
            process.join()
            self._forget(pipes)
            if not threading.main_thread().is_alive():
                return
            logger.warning("Worker %s ended with status %s; starting another", process.pid, process.exitcode)

    def _spawn(self, pipes: LifoQueue[Pipe]) -> BaseProcess:
        context = multiprocessing.get_context("spawn")  # Numba does not survive a fork
        ours, theirs = zip(*(context.Pipe() for _ in range(self._calls)), strict=True)
        process = context.Process(target=_work, args=(theirs, self._prepare), daemon=True)
        with interrupts_held():
            process.start()
        for pipe in theirs:
            pipe.close()
        ours[0].recv()  # that it is ready
        for pipe in ours:
            pipes.put(pipe)
        return process


def _exchange(pipe: Pipe, message: bytes) -> tuple[str, Any]:
    try:
        pipe.send_bytes(message)
        reply = pipe.recv_bytes()
    except (OSError, EOFError) as error:
        raise WorkerLostError("the worker died") from error
    kind, value = pickle.loads(reply)
    return kind, value


def _exchange_until_done(pipe: Pipe) -> None:
    """Stop a call, so that its pipe is fit for the next."""
    while _exchange(pipe, pickle.dumps(False))[0] == "progress":
        pass


# The rest runs in the worker.


def _work(pipes: tuple[Pipe, ...], prepare: str) -> None:
    share_one_heap()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    sys.stdout = sys.stderr
    django.setup()
    with suppress(InputError, OSError, DatabaseError):  # the server reports these, and calls need none of it
        import_string(prepare)()
    connection.close()
    if sys.platform != "win32":
        os.nice(_NICENESS)
    for pipe in pipes:
        threading.Thread(target=_serve, args=[pipe], daemon=True).start()
    pipes[0].send("ready")
    _exit_with_parent()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)  # an ordinary exit would free a running kernel's arrays under it


def _serve(pipe: Pipe) -> None:
    with suppress(OSError, EOFError):
        while True:
            pipe.send_bytes(_answer(pipe, pipe.recv_bytes()))


def _answer(pipe: Pipe, call: bytes) -> bytes:
    told_at, goes_on = float("-inf"), True

    def tell(progress: object) -> bool:
        nonlocal told_at, goes_on
        if goes_on and time.monotonic() - told_at >= NEWS_SECONDS:
            pipe.send(("progress", progress))
            goes_on, told_at = pipe.recv(), time.monotonic()
        return goes_on

    try:
        function, arguments, is_watched = pickle.loads(call)
        return pickle.dumps(("result", function(*arguments, tell) if is_watched else function(*arguments)))
    except Exception as error:
        error.add_note(f"In the worker: {traceback.format_exc()}")
        try:
            return pickle.dumps(("error", error))
        except Exception:
            return pickle.dumps(("error", RuntimeError(traceback.format_exc())))
