"""How fast `bluffr hands --json` reads each format, start-up included: `python -m benchmarks.histories`."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil
import typer

from engine.game.dice import derive_seed
from engine.histories.acpc import log_line
from engine.histories.export import Export
from engine.histories.record import HandRecord, Origin
from engine.histories.views import public_of, record_of, to_chips
from engine.opponents.self_play import draw_seats, play_seeded

TARGET = 10_000  # PokerStars hands a second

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


def private_megabytes(process: psutil.Process) -> float:
    """With its workers', and without mapped files."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for each in (process, *process.children(recursive=True)):
            used = each.memory_info()
            total += used.rss - getattr(used, "shared", 0)
    return total / 2**20


def _read(path: Path, hands: int, workers: int) -> tuple[float, float]:
    """Hands a second, and the most megabytes held."""
    with TemporaryFile() as output:
        started, memory = time.perf_counter(), 0.0
        with psutil.Popen([*_COMMAND, "--workers", str(workers), str(path)], stdout=output) as process:
            while process.poll() is None:
                memory = max(memory, private_megabytes(process))
                time.sleep(0.1)
        seconds = time.perf_counter() - started
        output.seek(0)
        if len(json.load(output)["hands"]) != hands:
            raise RuntimeError(f"not every hand of {path.name} was read")
    return hands / seconds, memory


def main(hands: int = 20_000) -> None:
    """PokerStars is also read at ten times the size."""
    writers: dict[str, Callable[[HandRecord, int], str]] = {
        "PokerStars": Export.POKERSTARS.piece,
        "PHHS": Export.PHH.piece,
        "ACPC": _acpc_line,
    }
    print(f"| format | hands | workers | hands a second (target {TARGET:,}) | memory, MB |")
    print("| --- | --: | --: | --: | --: |")
    with TemporaryDirectory() as folder:
        for name, write in writers.items():
            path = Path(folder, name)
            text = "".join(write(record, place) for place, record in enumerate(sample_hands(hands), 1))
            for copies, workers in product((1, 10), (1, 2)) if name == "PokerStars" else [(1, 1)]:
                path.write_text(text * copies, encoding="utf-8")
                speed, memory = _read(path, hands * copies, workers)
                print(f"| {name} | {hands * copies:,} | {workers} | {speed:,.0f} | {memory:.0f} |")


if __name__ == "__main__":
    typer.run(main)
