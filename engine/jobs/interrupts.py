"""Ctrl-C that is safe around kernels."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_stack
from types import FrameType
from typing import NoReturn

# Numba calls this module while it hands back a kernel's result, and does not check for an exception from it.
_UNSAFE_MODULE = "numba.core.serialize"


def interrupt_safely(number: int, frame: FrameType | None) -> None:
    """Raise KeyboardInterrupt now, or at the caller's next line if now it would become a SystemError."""
    unsafe = [each for each, _ in walk_stack(frame) if each.f_globals.get("__name__") == _UNSAFE_MODULE]
    if not unsafe or (caller := unsafe[-1].f_back) is None:
        raise KeyboardInterrupt
    caller.f_trace = _interrupt
    sys.settrace(lambda *_: None)  # a frame's own trace function runs only while there is a global one


def _interrupt(*_: object) -> NoReturn:
    raise KeyboardInterrupt


@contextmanager
def safe_interrupts() -> Iterator[None]:
    """For the main thread of a command that reports what it has on Ctrl-C."""
    previous = signal.signal(signal.SIGINT, interrupt_safely)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
