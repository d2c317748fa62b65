"""Milliseconds for a blueprint answer: inside the server, and as a client on loopback sees it."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import httpx
import typer

from benchmarks.rig.server import Server
from engine.blueprint.file import load_blueprint
from engine.bot.request import answer_request, parse_request
from engine.cli.common import JsonOption, emit

_ACTIONS = ["raise 2.5", "call", "check", "bet 3.1", "call", "check", "check", "bet 7"]
_BODIES = [
    json.dumps(
        {"hole": "Ah Kd", "board": "Td9d6h2c2s"[: 2 * cards], "actions": _ACTIONS[:count], "search": False}
    )
    for cards, count in ((0, 1), (3, 4), (4, 6), (5, 8))
]


def median_milliseconds(ask: Callable[[str], object], requests: int) -> float:
    seconds = []
    for number in range(requests):
        started = time.perf_counter()
        ask(_BODIES[number % len(_BODIES)])
        seconds.append(time.perf_counter() - started)
    return round(1000 * statistics.median(seconds), 2)


def main(
    requests: Annotated[int, typer.Option(min=10, max=3000)] = 1000, as_json: JsonOption = False
) -> None:
    blueprint = load_blueprint()
    answer = median_milliseconds(
        lambda body: answer_request(parse_request(body), blueprint).model_dump_json(), requests
    )
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home)) as server,
        httpx.Client(trust_env=False) as client,
    ):
        url = f"{server.url}/api/v1/decide"
        round_trip = median_milliseconds(
            lambda body: client.post(url, content=body).raise_for_status(), requests
        )
    emit({"answer_ms": answer, "http_round_trip_ms": round_trip}, as_json)


if __name__ == "__main__":
    typer.run(main)
