"""The executor on a Dask cluster. The scheduler gives the jobs of a lost worker to another."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from engine.errors import InputError

Result = TypeVar("Result")

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 30


class ClusterExecutor:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError("a cluster needs the extra: pip install 'bluffr[cluster]'") from error
        if not address.strip():
            raise InputError("the cluster's address is empty")
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {address}") from error
        try:
            self._client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            self._client.close()
            raise InputError(f"the Dask scheduler at {address} has no workers") from error
        self._pool = self._client.get_executor(pure=False)

    @property
    def workers(self) -> int:
        return max(sum(self._client.nthreads().values()), 1)

    def submit(self, function: Callable[..., Result], /, *arguments: Any) -> Future[Result]:
        future: Future[Result] = self._pool.submit(_Job(function, arguments))
        return future

    def prepare(self, function: Callable[..., object], /, *arguments: Any) -> None:
        job = _Job(function, arguments)
        self._client.gather(
            [
                self._client.submit(job, workers=[worker], allow_other_workers=True, pure=False)
                for worker in self._client.nthreads()
            ]
        )

    def close(self) -> None:
        self._pool.shutdown(wait=False)
        self._client.close()


class _Job:
    """Hides the arguments from Dask, which would search tuples and lists for tasks and rebuild them."""

    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self._function, self._arguments = function, arguments

    def __call__(self) -> Any:
        return self._function(*self._arguments)
