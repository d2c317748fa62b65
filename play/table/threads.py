"""Getting work off the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

Result = TypeVar("Result")

_POSTGRESQL_CONNECTIONS = 4
_NOTICEABLE_QUEUE, _LONG_QUEUE = 8, 100  # jobs; the longer is most of a second's work
_BEHIND_SECONDS = 2.0

# SQLite has one writer, and threads that compete for it sleep between tries. One thread simply takes turns.
_database = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else _POSTGRESQL_CONNECTIONS, "database")
# Answers without a search take milliseconds, and must not wait behind searches in the pool.
_quick = ThreadPoolExecutor(2, "quick")
_queued = 0
_behind_until = 0.0


def is_behind() -> bool:
    """It stays so for as long as a search would take, since the queue also empties between bursts."""
    return time.monotonic() < _behind_until


def is_backed_up() -> bool:
    return _queued >= _LONG_QUEUE


async def on_database_thread(function: Callable[..., Result], *arguments: Any) -> Result:
    """These threads keep their connections: to open one for each action would cost more than the action."""
    global _queued, _behind_until
    _queued += 1
    if _queued >= _NOTICEABLE_QUEUE:
        _behind_until = time.monotonic() + _BEHIND_SECONDS
    try:
        return await asyncio.wrap_future(_database.submit(_reconnecting_after_errors, function, arguments))
    finally:
        _queued -= 1


async def on_quick_thread(function: Callable[..., Result], *arguments: Any) -> Result:
    return await asyncio.wrap_future(_quick.submit(function, *arguments))


def _reconnecting_after_errors(function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    try:
        return function(*arguments)
    except Error:
        connection.close()
        raise
