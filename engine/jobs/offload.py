"""A server's heavy calls: on a Dask worker while a cluster is there, and otherwise on the calling thread.

The functions are pure, so a call that the cluster loses is simply made again here.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")
Watch = Callable[[Any], bool]  # is told of progress, and answers whether to go on


class ClusterLostError(RuntimeError):
    """The cluster cannot finish a call."""


class Cluster(Protocol):
    def call(
        self, function: Callable[..., Result], arguments: tuple[Any, ...], watch: Watch | None
    ) -> Result:
        """The function's result or its own exception, or else ClusterLostError."""


_cluster: Cluster | None = None


def use_cluster(cluster: Cluster | None) -> None:
    global _cluster
    _cluster = cluster


def offload(function: Callable[..., Result], *arguments: Any) -> Result:
    """`function(*arguments)`, for a module-level function of picklable values."""
    return _call(function, arguments, None)


def offload_watched(function: Callable[..., Result], *arguments: Any, watch: Watch) -> Result:
    """`function(*arguments, watch)`. From a cluster, `watch` hears the latest progress now and then."""
    return _call(function, arguments, watch)


def _call(function: Callable[..., Result], arguments: tuple[Any, ...], watch: Watch | None) -> Result:
    if cluster := _cluster:
        try:
            return cluster.call(function, arguments, watch)
        except ClusterLostError:
            pass
    return function(*arguments, watch) if watch else function(*arguments)
