"""The sockets of this process, and the opponents that are thinking. Losing all of it loses no hand."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, Protocol

from asgiref.sync import async_to_sync
from django.conf import settings

from play.compute.capacity import capacity
from play.models import Table
from play.table import service
from play.table.messages import Message, Sync
from play.table.moves import Move, Question
from play.table.refusals import SIGNED_OUT, ErrorCode, TableError, no_free_table
from play.table.relay import Event, listen_to_other_servers, tell_other_servers
from play.table.state import Snapshot, take_snapshot
from play.table.thinking import think
from play.table.trouble import explain

logger = logging.getLogger(__name__)


class Socket(Protocol):
    async def send(self, text_data: str) -> None: ...
    async def close(self, code: int) -> None: ...


class Room:
    """Everything here but `sign_out` and `announce_change` runs on the event loop."""

    def __init__(self) -> None:
        self._sockets: dict[int, set[Socket]] = {}
        self._thinking: set[tuple[int, int]] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._loop: asyncio.AbstractEventLoop | None = None

    def enter(self, player_id: int, socket: Socket) -> None:
        if self._loop is None:
            self._loop = asyncio.get_running_loop()
            if settings.REDIS_URL:
                self._spawn(listen_to_other_servers(self._hear))
        limits = settings.LIMITS
        if len(self._sockets.get(player_id, ())) >= limits.sockets_per_player:
            cause = f"your table is open in {limits.sockets_per_player} tabs already; close one"
            raise TableError(ErrorCode.TOO_MANY_TABS, cause)
        if self.is_full():
            raise no_free_table()
        self._sockets.setdefault(player_id, set()).add(socket)

    def is_full(self) -> bool:
        """At the limit, or so far behind that one more table would only slow the others."""
        return capacity.is_overrun or sum(map(len, self._sockets.values())) >= settings.LIMITS.sockets

    def leave(self, player_id: int, socket: Socket) -> None:
        if sockets := self._sockets.get(player_id):
            sockets.discard(socket)
            if not sockets:
                del self._sockets[player_id]

    async def handle(self, player_id: int, message: Message, sender: Socket) -> None:
        snapshot = await capacity.deal(_handle, player_id, message)
        if isinstance(message, Sync):
            await sender.send(snapshot.text)
            self._wake_opponent(player_id, snapshot.question)
        else:
            await self._publish(player_id, snapshot)

    def sign_out(self, player_id: int) -> None:
        """Close a player's sockets in every process. A browser that is still signed in connects again."""
        self._tell_every_process("signed_out", player_id)

    def announce_change(self, player_id: int) -> None:
        """Show a player's open tables what was changed elsewhere."""
        self._tell_every_process("changed", player_id)

    async def close_all(self, code: int) -> None:
        for player_id in list(self._sockets):
            await self._close(player_id, code)

    def _tell_every_process(self, event: Event, player_id: int) -> None:
        if self._loop:
            self._loop.call_soon_threadsafe(self._hear, event, player_id)
        if settings.REDIS_URL:
            async_to_sync(tell_other_servers)(event, player_id)

    async def _publish(self, player_id: int, snapshot: Snapshot) -> None:
        self._wake_opponent(player_id, snapshot.question)
        self._spawn(tell_other_servers("changed", player_id))
        await self._send(player_id, snapshot.text)

    async def _send(self, player_id: int, text: str) -> None:
        for socket in list(self._sockets.get(player_id, ())):
            await socket.send(text)

    def _wake_opponent(self, player_id: int, question: Question | None) -> None:
        if question and (question.hand_id, question.number) not in self._thinking:
            self._thinking.add((question.hand_id, question.number))
            self._spawn(self._play_opponent(player_id, question))

    async def _play_opponent(self, player_id: int, question: Question) -> None:
        try:
            move = await think(question)
            await self._publish(player_id, await capacity.deal(_play_move, player_id, question, move))
        except Table.DoesNotExist:
            logger.info("Player %d was deleted during a hand", player_id)
        except Exception as error:
            # The browser answers an error with a sync, which asks the question again.
            await self._send(player_id, explain(error, player_id).frame)
        finally:
            self._thinking.discard((question.hand_id, question.number))

    def _hear(self, event: Event, player_id: int) -> None:
        if player_id in self._sockets:
            self._spawn(
                self._close(player_id, SIGNED_OUT) if event == "signed_out" else self._refresh(player_id)
            )

    async def _close(self, player_id: int, code: int) -> None:
        for socket in list(self._sockets.get(player_id, ())):
            await socket.close(code)

    async def _refresh(self, player_id: int) -> None:
        snapshot = await capacity.deal(_handle, player_id, Sync(type="sync"))
        await self._send(player_id, snapshot.text)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # The loop holds a task only weakly.
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _handle(player_id: int, message: Message) -> Snapshot:
    return take_snapshot(service.handle(player_id, message))


def _play_move(player_id: int, question: Question, move: Move) -> Snapshot:
    return take_snapshot(service.play_move(player_id, question, move))


room = Room()
