"""Reading a JSON object that a person typed: each complaint names its key, and no key is dropped unsaid."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar

from engine.cautions import Warn
from engine.errors import InputError

T = TypeVar("T")

_MOST_NAMED = 20  # unknown keys
_QUOTED_NUMBER = re.compile(r"\s*(\d{1,15}(?:\.\d{0,15})?|\.\d{1,15})\s*(%?)\s*", re.ASCII)


@contextmanager
def naming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


class Fields:
    def __init__(self, values: object, warn: Warn, place: str = "") -> None:
        """`place` leads each warning."""
        if not isinstance(values, Mapping):
            raise InputError("expected one JSON object, in braces")
        self._values = values
        self._asked: set[str] = set()
        self.warn: Warn = lambda text: warn(place + text)

    def required(self, key: str, read: Callable[[object], T]) -> T:
        if (value := self.optional(key, read, None)) is None:
            like = get_close_matches(key, [name[:40] for name in self._values.keys() - self._asked], 1, 0.5)
            raise InputError(f"the spot has no {key}" + (f", though it has {like[0]!r}" if like else ""))
        return value

    def optional(self, key: str, read: Callable[[object], T], default: T) -> T:
        self._asked.add(key)
        if self._values.get(key) is None:
            return default
        with naming(key):
            return read(self._values[key])

    def warn_of_unread(self) -> None:
        unread = [key[:40] for key in self._values if key not in self._asked]
        for key in unread[:_MOST_NAMED]:
            like = get_close_matches(key.lower(), sorted(self._asked - self._values.keys()), 1, 0.7)
            self.warn(f"the key {key!r} is ignored" + (f": did you mean {like[0]!r}?" if like else ""))
        if unread[_MOST_NAMED:]:
            self.warn(f"{len(unread) - _MOST_NAMED:,} more keys are ignored")


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise InputError("expected text in quotes")
    return value


def as_number(value: object) -> float:
    """Also from quotes, where it may be a percentage. Anything else is NaN, which fails every bound."""
    if isinstance(value, str) and (found := _QUOTED_NUMBER.fullmatch(value)):
        return float(found[1]) / (100 if found[2] else 1)
    return value if isinstance(value, int | float) and not isinstance(value, bool) else math.nan
