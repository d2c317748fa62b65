"""Running a search on the pool, or finding out quickly that the pool is too busy."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from engine.jobs.pool import PoolFullError, Priority, shared_pool

Result = TypeVar("Result")

# Seconds to wait for a worker. A person at a table minds a wait more than a program does.
_PATIENCE = {Priority.TABLE: 0.5, Priority.API: 5.0}


async def search_unless_busy(priority: Priority, search: Callable[[], Result]) -> Result | None:
    try:
        job = shared_pool().submit(priority, search)
    except PoolFullError:
        return None
    result = asyncio.wrap_future(job)
    await asyncio.wait([result], timeout=_PATIENCE[priority])
    return None if job.cancel() else await result
