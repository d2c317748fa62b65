"""Reads an upload's hands, with a worker reading ahead while the server stores what came before."""

import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from typing import IO, NamedTuple

from engine.game.rules import NOBODY
from engine.histories.files import Passage, cut_stream, read_passages
from engine.histories.record import HandRecord, Skipped
from engine.jobs.executor import InlineExecutor
from play.compute.capacity import BusyError, Priority, WorkerLostError, capacity
from play.review.models import Upload
from play.review.storing import HandRows, rows_of

_RUN = 250  # hands in one call of a worker
_CALLS_AHEAD = 3  # one under way, and the next in line
_RUNS_AHEAD = 10
_WAIT = 1.0  # seconds for a core
_BREATH = 16  # hands between the chances that a table's thread gets to have the interpreter


class ReadHand(NamedTuple):
    record: HandRecord
    rows: HandRows | None = None  # from the side of its hero, if a worker made them

    def rows_from(self, seat: int) -> HandRows:
        return self.rows if self.rows and seat == self.record.hero else rows_of(self.record, seat)


_Run = list[Passage | Skipped]
_Items = list[ReadHand | Skipped]


def read_hands(file: IO[bytes], upload: Upload) -> Iterator[ReadHand | Skipped]:
    """In order. A small file is read here, and so is a watched one: `bluffr watch` has no workers."""
    passages = cut_stream(file, upload.name, upload.growing)
    alone = upload.source or capacity.turns.cores == 1
    yield from _read(islice(passages, None if alone else _RUN))

    ahead: deque[tuple[_Run, Future[_Items]]] = deque()
    while run := list(islice(passages, _RUN)):
        # The worker's line is filled before anything is handed on, or it would idle while that is stored.
        if _unfinished(ahead) < _CALLS_AHEAD:
            ahead.append((run, capacity.submit(Priority.PAGE, _read_with_rows, run, wait=_WAIT)))
        else:  # The worker is behind, so take a share.
            ahead.append((run, InlineExecutor().submit(lambda some: list(_read(some)), run)))
        while len(ahead) == _RUNS_AHEAD or (ahead[0][1].done() and _unfinished(ahead) == _CALLS_AHEAD):
            yield from _collect(*ahead.popleft())
    for run, future in ahead:
        yield from _collect(run, future)


def _unfinished(ahead: Iterable[tuple[_Run, Future[_Items]]]) -> int:
    return sum(not future.done() for _, future in ahead)


def _collect(run: _Run, future: Future[_Items]) -> Iterable[ReadHand | Skipped]:
    with suppress(BusyError, WorkerLostError):
        return future.result()
    return _read(run)


def _read(passages: Iterable[Passage | Skipped]) -> Iterator[ReadHand | Skipped]:
    for count, item in enumerate(read_passages(passages, any_table=True)):
        breathe(count)
        yield item if isinstance(item, Skipped) else ReadHand(item)


def _read_with_rows(run: _Run) -> _Items:
    return [
        item
        if isinstance(item, Skipped)
        else ReadHand(item, None if item.hero == NOBODY else rows_of(item, item.hero))
        for item in read_passages(run, any_table=True)
    ]


def breathe(count: int) -> None:
    if not count % _BREATH:
        time.sleep(0)
