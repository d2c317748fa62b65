"""The table's socket. It checks who is calling, and passes their messages to the room."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http.request import split_domain_port, validate_host

from play.table.messages import Message, Ping, Sync, read_message
from play.table.refusals import TOO_BUSY, TableError
from play.table.room import room
from play.table.trouble import explain

_PONG = '{"type":"pong"}'


def comes_from_our_page(scope: Mapping[str, Any]) -> bool:
    """Scheme, host and port must all match: another program on this machine is another origin."""
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    host = headers.get(b"host", "")
    scheme = "https" if settings.BEHIND_TLS_PROXY else "http"
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return allowed and headers.get(b"origin") == f"{scheme}://{host}"


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A socket reaches its own player's table and no other, since no message names a table."""

    channel_layer_alias = None  # the room delivers within this process, and its relay between processes

    player_id = 0
    closed = False

    async def connect(self) -> None:
        if not (comes_from_our_page(self.scope) and self.scope["user"].is_authenticated):
            await self.close()
            return
        self.player_id = self.scope["user"].pk
        await self.accept()
        try:
            room.enter(self.player_id, self)
        except TableError as refusal:
            await self.send(refusal.frame)
            await self.close(TOO_BUSY)
        else:
            await self.pass_on(Sync(type="sync"))

    async def disconnect(self, code: int) -> None:
        room.leave(self.player_id, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.closed:
            return
        try:
            message = read_message(text_data)
        except TableError as refusal:
            await self.send(refusal.frame)
        else:
            await (self.send(_PONG) if isinstance(message, Ping) else self.pass_on(message))

    async def pass_on(self, message: Message) -> None:
        try:
            await room.handle(self.player_id, message, self)
        except Exception as error:
            await self.send(explain(error, self.player_id).frame)

    async def send(self, text_data: str) -> None:
        # The browser may have begun to close before we hear of it.
        with suppress(Disconnected):
            if not self.closed:
                await super().send(text_data)

    async def close(self, code: int | None = None) -> None:
        self.closed = True
        room.leave(self.player_id, self)
        await super().close(code)
