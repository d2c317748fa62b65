"""`bluffr hands`: check, list and convert hand histories."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any

import typer
from rich.table import Table

from engine.cards.deck import format_cards
from engine.cli.common import JsonOption, WorkersOption, emit
from engine.errors import InputError
from engine.histories.export import Export
from engine.histories.files import Passage, cut_file, read_passages
from engine.histories.money import as_number, format_money
from engine.histories.record import HandRecord, Skipped
from engine.jobs.executor import Executor, open_executor, run_jobs

_ROWS_SHOWN = 20
_WORTH_WORKERS = 10 << 20  # bytes; less is read before they have started
_HANDS_PER_JOB = 250

_Digest = (
    Callable[[HandRecord], Any] | None
)  # what a worker sends back in place of a hand, which is slow to send
_Results = list[tuple[str, str, int, float]]  # each player's name, currency, money and big blinds


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Histories of a site, PHH or ACPC.")],
    to: Annotated[Export | None, typer.Option(help="Print the hands in this format instead.")] = None,
    any_table: Annotated[
        bool,
        typer.Option("--any-table", help="Also hands of bigger tables in which two players saw the flop."),
    ] = False,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check, list and convert hand histories."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if not workers and sum(file.stat().st_size for file in files if file.is_file()) < _WORTH_WORKERS:
        workers = 1
    with _Spool() as skipped, open_executor(workers) as executor:
        read = partial(_read, files, any_table, executor, skipped)
        if to:
            records = read(None)
            first = list(islice(records, 2))
            for position, record in enumerate(chain(first, records), 1):
                sys.stdout.write(to.piece(record, position, alone=len(first) == 1))
        elif as_json:
            _print_json(read(_as_json), skipped)
            return
        else:
            emit({}, False, *_summarise(read(_results), skipped))
        for skip in map(json.loads, skipped.lines()):
            print(f"skipped {skip['file']}, line {skip['line']}: {skip['reason']}", file=sys.stderr)


class _Spool(AbstractContextManager["_Spool"]):
    """A list of JSON objects on disk, so that memory stays flat and a refusal leaves no half document."""

    def __init__(self) -> None:
        self._file = TemporaryFile("w+")  # noqa: SIM115
        self.count = 0

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, item: str) -> None:
        self._file.write(item + "\n")
        self.count += 1

    def lines(self) -> Iterator[str]:
        self._file.seek(0)
        return (line.rstrip() for line in self._file)


def _read(
    files: Iterable[Path], any_table: bool, executor: Executor, skipped: _Spool, digest: _Digest
) -> Iterator[Any]:
    """Every hand, in order. That no file at all is a hand history is bad input."""
    passages = chain.from_iterable(map(cut_file, files))
    jobs = ((some, any_table, digest) for some in iter(lambda: list(islice(passages, _HANDS_PER_JOB)), []))
    recognised, refusal = False, None
    for item in chain.from_iterable(run_jobs(executor, _read_some, jobs)):
        if isinstance(item, Skipped):
            skipped.add(json.dumps({"file": item.file, "line": item.line, "reason": item.reason}))
            recognised |= not item.whole_file
            refusal = refusal or f"{item.file}: {item.reason}"
        else:
            recognised = True
            yield item
    if not recognised:
        raise InputError(refusal or "no hands found")


def _read_some(passages: list[Passage | Skipped], any_table: bool, digest: _Digest) -> list[Any]:
    items = read_passages(passages, any_table)
    return [digest(item) if digest and isinstance(item, HandRecord) else item for item in items]


def _print_json(described: Iterable[str], skipped: _Spool) -> None:
    with _Spool() as hands:
        for hand in described:
            hands.add(hand)
        for opening, spool in (('{"hands": [', hands), ('], "skipped": [', skipped)):
            sys.stdout.write(opening)
            sys.stdout.writelines(f", {line}" if place else line for place, line in enumerate(spool.lines()))
        print("]}")


def _as_json(record: HandRecord) -> str:
    players = [
        {"name": name, "position": position, "cards": hole and format_cards(hole), "net": as_number(net)}
        for name, position, hole, net in zip(
            record.names, record.positions, record.holes, record.nets, strict=True
        )
    ]
    board = format_cards(record.board)
    return json.dumps({"big_blind": as_number(record.big_blind), "board": board, "players": players})


def _results(record: HandRecord) -> _Results:
    symbol, nets = record.origin.symbol, zip(record.names, record.nets, strict=True)
    return [(name, symbol, net, net / record.big_blind) for name, net in nets]


def _summarise(results: Iterable[_Results], skipped: _Spool) -> tuple[Table, str]:
    """The results of the players with the most hands, each currency apart."""
    totals: dict[tuple[str, str], tuple[int, int, float]] = {}
    count = 0
    for players in results:
        count += 1
        for name, symbol, net, in_big_blinds in players:
            hands, money, big_blinds = totals.get((name, symbol), (0, 0, 0.0))
            totals[name, symbol] = hands + 1, money + net, big_blinds + in_big_blinds
    table = Table("player", box=None)
    for heading in ("hands", "net", "big blinds"):
        table.add_column(heading, justify="right")
    busiest = sorted(totals.items(), key=lambda item: -item[1][0])[:_ROWS_SHOWN]
    for (name, symbol), (hands, money, big_blinds) in busiest:
        table.add_row(name, f"{hands:,}", f"{format_money(money)} {symbol}".strip(), f"{big_blinds:+,.1f}")
    return table, f"{count:,} read, {skipped.count:,} skipped"
