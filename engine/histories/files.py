"""Reads hand histories in any supported format, one hand at a time."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import IO, NamedTuple

from engine.errors import InputError
from engine.histories import acpc, phh_reader
from engine.histories.archives import Member, TooLargeError, check_size, members
from engine.histories.blocks import LONGEST_HAND, HandFormat, HandText, chunks, cut
from engine.histories.events import WrittenHand
from engine.histories.record import HandRecord, Skipped
from engine.histories.referee import clean_label
from engine.histories.replay import judge
from engine.histories.sites import (
    ggpoker,
    ignition,
    ipoker,
    partypoker,
    poker888,
    pokerstars,
    unsupported,
    winamax,
    winning,
)
from engine.text import open_text

_READERS = (pokerstars, ggpoker, winamax, poker888, partypoker, ipoker, winning, ignition)
_SITES = [one for reader in _READERS for one in reader.FORMATS]
_RUN = 50  # hands
_LONGEST_PREAMBLE = 1 << 18  # characters before the first hand
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]|\A%PDF")
_QUOTED = re.compile(r"^(>[> ]{0,20})(?:Seat \d|STATE:|variant|<game )", re.MULTILINE)
_SUMMARY = "\n*** SUMMARY ***"
_WHOLE_SUMMARY = re.compile(
    r"\n\*\*\* SUMMARY \*\*\*\n(?:(?:Total|Board|Seat|Hand was|[A-Z]+ Board).*\n|\n)*"
)


class Passage(NamedTuple):
    """The text of one hand, cut from its file and not yet read."""

    file: str
    kind: HandFormat | None
    block: HandText
    may_grow: bool  # it ends a file that is still being written


def read_file(
    path: Path, *, any_table: bool = False, growing: bool = False
) -> Iterator[HandRecord | Skipped]:
    """As `read_stream`. Raises InputError only for a file that cannot be opened or is too large."""
    return read_passages(cut_file(path, growing), any_table)


def read_stream(
    file: IO[bytes], name: str, *, any_table: bool = False, growing: bool = False
) -> Iterator[HandRecord | Skipped]:
    """Each hand, or why it was skipped.

    `any_table` adds the hands of bigger tables in which exactly two players saw the flop. `growing` is for a
    file that is still being written: an unfinished last hand is passed over in silence.
    """
    return read_passages(cut_stream(file, name, growing), any_table)


def read_passages(passages: Iterable[Passage | Skipped], any_table: bool) -> Iterator[HandRecord | Skipped]:
    """This is nearly all of the work, and any process can do any part of it."""
    passages = iter(passages)
    while run := list(islice(passages, _RUN)):
        # One step at a time over a run is a sixth faster: each step's code stays in the processor's caches.
        written = [() if isinstance(one, Skipped) else _read_passage(one) for one in run]
        judged = [_judge_passage(one, items, any_table) for one, items in zip(run, written, strict=True)]
        yield from chain.from_iterable(judged)


def cut_file(path: Path, growing: bool = False) -> Iterator[Passage | Skipped]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    with file:
        if file.seekable():
            check_size(file, str(path))
        yield from cut_stream(file, str(path), growing)


def cut_stream(file: IO[bytes], name: str, growing: bool) -> Iterator[Passage | Skipped]:
    empty = True
    for member in members(file, name):
        empty = False
        yield from _cut_member(member, growing)
    if empty:
        yield Skipped(name, 1, "the archive is empty", whole_file=True)


def _cut_member(member: Member, growing: bool) -> Iterator[Passage | Skipped]:
    name = member.name
    if member.stream is None:
        yield Skipped(name, 1, member.problem, whole_file=True)
        return
    damage: list[Skipped] = []
    try:
        formats, texts = _recognise(_texts(member.stream, name, damage))
    except TooLargeError:
        raise
    except InputError as error:
        if not (growing and isinstance(error, _NothingYetError)):
            yield Skipped(name, 1, damage[0].reason if damage else str(error), whole_file=True)
        return
    blocks = cut(texts if growing else chain(texts, ["\n\n"]), formats)
    for (kind, block), following in pairwise(chain(blocks, [None])):  # type: ignore[misc]
        yield Passage(name, kind, block, growing and not following)
    yield from damage


class _NothingYetError(InputError):
    """The file may yet turn out to be a history."""


def _read_passage(passage: Passage) -> Sequence[WrittenHand | Skipped]:
    """The hand, and after it any remains of hands that have no header which `cut` knows."""
    name, kind, block, _ = passage
    line, text, _ = block
    body = text.rstrip()
    if not kind and phh_reader.SIGNATURE.search(text):
        kind = phh_reader.FORMAT  # A file of one hand has no heading.
    if not (kind and kind.read):
        return list(_strays(text, line, name))
    strays: list[Skipped] = []
    if "\n\n" in body and (end := _end_of_hand(text)):
        strays = list(_strays(text[end:], line + text.count("\n", 0, end), name))
        block, body = block._replace(text=text[:end]), text[:end]
    try:
        if len(body) > LONGEST_HAND:
            raise InputError(f"the hand is longer than the limit of {LONGEST_HAND:,} characters")
        return [kind.read(block), *strays]
    except InputError as error:
        return [Skipped(name, line, str(error)), *strays]


def _judge_passage(
    passage: Passage | Skipped, written: Sequence[WrittenHand | Skipped], any_table: bool
) -> list[HandRecord | Skipped]:
    if isinstance(passage, Skipped):
        return [passage]
    name, kind, block, may_grow = passage
    items: list[HandRecord | Skipped] = []
    for hand in written:
        try:
            items.append(hand if isinstance(hand, Skipped) else judge(hand, any_table))
        except InputError as error:
            items.append(Skipped(name, block.line, str(error)))
    return items if not may_grow or (kind and kind.end.search(block.text) and not _is_cut_off(items)) else []


def _is_cut_off(items: list[HandRecord | Skipped]) -> bool:
    return any(isinstance(item, Skipped) and item.reason.startswith("cut off") for item in items)


def _end_of_hand(text: str) -> int | None:
    if other := unsupported.HEADER.search(text, 1):
        return other.start()
    summary = _WHOLE_SUMMARY.search(text)
    return summary.end() if summary and _SUMMARY in text[summary.end() :] else None


def _strays(text: str, line: int, name: str) -> Iterator[Skipped]:
    others = list(unsupported.HEADER.finditer(text))
    for other in others:
        yield Skipped(name, line + text.count("\n", 0, other.start()), unsupported.reason(other))
    if _SUMMARY in text and not others:
        yield Skipped(name, line, "cut off: the hand has no header")


def _texts(stream: io.BufferedReader, name: str, damage: list[Skipped]) -> Iterator[str]:
    """If the stream breaks, the text ends there and `damage` says why."""
    line = 1
    try:
        for text in chunks(open_text(stream)):
            line += text.count("\n")
            yield text
    except TooLargeError:
        raise
    except InputError as error:
        damage.append(Skipped(name, line, str(error)))


def _recognise(texts: Iterator[str]) -> tuple[Sequence[HandFormat], Iterable[str]]:
    """The formats that a file's beginning gives away, and all of its text again. Sites may be mixed."""
    head = ""
    for text in texts:
        head += text
        plain = _unquote(head, quote := _quote_mark(head))
        rest = (_unquote(text, quote) for text in texts)
        signs = [(one.header, _SITES) for one in _SITES if one.marker in plain]
        signs += [(phh_reader.SIGNATURE, [phh_reader.FORMAT]), (acpc.FORMAT.header, [acpc.FORMAT])]
        if found := [(first.start(), formats) for sign, formats in signs if (first := sign.search(plain))]:
            formats = min(found, key=lambda pair: pair[0])[1]
            return formats, chain([plain], rest)
        if len(head) > _LONGEST_PREAMBLE:
            break
    if other := unsupported.HEADER.search(head):
        raise InputError(unsupported.reason(other))
    if _BINARY.search(head):
        raise InputError("no hands found: the file is binary, not text")
    first, _, more = head.strip().partition("\n")
    if not first:
        raise _NothingYetError("the file is empty")
    cause = f"no hands found in a file that begins {clean_label(first)[:30]!r}: use {unsupported.SUPPORTED}"
    raise InputError(cause) if more.count("\n") > 3 else _NothingYetError(cause)


def _quote_mark(head: str) -> str:
    """What a forwarded mail puts before the lines of its hands."""
    quoted = _QUOTED.search(head) if "\n>" in head or head.startswith(">") else None
    return quoted[1].rstrip() if quoted else ""


def _unquote(text: str, quote: str) -> str:
    return re.sub(f"(?m)^{quote} *", "", text) if quote else text
