"""`bluffr hands`: check, list and convert hand histories."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any

import typer
from rich.table import Table

from engine.cards.deck import format_cards
from engine.cli.common import JsonOption, emit
from engine.errors import InputError
from engine.histories.export import Export
from engine.histories.files import read_file
from engine.histories.money import as_number, format_money
from engine.histories.record import HandRecord, Skipped

_ROWS_SHOWN = 20


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Histories of a site, PHH or ACPC.")],
    to: Annotated[Export | None, typer.Option(help="Print the hands in this format instead.")] = None,
    any_table: Annotated[
        bool,
        typer.Option("--any-table", help="Also hands of bigger tables in which two players saw the flop."),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Check, list and convert hand histories."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    with _Spool() as skipped:
        records = _read(files, any_table, skipped)
        if to:
            first = list(islice(records, 2))
            for position, record in enumerate(chain(first, records), 1):
                sys.stdout.write(to.piece(record, position, alone=len(first) == 1))
        elif as_json:
            _print_json(records, skipped)
            return
        else:
            emit({}, False, *_summarise(records, skipped))
        for skip in map(json.loads, skipped.lines()):
            print(f"skipped {skip['file']}, line {skip['line']}: {skip['reason']}", file=sys.stderr)


class _Spool(AbstractContextManager["_Spool"]):
    """A list of JSON objects on disk, so that memory stays flat and a refusal leaves no half document."""

    def __init__(self) -> None:
        self._file = TemporaryFile("w+")  # noqa: SIM115
        self.count = 0

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def add(self, item: dict[str, Any]) -> None:
        self._file.write(json.dumps(item) + "\n")
        self.count += 1

    def lines(self) -> Iterator[str]:
        self._file.seek(0)
        return (line.rstrip() for line in self._file)


def _read(files: Iterable[Path], any_table: bool, skipped: _Spool) -> Iterator[HandRecord]:
    """Every hand. That no file at all is a hand history is bad input."""
    recognised, refusal = False, None
    for item in chain.from_iterable(read_file(file, any_table=any_table) for file in files):
        if isinstance(item, Skipped):
            skipped.add({"file": item.file, "line": item.line, "reason": item.reason})
            recognised |= not item.whole_file
            refusal = refusal or f"{item.file}: {item.reason}"
        else:
            recognised = True
            yield item
    if not recognised:
        raise InputError(refusal or "no hands found")


def _print_json(records: Iterable[HandRecord], skipped: _Spool) -> None:
    with _Spool() as hands:
        for record in records:
            hands.add(_describe(record))
        for opening, spool in (('{"hands": [', hands), ('], "skipped": [', skipped)):
            sys.stdout.write(opening)
            sys.stdout.writelines(f", {line}" if place else line for place, line in enumerate(spool.lines()))
        print("]}")


def _describe(record: HandRecord) -> dict[str, Any]:
    players = [
        {"name": name, "position": position, "cards": hole and format_cards(hole), "net": as_number(net)}
        for name, position, hole, net in zip(
            record.names, record.positions, record.holes, record.nets, strict=True
        )
    ]
    board = format_cards(record.board)
    return {"big_blind": as_number(record.big_blind), "board": board, "players": players}


def _summarise(records: Iterable[HandRecord], skipped: _Spool) -> tuple[Table, str]:
    """The results of the players with the most hands, each currency apart."""
    totals: dict[tuple[str, str], tuple[int, int, float]] = {}
    count = 0
    for record in records:
        count += 1
        for name, net in zip(record.names, record.nets, strict=True):
            hands, money, big_blinds = totals.get(key := (name, record.origin.symbol), (0, 0, 0.0))
            totals[key] = hands + 1, money + net, big_blinds + net / record.big_blind
    table = Table("player", box=None)
    for heading in ("hands", "net", "big blinds"):
        table.add_column(heading, justify="right")
    busiest = sorted(totals.items(), key=lambda item: -item[1][0])[:_ROWS_SHOWN]
    for (name, symbol), (hands, money, big_blinds) in busiest:
        table.add_row(name, f"{hands:,}", f"{format_money(money)} {symbol}".strip(), f"{big_blinds:+,.1f}")
    return table, f"{count:,} read, {skipped.count:,} skipped"
