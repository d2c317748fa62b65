"""How long a drill's feedback and its next spot take, on a real server with nobody else on it."""

import random
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import numpy as np
import typer

from benchmarks.rig.server import Server


class Student:
    """Makes the drill page's requests, and answers at random."""

    def __init__(self, client: httpx.Client, pause: float, seed: int) -> None:
        self._client, self._pause, self._dice = client, pause, random.Random(seed)
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)

    def _ask(self, label: str, address: str, **fields: Any) -> Any:
        began, headers = time.perf_counter(), {"X-CSRFToken": self._client.cookies["csrftoken"]}
        while (
            response := self._client.post(f"/train/drill/{address}", data=fields, headers=headers)
        ).status_code == 202:
            time.sleep(0.05)
        self.seconds[label].append(time.perf_counter() - began)
        return response.raise_for_status().json()

    def drill(self, query: str, label: str) -> None:
        """One hand, to its end."""
        drill = self._ask(label, f"deal/?{query}")["drill"]
        while drill:
            time.sleep(self._pause)
            action = self._dice.choice(drill["options"])["move"]
            goes_on = self._ask("feedback", f"{drill['id']}/answer/", action=action)["goesOn"]
            time.sleep(self._pause)
            drill = goes_on and self._ask("playing on", f"{drill['id']}/on/", action=action).get("drill")


def main(drills: int = 20, hands: int = 5, pause: float = 2.0, seed: int = 0) -> None:
    """The player thinks for `pause` seconds, and reads as long. Single decisions get a quarter of it."""
    with (
        TemporaryDirectory() as home,
        Server(Path(home)) as server,
        httpx.Client(base_url=server.url, timeout=60) as client,
    ):
        client.get("/train/drill/")
        quick, steady = Student(client, pause / 4, seed), Student(client, pause, seed)
        steady.seconds = quick.seconds
        for kind in ("vs-open", "flop-barrel", "river-vs-bet"):
            quick.drill(f"kind={kind}", "a kind's first spot, with nothing solved ahead")
            for _ in range(drills):
                quick.drill(f"kind={kind}", "the next spot")
        for _ in range(hands):
            steady.drill("kind=flop-barrel&play=hand", "the next spot")
    for label, seconds in quick.seconds.items():
        middle, high, most = 1000 * np.quantile(seconds, [0.5, 0.95, 1])
        print(f"{label} ({len(seconds)}): median {middle:.0f} ms, 95% {high:.0f}, most {most:.0f}")


if __name__ == "__main__":
    typer.run(main)
