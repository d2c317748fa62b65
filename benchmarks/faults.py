"""Kill servers, their workers, the database, Redis and Dask in play, then look for losses. Loopback only."""

import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from benchmarks.rig.audit import find_losses, read_database
from benchmarks.rig.process import Process
from benchmarks.rig.server import Server
from benchmarks.rig.site import Site, full_site
from benchmarks.rig.visitor import ONE_ADDRESS, Habits, Notes, visiting
from engine.cli.common import JsonOption, SeedOption, emit, progress

SETTINGS = ONE_ADDRESS | {"BLUFFR_MESSAGES_PER_SECOND": "1000"}

_TABLES = 16
# No pause to speak of, so that a kill finds actions at every stage of being stored.
_HASTY = Habits(pause=(0, 0.02), retry=0.3, roams=0.3)
_SIGNS_OF_PLAY = 12  # clicks that a server must answer before and after each fault
_PATIENCE = 300  # seconds for that
_DOWN = 1.0  # seconds that a service stays down
_KILLS_A_ROUND = 10  # of servers, to each round of the other faults


class FaultRun:
    def __init__(self, site: Site, seed: int = 0) -> None:
        self._site, self._seed = site, seed
        self._dice, self.notes = random.Random(seed), Notes()
        self._faults: Counter[str] = Counter()

    def run(self, kills: int) -> dict[str, Any]:
        began = time.monotonic()
        with progress("Killing", kills) as self._report:
            asyncio.run(self._play(kills))
        stored = read_database(self._site.servers[0])
        return {
            **self._faults,
            "hands": len(stored.hands),
            "acknowledged_actions": len(self.notes.journal.actions),
            "interruptions": self.notes.errors.total(),
            "seconds": round(time.monotonic() - began),
            "losses": find_losses(stored, self.notes.journal),
        }

    async def _play(self, kills: int) -> None:
        servers = self._site.servers
        async with visiting(_TABLES, servers, _HASTY, self.notes, self._seed):
            for done in range(0, kills, _KILLS_A_ROUND):
                turns = range(min(_KILLS_A_ROUND, kills - done))
                await asyncio.gather(
                    *(
                        self._kill(server, len(turns[place :: len(servers)]))
                        for place, server in enumerate(servers)
                    )
                )
                await self._restart_services()
            await self._see_play(servers)

    async def _kill(self, server: Server, times: int) -> None:
        for _ in range(times):
            await self._see_play([server])
            self._dice.choice(server.workers).kill()
            self._faults["search_worker_kills"] += 1
            await self._see_play([server])
            await asyncio.sleep(self._dice.uniform(0, 0.2))
            server.kill()
            self._faults["server_kills"] += 1
            await asyncio.to_thread(server.start)
            self._report(self._faults["server_kills"])

    async def _restart_services(self) -> None:
        """The servers stay up, and have to recover by themselves."""
        if services := self._site.services:
            worker = services.dask.workers[0]
            await self._restart("database_crashes", services.postgres, services.postgres.crash)
            await self._restart("redis_kills", services.redis, services.redis.kill)
            await self._restart("worker_kills", worker, worker.kill)

    async def _restart(self, fault: str, service: Process, end: Callable[[], None]) -> None:
        await self._see_play(self._site.servers)
        await asyncio.to_thread(end)
        self._faults[fault] += 1
        await asyncio.sleep(_DOWN)
        await asyncio.to_thread(service.start)

    async def _see_play(self, servers: Sequence[Server]) -> None:
        answered = self.notes.actions_by_port
        goals = {server.port: answered[server.port] + _SIGNS_OF_PLAY for server in servers}
        deadline = time.monotonic() + _PATIENCE
        while any(answered[port] < goal for port, goal in goals.items()):
            if time.monotonic() > deadline:
                raise RuntimeError(f"play has stopped: {dict(self.notes.errors)}\n{servers[0].log[-3000:]}")
            await asyncio.sleep(0.02)


def main(
    kills: Annotated[int, typer.Option(min=1, max=1000, help="How often a server gets SIGKILL.")] = 50,
    sqlite: Annotated[
        bool, typer.Option("--sqlite", help="One server on SQLite, not two on PostgreSQL, Redis and Dask.")
    ] = False,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Exits with 1 if anything was lost."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory(prefix="bluffr-faults-")))
        if sqlite:
            site = Site([stack.enter_context(Server(home, SETTINGS))])
        else:
            site = stack.enter_context(full_site(home, SETTINGS))
        result = FaultRun(site, seed).run(kills)
    emit(result, as_json)
    sys.exit(bool(result["losses"]))


if __name__ == "__main__":
    typer.run(main)
