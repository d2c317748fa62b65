"""Imports 100,000 hands into a real server and times its list: `python -m benchmarks.hand_list`."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import typer

from benchmarks.histories import sample_hands
from benchmarks.rig.server import Server
from engine.histories.pokerstars_writer import write_hand

TARGET = 200  # milliseconds

_REPEATS = 5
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
)


def _import(client: httpx.Client, hands: int) -> float:
    text = "".join(map(write_hand, sample_hands(hands)))
    client.get("/hands/import/")
    started = time.perf_counter()
    form = {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
    client.post("/hands/import/", data=form, files={"files": ("hands.txt", text.encode())})
    while "<progress" in (status := client.get("/hands/import/status/").text):
        time.sleep(0.5)
    if f"{hands:,} hands added" not in status:
        raise RuntimeError(f"the import failed: {status}")
    return time.perf_counter() - started


def _milliseconds(client: httpx.Client, address: str) -> float:
    return median(
        1000 * client.get(address).raise_for_status().elapsed.total_seconds() for _ in range(_REPEATS)
    )


def main(hands: int = 100_000) -> None:
    with (
        TemporaryDirectory() as home,
        Server(Path(home)) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=600) as client,
    ):
        print(f"import: {hands / _import(client, hands):,.0f} hands a second")
        addresses = [f"/hands/?{query}".format(last=hands // 50, middle=hands // 100) for query in _QUERIES]
        times = {address: _milliseconds(client, address) for address in addresses}
        for address, milliseconds in times.items():
            print(f"{milliseconds:6.0f} ms  {address}")
        first, worst = times[addresses[0]], max(times.values())
        print(f"list: {first:.0f} ms at first, {worst:.0f} ms at worst (target {TARGET})")
        print(f"results page: {_milliseconds(client, '/hands/results/'):.0f} ms")


if __name__ == "__main__":
    typer.run(main)
