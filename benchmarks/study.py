"""How long the study page waits for its answers, on a real server, for spots that are reached by clicks."""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import typer

from benchmarks.rig.server import Server
from engine.cards.boards import representative_flops
from engine.cards.deck import format_card, format_cards
from engine.solver.runouts import unseen_cards

FORM = {"max_bets": 3, "keep_bets": 1, "keep_raises": 1, "simplify": "none", "accuracy": "0.2"}
STREETS = ("flop", "turn", "river")
_POLL = 0.05  # seconds


def main(flops: int = 5, exact: bool = False) -> None:
    """Single-raised pots at 100 big blinds, checked down. `--exact` adds an exact flop, of minutes."""
    with (
        TemporaryDirectory() as home,
        Server(Path(home)) as server,
        httpx.Client(base_url=f"{server.url}/study/", timeout=600) as client,
    ):
        client.headers["X-CSRFToken"] = client.get("").cookies["csrftoken"]
        warming, *boards = representative_flops(flops + 1)
        check_down(client, warming)
        for street, rows in zip(
            STREETS, zip(*(check_down(client, board) for board in boards), strict=True), strict=True
        ):
            shown, rough, refined = zip(*rows, strict=True)
            print(
                f"{street}: shown in {median(shown):.2f} s (worst {max(shown):.2f}) "
                f"at {median(rough):.2f}% of the pot, and refined by {median(refined):.1f} s"
            )
        for count in (4, 3) if exact else (4,):
            board, started = (*boards[0], unseen_cards(boards[0])[0])[:count], time.perf_counter()
            result = finished(client, solve(client, spot_on(client, board) | {"exact": "1"}))["results"][
                "full"
            ]
            reached = f"{result['exploitability']:.2f}% of the pot, with {result['groups']} groups"
            print(f"exact {STREETS[count - 3]}: {time.perf_counter() - started:.0f} s to {reached}")


def check_down(client: httpx.Client, flop: tuple[int, ...]) -> list[tuple[float, float, float]]:
    """By street: seconds from the click to the first node, its exploitability, and seconds to the last."""
    rows, started = [], time.perf_counter()
    spot = spot_on(client, flop)
    for card in (*unseen_cards(flop)[:2], None):
        job = solve(client, spot)
        ask(client, f"solves/{job['id']}/full/")
        shown = time.perf_counter() - started
        finished(client, job)
        rows.append((shown, job["results"]["full"]["exploitability"], time.perf_counter() - started))
        started = time.perf_counter()
        if card is not None:
            spot = ask(client, f"solves/{job['id']}/full/next/", at="0,0", card=format_card(card))
    return rows


def spot_on(client: httpx.Client, board: tuple[int, ...]) -> Any:
    line = "raise 2.5, call" + ", check, check" * (len(board) - 3)
    return ask(client, "line/", depth="100", line=line, board=format_cards(board))


def ask(client: httpx.Client, path: str, **query: str) -> Any:
    return client.get(path, params=query).raise_for_status().json()


def solve(client: httpx.Client, spot: dict[str, Any]) -> Any:
    return client.post("solves/", data=FORM | spot).raise_for_status().json()


def finished(client: httpx.Client, job: Any) -> Any:
    while job["state"] in ("waiting", "running"):
        time.sleep(_POLL)
        job = ask(client, f"solves/{job['id']}/")
    if job["state"] != "done":
        raise RuntimeError(job["error"])
    return job


if __name__ == "__main__":
    typer.run(main)
