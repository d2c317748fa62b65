"""Visitors who play real hands over real sockets, as a browser does, and note all that they are told."""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.typing import Origin

from benchmarks.rig.audit import Journal
from benchmarks.rig.server import Server
from engine.game.rules import CALL, FOLD
from play.hands.scene import LegalMoves

# Every visitor comes from one address, which the usual limit on new guests is there to stop.
ONE_ADDRESS = {"BLUFFR_GUESTS_PER_HOUR": "1000000"}

_PATIENCE = 120  # seconds
_TOO_BUSY = 4429
_FOLDS, _RAISES = 0.2, 0.25  # how often, where it may


class Habits(NamedTuple):
    pause: tuple[float, float]  # least and most seconds before each click
    retry: float  # seconds, on average, before it tries again after a refusal or a failure
    roams: float = 0.0  # the chance that it connects afresh after a hand, perhaps to another server


@dataclass
class Notes:
    """What all the visitors of a run have seen."""

    journal: Journal = field(default_factory=Journal)
    replies: list[float] = field(default_factory=list)  # seconds from a click until Bluffr has answered it
    pings: list[float] = field(default_factory=list)  # seconds
    errors: Counter[str] = field(default_factory=Counter)
    actions_by_port: Counter[int] = field(default_factory=Counter)
    seated: set[int] = field(default_factory=set)
    turned_away: set[int] = field(default_factory=set)


class SiteRefusedError(Exception):
    """The server sent an error in place of the table."""


class SiteBusyError(Exception):
    """The server asked a newcomer to come back later."""


class Visitor:
    def __init__(
        self, number: int, servers: Sequence[Server], habits: Habits, notes: Notes, seed: int
    ) -> None:
        self._number, self._servers, self._habits, self._notes = number, servers, habits, notes
        self._dice = random.Random(f"{seed} {number}")
        self._cookie = ""
        self._state: dict[str, Any] = {"revision": -1}

    async def play_for_ever(self, delay: float) -> None:
        await asyncio.sleep(delay)
        while True:
            try:
                await self._sit_down(self._dice.choice(self._servers))
                continue
            except ConnectionClosed as closing:
                if closing.rcvd and closing.rcvd.code == _TOO_BUSY:
                    self._notes.turned_away.add(self._number)
                else:
                    self._notes.errors["the socket closed"] += 1
            except SiteBusyError:
                self._notes.turned_away.add(self._number)
            except SiteRefusedError as refusal:
                self._notes.errors[str(refusal)] += 1
            except (OSError, EOFError, WebSocketException, httpx.HTTPError) as error:
                self._notes.errors[type(error).__name__] += 1
            await asyncio.sleep(self._habits.retry * self._dice.uniform(0.5, 1.5))

    async def _sit_down(self, server: Server) -> None:
        self._cookie = self._cookie or await _become_guest(server)
        async with connect(
            f"{server.url.replace('http', 'ws', 1)}/ws/table/",
            origin=Origin(server.url),
            additional_headers={"Cookie": f"bluffr_session={self._cookie}"},
            proxy=None,
            open_timeout=_PATIENCE,
            close_timeout=1,
            ping_interval=None,
        ) as socket:
            await self._greet(socket)
            while True:
                await self._pause(socket)
                await self._click(socket)
                self._notes.actions_by_port[server.port] += 1
                if not self._turn and self._dice.random() < self._habits.roams:
                    return

    async def _greet(self, socket: ClientConnection) -> None:
        try:
            revision = await self._hear(socket)
        except SiteRefusedError:
            # A full server says why, and then closes with its code.
            await socket.send('{"type": "sync"}')
            revision = await self._hear(socket)
        if revision < self._state["revision"]:
            self._notes.journal.setbacks += 1
        self._notes.seated.add(self._number)
        await self._await_turn(socket)

    async def _pause(self, socket: ClientConnection) -> None:
        await asyncio.sleep(self._dice.uniform(*self._habits.pause))
        async with asyncio.timeout(_PATIENCE):
            self._notes.pings.append(await (await socket.ping()))

    async def _click(self, socket: ClientConnection) -> None:
        before, turn = self._state, self._turn
        message: dict[str, Any]
        if turn:
            action, message = self._choose(turn)
            message |= {"type": "act", "hand": before["hand"]["id"], "number": before["hand"]["number"]}
        else:
            seed = self._dice.randbytes(32).hex()
            message = {"type": "deal", "commitment": before["next_commitment"], "client_seed": seed}
        started = time.monotonic()
        await socket.send(json.dumps(message))
        while not _has_moved_on(before, self._state):
            await self._hear(socket)
        if turn:
            self._notes.journal.actions.append((message["hand"], message["number"], action))
        await self._await_turn(socket)
        if self._state["hand"]["number"] > message.get("number", -1) + 1:
            self._notes.replies.append(time.monotonic() - started)

    def _choose(self, turn: LegalMoves) -> tuple[int, dict[str, Any]]:
        luck = self._dice.random()
        if turn["toCall"] and luck < _FOLDS:
            return FOLD, {"action": "fold"}
        if turn["minTo"] and turn["maxTo"] and luck > 1 - _RAISES:
            wanted = turn["highestBet"] + round(self._dice.uniform(0.3, 1.1) * turn["potAfterCall"])
            to = min(max(wanted, turn["minTo"]), turn["maxTo"])
            return to, {"action": "raise" if turn["highestBet"] else "bet", "to": to}
        return CALL, {"action": "call" if turn["toCall"] else "check"}

    @property
    def _turn(self) -> LegalMoves | None:
        turn: LegalMoves | None = self._state["hand"] and self._state["hand"]["scene"]["turn"]
        return turn

    async def _await_turn(self, socket: ClientConnection) -> None:
        while self._state["hand"] and not (self._turn or self._state["hand"]["scene"]["result"]):
            await self._hear(socket)

    async def _hear(self, socket: ClientConnection) -> int:
        """Take in one frame, and give its revision."""
        async with asyncio.timeout(_PATIENCE):
            frame = json.loads(await socket.recv())
        if frame["type"] == "error":
            raise SiteRefusedError(frame["error"])
        if frame["hand"]:
            self._notes.journal.note(frame["hand"])
        if frame["revision"] > self._state["revision"]:
            self._state = frame
        return int(frame["revision"])


@asynccontextmanager
async def visiting(
    count: int, servers: Sequence[Server], habits: Habits, notes: Notes, seed: int, arriving_over: float = 0
) -> AsyncIterator[None]:
    """They play until the block ends."""
    async with asyncio.TaskGroup() as group:
        visitors = [Visitor(number, servers, habits, notes, seed) for number in range(count)]
        tasks = [
            group.create_task(visitor.play_for_ever(arriving_over * number / count))
            for number, visitor in enumerate(visitors)
        ]
        yield
        # A library that is closing a connection may swallow one cancellation.
        while playing := [task for task in tasks if task.cancel()]:
            await asyncio.wait(playing, timeout=2)


def _has_moved_on(before: dict[str, Any], now: dict[str, Any]) -> bool:
    old, new = (state["hand"] and (state["hand"]["id"], state["hand"]["number"]) for state in (before, now))
    return bool(old != new)


async def _become_guest(server: Server) -> str:
    # No certificates, since loading them for each visitor would cost more than its whole visit.
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=_PATIENCE) as client:
        response = await client.get(server.url)
    if response.status_code == httpx.codes.SERVICE_UNAVAILABLE and "Retry-After" in response.headers:
        raise SiteBusyError
    return response.raise_for_status().cookies["bluffr_session"]
