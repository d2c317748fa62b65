"""`bluffr hands`: check, list and convert hand histories."""

import io
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from engine.cards.deck import format_cards
from engine.cli.common import JsonOption, emit
from engine.errors import InputError
from engine.histories.export import Export
from engine.histories.files import read_file
from engine.histories.money import as_number, format_money
from engine.histories.record import POSITIONS, HandRecord, Skipped

_ROWS_SHOWN = 20


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="PokerStars, PHH or ACPC files.")],
    to: Annotated[Export | None, typer.Option(help="Print the hands in this format instead.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Check, list and convert hand histories."""
    skipped: list[Skipped] = []
    records = _read(files, skipped)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if as_json and not to:
        hands = [_describe(record) for record in records]
        reasons = [{"file": skip.file, "line": skip.line, "reason": skip.reason} for skip in skipped]
        emit({"hands": hands, "skipped": reasons}, as_json)
        return
    if to:
        first = list(islice(records, 2))
        for position, record in enumerate(chain(first, records), 1):
            sys.stdout.write(to.piece(record, position, alone=len(first) == 1))
    else:
        emit({}, False, *_summarise(records, skipped))
    for skip in skipped:
        print(f"skipped {skip.file}, line {skip.line}: {skip.reason}", file=sys.stderr)


def _read(files: Iterable[Path], skipped: list[Skipped]) -> Iterator[HandRecord]:
    """Every hand. That no file at all is a hand history is bad input."""
    recognised = False
    for item in chain.from_iterable(map(read_file, files)):
        if isinstance(item, Skipped):
            skipped.append(item)
            recognised |= not item.whole_file
        else:
            recognised = True
            yield item
    if not recognised:
        raise InputError(f"{skipped[0].file}: {skipped[0].reason}" if skipped else "no hands found")


def _describe(record: HandRecord) -> dict[str, Any]:
    players = [
        {"name": name, "position": position, "cards": hole and format_cards(hole), "net": as_number(net)}
        for name, position, hole, net in zip(record.names, POSITIONS, record.holes, record.nets, strict=True)
    ]
    board = format_cards(record.board)
    return {"big_blind": as_number(record.big_blind), "board": board, "players": players}


def _summarise(records: Iterable[HandRecord], skipped: list[Skipped]) -> tuple[Table, str]:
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
    return table, f"{count:,} read, {len(skipped):,} skipped"
