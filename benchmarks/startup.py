"""Seconds from `bluffr serve` to a healthy server: the very first time, and afterwards."""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.rig.server import Server
from engine.cli.common import JsonOption, emit


def seconds_to_start(home: Path, settings: dict[str, str]) -> float:
    started = time.perf_counter()
    with Server(home, settings):
        return time.perf_counter() - started


def main(
    first: Annotated[bool, typer.Option(help="Begin with nothing compiled and no tables built.")] = True,
    repeats: Annotated[int, typer.Option(min=1)] = 3,
    as_json: JsonOption = False,
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        home, settings = Path(folder, "home"), {"BLUFFR_CACHE": str(Path(folder, "cache"))} if first else {}
        cold = seconds_to_start(home, settings)
        warm = statistics.median(seconds_to_start(home, settings) for _ in range(repeats))
    figures = {"first_start_seconds": round(cold, 1)} if first else {}
    emit(figures | {"warm_start_seconds": round(warm, 1)}, as_json)


if __name__ == "__main__":
    typer.run(main)
