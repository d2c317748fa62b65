"""Running a search on the pool, or finding out quickly that the pool is too busy."""

import asyncio
import os
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from engine.jobs.pool import PoolFullError, Priority, shared_pool

Result = TypeVar("Result")

# Seconds to wait for a worker. A person at a table minds a wait more than a program does.
_PATIENCE = {Priority.TABLE: 0.5, Priority.API: 5.0}
# So many tables refused in so many seconds mean that most cannot have a search, however long they wait.
_SWAMPED_REFUSALS, _SWAMPED_SECONDS = 10, 5.0
_NICENESS = 5  # about a third of an ordinary thread's share of a busy core

_refused_at = deque([float("-inf")], _SWAMPED_REFUSALS)
_tables_searching = 0


async def search_for_table(search: Callable[[], Result]) -> Result | None:
    """When swamped, a table waits for no worker, and a few searches get what is left of the cores."""
    global _tables_searching
    result, swamped = None, time.monotonic() - _refused_at[0] < _SWAMPED_SECONDS
    if not swamped or _tables_searching < shared_pool().workers - 1:
        _tables_searching += 1
        try:
            result = await search_unless_busy(
                Priority.TABLE, partial(_give_way, search) if swamped else search
            )
        finally:
            _tables_searching -= 1
    if result is None:
        _refused_at.append(time.monotonic())
    return result


async def search_unless_busy(priority: Priority, search: Callable[[], Result]) -> Result | None:
    try:
        job = shared_pool().submit(priority, search)
    except PoolFullError:
        return None
    result = asyncio.wrap_future(job)
    await asyncio.wait([result], timeout=_PATIENCE[priority])
    return None if job.cancel() else await result


def _give_way(search: Callable[[], Result]) -> Result:
    """Only on Linux has a thread a priority of its own. It cannot be raised again, so we discard it."""
    if sys.platform != "linux":
        return search()
    with ThreadPoolExecutor(1, initializer=partial(os.nice, _NICENESS)) as thread:
        return thread.submit(search).result()
