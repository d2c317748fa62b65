"""Many tables at once, at a person's pace, on a server of its own with SQLite. Loopback only."""

import asyncio
import resource
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple

import numpy as np
import psutil
import typer

from benchmarks.rig.audit import Row, find_losses, read_database
from benchmarks.rig.server import Server
from benchmarks.rig.visitor import ONE_ADDRESS, Habits, Notes, visiting
from engine.cli.common import JsonOption, SeedOption, emit, progress
from engine.game.rules import FLOP, PREFLOP

MOST_TABLES, MOST_MINUTES = 5000, 30

# About 200 hands an hour, which is brisk for a person playing heads-up.
PERSON = Habits(pause=(2, 8), retry=5)

_ARRIVAL = 0.1  # of the run, over which the visitors come
_SAMPLES = 60  # of memory


class MemoryUse(NamedTuple):
    """Megabytes, of the server and all its processes together."""

    shared_once: float  # a page that several of them map counts once
    resident: float  # it counts for each


def run_load(tables: int, seconds: float, seed: int = 0, habits: Habits = PERSON) -> dict[str, Any]:
    notes = Notes()
    with TemporaryDirectory(prefix="bluffr-load-") as home, Server(Path(home), ONE_ADDRESS) as server:
        _allow_many_sockets()
        began = _cpu_seconds(server), time.process_time()
        memory = asyncio.run(_play(server, tables, seconds, habits, notes, seed))
        server_cpu, own_cpu = _cpu_seconds(server) - began[0], time.process_time() - began[1]
        server.stop()
        stored = read_database(server)
        logged = [line for line in server.log.splitlines() if " ERROR " in line]
    _, middle, last = np.array_split([each.shared_once for each in memory], 3)
    return {
        "tables": tables,
        "seated": len(notes.seated),
        "turned_away": len(notes.turned_away),
        "hands": len(stored.entries),
        "actions": sum(len(hand["actions"]) for hand in stored.hands.values()),
        "reply_median_ms": _percentile_ms(notes.replies, 50),
        "reply_p95_ms": _percentile_ms(notes.replies, 95),
        "reply_longest_ms": _percentile_ms(notes.replies, 100),
        "ping_p99_ms": _percentile_ms(notes.pings, 99),
        "searched_share": _searched_share(stored.hands.values(), FLOP),
        "searched_share_with_preflop": _searched_share(stored.hands.values(), PREFLOP),
        "memory_peak_mb": round(max(each.shared_once for each in memory)),
        "resident_peak_mb": round(max(each.resident for each in memory)),
        "memory_by_tenth_mb": [
            round(each.shared_once) for each in memory[_SAMPLES // 10 - 1 :: _SAMPLES // 10]
        ],
        "memory_growth_mb": round(float(np.median(last) - np.median(middle))),
        "server_cores": round(server_cpu / seconds, 2),
        "visitor_cores": round(own_cpu / seconds, 2),
        "errors": [f"{count} x {error}" for error, count in notes.errors.items()] + logged,
        "losses": find_losses(stored, notes.journal),
    }


async def _play(
    server: Server, tables: int, seconds: float, habits: Habits, notes: Notes, seed: int
) -> list[MemoryUse]:
    """The memory in use, at even steps."""
    memory, began = [], time.monotonic()
    with progress(f"{tables:,} tables", _SAMPLES) as report:
        async with visiting(tables, [server], habits, notes, seed, _ARRIVAL * seconds):
            for sample in range(1, _SAMPLES + 1):
                await asyncio.sleep(began + seconds * sample / _SAMPLES - time.monotonic())
                memory.append(await asyncio.to_thread(_memory_of, server))
                report(sample)
    return memory


def _processes(server: Server) -> list[psutil.Process]:
    process = psutil.Process(server.pid)
    return [process, *process.children(recursive=True)]


def _cpu_seconds(server: Server) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in _processes(server)))


def _memory_of(server: Server) -> MemoryUse:
    """By mapping, since Linux's own shares shrink whenever another program maps the same file."""
    private = resident = 0
    files: dict[str, int] = {}
    for process in _processes(server):
        for mapping in process.memory_maps():
            private += mapping.anonymous
            resident += mapping.rss
            files[mapping.path] = max(files.get(mapping.path, 0), mapping.rss - mapping.anonymous)
    return MemoryUse((private + sum(files.values())) / 1e6, resident / 1e6)


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST_TABLES if hard == resource.RLIM_INFINITY else min(2 * MOST_TABLES, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _percentile_ms(seconds: list[float], percent: int) -> int | None:
    return round(1000 * float(np.percentile(seconds, percent))) if seconds else None


def _searched_share(hands: Iterable[Row], first_street: int) -> float | None:
    """Of Bluffr's decisions from that street on."""
    decisions = (each for hand in hands for each in hand["decisions"])
    sources = [each["source"] for each in decisions if each["street"] >= first_street]
    return round(sources.count("search") / len(sources), 4) if sources else None


def main(
    tables: Annotated[
        list[int] | None,
        typer.Option(min=1, max=MOST_TABLES, help="Repeat it for a run at each size.", show_default="200"),
    ] = None,
    minutes: Annotated[float, typer.Option(help=f"For each run; at most {MOST_MINUTES} in all.")] = 5,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Exits with 1 if there was any error, or anything was lost."""
    sizes = sorted(tables or [200])
    if not 0 < minutes * len(sizes) <= MOST_MINUTES:
        raise typer.BadParameter(f"the runs must take more than 0 and at most {MOST_MINUTES} minutes in all")
    failed = False
    for size in sizes:
        result = run_load(size, 60 * minutes, seed)
        emit(result, as_json)
        failed |= bool(result["errors"] or result["losses"])
    sys.exit(failed)


if __name__ == "__main__":
    typer.run(main)
