"""Input that is taken as written, but may not be what was meant."""

from collections.abc import Callable

Warn = Callable[[str], None]  # is told of it in one line, fit to show to the user


def ignore(_warning: str) -> None:
    """For a caller that has nobody to tell."""
