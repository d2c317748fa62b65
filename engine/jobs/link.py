"""A server's link to a Dask cluster, which may come and go while the server runs."""

import logging
import pickle
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from engine.errors import InputError
from engine.jobs.cluster import ClusterExecutor

Result = TypeVar("Result")
Watch = Callable[[Any], bool]  # is told of progress, and answers whether to go on

NEWS_SECONDS = 0.25  # between reports of progress
_CHECK_SECONDS = 1  # between counts of the workers, and between tries to connect

logger = logging.getLogger(__name__)


class ClusterLostError(RuntimeError):
    """The cluster cannot finish a call. Calls are pure, so the caller simply makes it again elsewhere."""


def stay_linked(address: str, use: Callable[["Link | None", int], None], until: threading.Event) -> None:
    """Tell `use` of the cluster and its number of threads whenever it has workers, and of its loss."""
    complaint = ""
    while not until.is_set():
        try:
            link = Link(address)
        except InputError as error:
            if str(error) != complaint:
                logger.warning("Heavy work runs on this server for now: %s", complaint := str(error))
            until.wait(_CHECK_SECONDS)
            continue
        complaint = ""
        use(link, link.count_threads())
        logger.info("Heavy work runs on the cluster at %s", address)
        while threads := link.count_threads():
            use(link, threads)
            if until.wait(_CHECK_SECONDS):
                break
        else:
            logger.warning("The cluster is gone, so heavy work runs on this server")
        use(None, 0)
        link.close()


class Link(ClusterExecutor):
    _closed = False

    def count_threads(self) -> int:
        """0 if the scheduler does not answer."""
        try:
            scheduler: Any = self._client.scheduler
            counts = self._client.sync(scheduler.ncores, callback_timeout=5 * _CHECK_SECONDS)
            return sum(counts.values())
        except Exception:
            return 0

    def close(self) -> None:
        self._closed = True
        with suppress(Exception):
            super().close()

    def call(
        self, function: Callable[..., Result], arguments: tuple[Any, ...], watch: Watch | None
    ) -> Result:
        with _or_lost():
            channel = _ProgressChannel(secrets.token_hex(8), self._client) if watch else None
            # Packed, because the scheduler would unpack the arguments too, and load their blueprint.
            future = self.submit(_run_packed, pickle.dumps((function, arguments)), channel and channel.name)
        try:
            while not wait([future], NEWS_SECONDS).done:
                if self._closed:
                    raise ClusterLostError
                if channel and watch:
                    channel.relay_to(watch)
            with _or_lost():
                result: Result = future.result()
                return result
        finally:
            if channel and not self._closed:
                channel.end(finished=future.done())


@contextmanager
def _or_lost() -> Iterator[None]:
    """A function's own exception counts as a loss too: run again by the caller, it raises that again."""
    try:
        yield
    except Exception as error:
        logger.warning("The cluster could not finish a job: %r", error)
        raise ClusterLostError from error


class _ProgressChannel:
    """Progress from a job, and the order to stop it. The scheduler holds both."""

    def __init__(self, name: str, client: Any = None) -> None:
        from distributed import Event, Variable

        self.name = name
        self._progress, self._stop = Variable(name, client), Event(name, client)
        self._told_at = float("-inf")

    def tell(self, progress: object) -> bool:
        """The watch that the job gets on its worker."""
        if time.monotonic() - self._told_at < NEWS_SECONDS:
            return True
        self._told_at = time.monotonic()
        self._progress.set(pickle.dumps(progress))
        return not self._stop.is_set()

    def relay_to(self, watch: Watch) -> None:
        with _or_lost():
            try:
                progress = pickle.loads(self._progress.get(timeout=NEWS_SECONDS))
            except TimeoutError:
                return
        if not watch(progress):
            with _or_lost():
                self._stop.set()

    def end(self, finished: bool) -> None:
        with suppress(Exception):
            self._progress.delete()
            if finished:
                self._stop.clear()
            else:
                self._stop.set()


def _run_packed(packed: bytes, channel_name: str | None) -> Any:
    function, arguments = pickle.loads(packed)
    return function(*arguments, _ProgressChannel(channel_name).tell) if channel_name else function(*arguments)
