"""Running a search on the pool, or finding out quickly that the pool is too busy."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import TypeVar

from engine.jobs.pool import PoolFullError, Priority, shared_pool

Result = TypeVar("Result")

# Seconds to wait for a worker. A person at a table minds a wait more than a program does.
_PATIENCE = {Priority.TABLE: 0.5, Priority.API: 5.0}
# So many tables refused in so many seconds mean that most cannot have a search, however long they wait.
_SWAMPED_REFUSALS, _SWAMPED_SECONDS = 10, 5.0

_refused_at = deque([float("-inf")], _SWAMPED_REFUSALS)
_tables_searching = 0


async def search_for_table(search: Callable[[], Result], is_behind: bool) -> Result | None:
    """When swamped, a table waits for no worker, and searches leave a core for dealing.

    None starts while the dealing `is_behind`, since that keeps every table waiting.
    """
    global _tables_searching
    result, swamped = None, time.monotonic() - _refused_at[0] < _SWAMPED_SECONDS
    cores = shared_pool().workers - 1
    if not is_behind and (not swamped or _tables_searching < cores - 1):
        _tables_searching += 1
        try:
            result = await search_unless_busy(Priority.TABLE, search)
        finally:
            _tables_searching -= 1
    if result is None:
        _refused_at.append(time.monotonic())
        shared_pool().hold_background(_SWAMPED_SECONDS)
    return result


async def search_unless_busy(priority: Priority, search: Callable[[], Result]) -> Result | None:
    try:
        job = shared_pool().submit(priority, search)
    except PoolFullError:
        return None
    result = asyncio.wrap_future(job)
    await asyncio.wait([result], timeout=_PATIENCE[priority])
    return None if job.cancel() else await result
