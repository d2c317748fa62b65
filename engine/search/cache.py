"""A bounded cache that threads can share. It saves time, and never changes a result."""

from collections.abc import Hashable
from operator import itemgetter
from threading import Lock
from typing import Any

from cachetools import LRUCache


class Cache:
    def __init__(self, megabytes: int = 96) -> None:
        self._kept: LRUCache[Hashable, tuple[Any, int]] = LRUCache(megabytes << 20, itemgetter(1))
        self._lock = Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._kept.get(key, (None, 0))[0]

    def put(self, key: Hashable, value: object, size: int) -> None:
        """`size` is in bytes."""
        with self._lock:
            self._kept[key] = value, size


PROCESS_CACHE = Cache()  # what the table, the API and review pass in, so that they share their solves
