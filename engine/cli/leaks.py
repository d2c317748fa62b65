"""`bluffr leaks`: how Bluffr would beat one player."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from engine.blueprint.file import load_blueprint
from engine.cli.common import JsonOption, SeedOption, emit, progress
from engine.cli.records import read_records
from engine.errors import InputError
from engine.game.rules import NOBODY
from engine.histories.record import HandRecord
from engine.leaks.report import HANDS_NEEDED, find_leaks
from engine.modelling.evidence import seen_hand, suits_a_model

_MOST_HANDS = 20_000
_NAMES_SHOWN = 5


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Hand histories.")],
    player: Annotated[
        str | None, typer.Option(help="Whose leaks; an opponent's too.", show_default="the files' own")
    ] = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Find one player's costliest leaks, and say how to beat them."""
    seats = _seats_of(read_records(files), player)
    # The same hand twice would count as twice the evidence. Without numbers, two folds can look the same.
    suited = {
        (record.fingerprint, 0 if record.origin.number else place): (record, seat)
        for place, (record, seat) in enumerate(seats)
        if suits_a_model(record)
    }
    if left_out := len(seats) - len(suited):
        print(f"left out {left_out:,} hands that have antes or came twice", file=sys.stderr)
    if len(suited) > _MOST_HANDS:
        print(f"using the last {_MOST_HANDS:,} hands", file=sys.stderr)
    kept = list(suited.values())[-_MOST_HANDS:]
    hands = [seen_hand(record, seat, record.origin.number) for record, seat in kept]
    own = all(record.hero in (NOBODY, seat) for record, seat in seats)
    with progress("Pricing", 1) as show:

        def watch(share: float) -> bool:
            show(share)
            return True

        report = find_leaks(load_blueprint(), hands, own, seed, watch).report
    if report["more_hands_needed"] and as_json:
        print(_verdict(report), file=sys.stderr)
    emit(report, as_json, _verdict(report), *[_table(report["leaks"])] * bool(report["leaks"]))


def _seats_of(records: list[HandRecord], player: str | None) -> list[tuple[HandRecord, int]]:
    """Unnamed, the player is whoever the files were saved by."""
    if player is None:
        seats = [(record, record.hero) for record in records if record.hero != NOBODY]
    else:
        seats = [(record, record.names.index(player)) for record in records if player in record.names]
    if seats:
        return seats
    names = Counter(name for record in records for name in record.names)
    listed = ", ".join(repr(name) for name, _ in names.most_common(_NAMES_SHOWN))
    cause = "say whose leaks to find with --player" if player is None else f"nobody is called {player!r}"
    raise InputError(f"{cause}; the files have hands of {listed}")


def _verdict(report: dict[str, Any]) -> str:
    hands, needed = report["hands"], report["more_hands_needed"]
    if needed:
        return (
            f"Too few hands: finding leaks needs {HANDS_NEEDED}, which is {needed} more than these {hands}."
        )
    if not report["leaks"]:
        return f"No leak stands out from luck in {hands:,} hands."
    return f"From {hands:,} hands. A price is what a best response wins in that spot alone.\n"


def _table(leaks: list[dict[str, Any]]) -> Table:
    table = Table("bb/100", "street", "leak", box=None, padding=(0, 1, 1, 1))
    table.columns[0].no_wrap = True
    for leak in leaks:
        hands = ", ".join(example["hand"] for example in leak["examples"] if example["hand"])
        text = leak["description"] + f"\nSee hands {hands}." * bool(hands)
        table.add_row(f"{leak['bb_per_100']:.1f} ± {leak['margin']:.1f}", leak["street"], text)
    return table
