"""How much memory a solve may take."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from engine.errors import InputError

_ASSUMED_BYTES = 8 * 10**9  # where the system does not say
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


class MemoryLimitError(InputError):
    """A tree would not fit."""


@cache
def default_memory_limit() -> int:
    """Half of what this machine or container has."""
    total = _ASSUMED_BYTES
    with suppress(AttributeError, ValueError, OSError):
        total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(ValueError, OSError):
        total = min(total, int(_CONTAINER_LIMIT.read_text()))
    return total // 2


def format_bytes(count: float) -> str:
    """
    >>> format_bytes(2_460_000), format_bytes(12.34e9)
    ('2.5 MB', '12.3 GB')
    """
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:.1f} MB"
