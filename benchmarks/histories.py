"""How fast `bluffr hands --json` reads each format, start-up included: `python -m benchmarks.histories`."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from engine.game.dice import derive_seed
from engine.histories.acpc import log_line
from engine.histories.export import Export
from engine.histories.record import HandRecord, Origin
from engine.histories.views import public_of, record_of, to_chips
from engine.opponents.self_play import draw_seats, play_seeded

TARGET = 2000  # hands a second

_DISTINCT = 2000  # hands that are really played; the rest repeat them under new numbers
_START = datetime(2025, 1, 1, tzinfo=UTC)
_COMMAND = [sys.executable, "-c", "from bluffr_site.cli import main; main()", "hands", "--json"]


def sample_hands(count: int) -> Iterator[HandRecord]:
    """Hands among the personalities, a minute apart."""
    played = []
    for number in range(min(count, _DISTINCT)):
        seed, hero = derive_seed(1, number), number % 2
        styles = draw_seats(seed)
        hand = play_seeded(styles, seed)
        names = [style.name if seat != hero else "Hero" for seat, style in enumerate(styles)]
        played.append(record_of(hand.public, hand.holes, names, hero, Origin()))
    for number in range(count):
        origin = Origin(number=str(number), symbol="$", played_at=_START + timedelta(minutes=number))
        yield replace(played[number % _DISTINCT], origin=origin)


def _acpc_line(record: HandRecord, position: int) -> str:
    nets = [to_chips(record, net) for net in record.nets]
    return log_line(position, public_of(record), record.holes, nets, record.names) + "\n"


def _seconds_to_read(path: Path, hands: int) -> float:
    started = time.perf_counter()
    output = subprocess.run([*_COMMAND, str(path)], capture_output=True, check=True).stdout
    seconds = time.perf_counter() - started
    if len(json.loads(output)["hands"]) != hands:
        raise RuntimeError(f"not every hand of {path.name} was read")
    return seconds


def main(hands: int = 20_000) -> None:
    writers: dict[str, Callable[[HandRecord, int], str]] = {
        "PokerStars": Export.POKERSTARS.piece,
        "PHHS": Export.PHH.piece,
        "ACPC": _acpc_line,
    }
    print(f"| format | MB | hands a second (target {TARGET:,}) |\n| --- | --: | --: |")
    with TemporaryDirectory() as folder:
        for name, write in writers.items():
            path = Path(folder, name)
            with path.open("w", encoding="utf-8") as file:
                file.writelines(write(record, place) for place, record in enumerate(sample_hands(hands), 1))
            seconds = _seconds_to_read(path, hands)
            print(f"| {name} | {path.stat().st_size / 2**20:.1f} | {hands / seconds:,.0f} |")


if __name__ == "__main__":
    typer.run(main)
