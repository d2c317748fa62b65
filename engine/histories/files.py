"""Reads hand histories in any supported format, one hand at a time."""

import io
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from typing import IO, NamedTuple

from engine.errors import InputError
from engine.histories import acpc, phh, pokerstars_reader
from engine.histories.archives import Member, TooLargeError, check_size, members
from engine.histories.blocks import HandText, Line
from engine.histories.other_sites import other_site
from engine.histories.record import HandRecord, Skipped
from engine.histories.referee import clean_label
from engine.text import open_text, printed

_LONGEST_LINE = 1 << 14  # characters; the rest of a longer one is dropped
_LONGEST_PREAMBLE = 1 << 18  # characters before the first hand
_SUPPORTED = "PokerStars text, PHH, PHHS and ACPC logs"


class _Format(NamedTuple):
    recognises: Callable[[str], object]
    split_hands: Callable[[Iterable[Line]], Iterator[HandText]]
    read_hand: Callable[[HandText], HandRecord]


_FORMATS = (
    _Format(pokerstars_reader.SIGNATURE.match, pokerstars_reader.split_hands, pokerstars_reader.read_hand),
    _Format(phh.SIGNATURE.match, phh.split_hands, phh.read_hand),
    _Format(acpc.SIGNATURE.match, acpc.split_hands, acpc.read_hand),
)


def read_file(
    path: Path, *, any_table: bool = False, growing: bool = False
) -> Iterator[HandRecord | Skipped]:
    """Raises InputError only for a file that cannot be opened or is too large."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    with file:
        if file.seekable():
            check_size(file, str(path))
        yield from read_stream(file, str(path), any_table=any_table, growing=growing)


def read_stream(
    file: IO[bytes], name: str, *, any_table: bool = False, growing: bool = False
) -> Iterator[HandRecord | Skipped]:
    """`growing` is for a file that is still being written: an unfinished last hand is passed over."""
    empty = True
    for member in members(file, name):
        empty = False
        for item, following in pairwise(chain(_read_member(member), [None])):
            if item and (following or not growing or isinstance(item, HandRecord)):
                yield item
    if empty:
        yield Skipped(name, 1, "the archive is empty", whole_file=True)


def _read_member(member: Member) -> Iterator[HandRecord | Skipped]:
    if member.stream is None:
        yield Skipped(member.name, 1, member.problem, whole_file=True)
        return
    damage: list[Skipped] = []
    try:
        kind, lines = _recognise(_lines(member.stream, member.name, damage))
    except TooLargeError:
        raise
    except InputError as error:
        yield Skipped(member.name, 1, damage[0].reason if damage else str(error), whole_file=True)
        return
    for block in kind.split_hands(lines):
        try:
            yield kind.read_hand(block)
        except InputError as error:
            yield Skipped(member.name, block.line, str(error))
    yield from damage


def _lines(stream: io.BufferedReader, name: str, damage: list[Skipped]) -> Iterator[Line]:
    """The lines that are not blank. If the stream breaks, they end there and `damage` says why."""
    text = open_text(stream)
    number = 0
    try:
        while line := text.readline(_LONGEST_LINE):
            number += 1
            rest = line
            while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
                rest = text.readline(_LONGEST_LINE)
            if not (line := printed(line)).isascii():
                line = unicodedata.normalize("NFC", line).replace("\xa0", " ").replace("\u202f", " ")
            if line := line.strip().rstrip("\x1a\ufffd"):
                yield number, line
    except TooLargeError:
        raise
    except InputError as error:
        damage.append(Skipped(name, number + 1, str(error)))


def _recognise(lines: Iterator[Line]) -> tuple[_Format, Iterable[Line]]:
    """The format of the first line that gives one away, and all the lines again."""
    seen: list[Line] = []
    size = 0
    for line in lines:
        seen.append(line)
        unquoted = line[1].lstrip("> ")
        for kind in _FORMATS:
            if kind.recognises(unquoted):
                quote = line[1].removesuffix(unquoted)
                return kind, _unquote(chain(seen, lines), quote) if quote else chain(seen, lines)
        if site := other_site(unquoted):
            raise InputError(f"the format of {site} is not supported, only {_SUPPORTED}")
        if (size := size + len(line[1])) > _LONGEST_PREAMBLE:
            break
    if not seen:
        raise InputError("the file is empty")
    raise InputError(
        f"no hands found in a file that begins {clean_label(seen[0][1])[:30]!r}: use {_SUPPORTED}"
    )


def _unquote(lines: Iterable[Line], quote: str) -> Iterator[Line]:
    """Take off the marks that a forwarded mail puts before each line."""
    for number, text in lines:
        if unquoted := text.removeprefix(quote.rstrip()).lstrip():
            yield number, unquoted
