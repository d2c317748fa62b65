"""Imports 100,000 hands into a real server and times its pages: `python -m benchmarks.hand_list`.

The import is timed by the clock, as it uses a worker too. A page's time is the server's CPU time.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
import typer

from benchmarks.histories import private_megabytes, sample_hands
from benchmarks.rig.server import Server
from engine.histories.pokerstars_writer import write_hand

IMPORT_TARGET = 3000  # hands a second
LIST_TARGET, RESULTS_TARGET = 200, 300  # milliseconds

_REPEATS = 3
_WARM_UP = 200  # hands
_QUERIES = (
    "",
    "page={last}",
    "sort=result",
    "sort=-pot&page={middle}",
    "sort=opponent&page={last}",
    "sort=-grade&page={middle}",
    "position=button&pot_type=three_bet&street=flop&result=lost",
    "cards=22%2B,A2s%2B,ATo%2B&sort=-result",
    "since=2025-01-10&until=2025-02-10&opponent=a&board=Ah",
    "star=no&sort=-result&page={middle}",
    "result=won&street=showdown&sort=opponent&page={last}",
    "star=yes",
    "note=nothing&sort=pot",
    "stat=vpip&taken=yes&sort=-cards&page={middle}",
    "board=Q+8&cards=A",
)
_FIGURES = (
    "results/",
    "statistics/",
    *(f"statistics/?split={split}" for split in ("position", "depth", "stake", "opponent")),
    "opponents/",
)


class Visit:
    """One guest of the server."""

    def __init__(self, server: Server, client: httpx.Client) -> None:
        self._process, self._client = psutil.Process(server.pid), client

    def _cpu_seconds(self) -> float:
        return float(sum(self._process.cpu_times()[:2]))

    def import_hands(self, text: bytes, hands: int) -> tuple[float, float]:
        """Hands a second, and the most megabytes that the server and its workers held meanwhile."""
        self._client.get("/hands/import/")
        started, memory = time.perf_counter(), 0.0
        form = {"csrfmiddlewaretoken": self._client.cookies["csrftoken"]}
        self._client.post("/hands/import/", data=form, files={"files": ("hands.txt", text)})
        while True:
            memory = max(memory, private_megabytes(self._process))
            if "<progress" not in (status := self._client.get("/hands/import/status/").text):
                break
            time.sleep(0.25)
        if f"{hands:,} hands added" not in status:
            raise RuntimeError(f"the import failed: {status}")
        return hands / (time.perf_counter() - started), memory

    def measure_bluffr(self) -> None:
        self._client.get("/hands/statistics/")
        while any(self._client.get("/hands/statistics/progress/").json().values()):
            time.sleep(1)

    def milliseconds(self, address: str) -> float:
        started = self._cpu_seconds()
        for _ in range(_REPEATS):
            self._client.get(address).raise_for_status()
        taken = 1000 * (self._cpu_seconds() - started) / _REPEATS
        print(f"{taken:6.0f} ms  {address}")
        return taken


@contextmanager
def _visit(server: Server) -> Iterator[Visit]:
    with httpx.Client(base_url=server.url, trust_env=False, timeout=600) as client:
        yield Visit(server, client)


def main(hands: int = 100_000) -> None:
    texts = [write_hand(record).encode() for record in sample_hands(hands)]
    print(f"targets: {IMPORT_TARGET:,} hands a second, list {LIST_TARGET} ms, results {RESULTS_TARGET} ms")
    with TemporaryDirectory() as home, Server(Path(home)) as server:
        for count in (_WARM_UP, hands // 10, hands):
            with _visit(server) as visit:
                speed, memory = visit.import_hands(b"".join(texts[:count]), count)
                if count != _WARM_UP:
                    print(f"import of {count:,}: {speed:,.0f} hands a second, in {memory:.0f} MB")
                if count == hands:
                    _time_pages(visit, hands)


def _time_pages(visit: Visit, hands: int) -> None:
    queries = (query.format(last=hands // 50, middle=hands // 100) for query in _QUERIES)
    times = [visit.milliseconds(f"/hands/?{query}") for query in queries]
    print(f"list: {times[0]:.0f} ms at first, {max(times):.0f} ms at worst")
    visit.measure_bluffr()
    times = [visit.milliseconds(f"/hands/{page}") for page in _FIGURES]
    print(f"results: {times[0]:.0f} ms; statistics and opponents: {max(times[1:]):.0f} ms at worst")


if __name__ == "__main__":
    typer.run(main)
