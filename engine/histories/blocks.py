"""Cuts a file's lines into the lines of each hand."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from engine.errors import InputError

LONGEST_HAND = 1 << 16  # characters, chat included

Line = tuple[int, str]  # its number, and its text without the white space around it


class HandText(NamedTuple):
    line: int
    lines: list[str]
    overflowed: bool = False

    def whole(self) -> list[str]:
        if self.overflowed:
            raise InputError(f"the hand is longer than the limit of {LONGEST_HAND:,} characters")
        return self.lines


def cut(lines: Iterable[Line], starts_hand: Callable[[str], object]) -> Iterator[HandText]:
    """A block from each line that starts a hand, and one for whatever comes before the first."""
    first, size = 0, 0
    kept: list[str] = []
    for number, text in lines:
        if starts_hand(text) or not first:
            if first:
                yield HandText(first, kept, size > LONGEST_HAND)
            first, size, kept = number, 0, []
        size += len(text)
        if size <= LONGEST_HAND:
            kept.append(text)
    if first:
        yield HandText(first, kept, size > LONGEST_HAND)
