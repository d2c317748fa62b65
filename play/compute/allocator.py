"""Keeping a process of many threads from growing."""

import ctypes
import platform

_M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """glibc gives threads heaps of their own, up to eight a core, and each keeps the most that it held.

    Call this before starting any thread. Nearly all allocation is under the GIL, so one heap costs no time.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def give_back_free_memory() -> None:
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
