"""Notes between server processes, through Redis. Play never waits on them, and goes on without them."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from typing import Literal

from channels.layers import get_channel_layer
from django.conf import settings

Event = Literal["changed", "signed_out"]

_GROUP = "servers"
_RETRY = 1  # seconds
_LISTEN = 2  # seconds at a time; the layer's own 5 is when the Redis client gives up on a quiet socket
_PROCESS = secrets.token_hex(8)

logger = logging.getLogger(__name__)


async def tell_other_servers(event: Event, player_id: int) -> None:
    if settings.REDIS_URL:
        try:
            await get_channel_layer().group_send(
                _GROUP, {"type": event, "player": player_id, "from": _PROCESS}
            )
        except Exception as error:
            logger.warning("Cannot reach the other servers: %s", error)


async def listen_to_other_servers(hear: Callable[[Event, int], None]) -> None:
    layer = get_channel_layer()
    layer.brpop_timeout = _LISTEN
    channel = await layer.new_channel()

    async def receive() -> None:
        note = await layer.receive(channel)
        if note["from"] != _PROCESS:
            hear(note["type"], note["player"])

    # A restarted Redis has forgotten the group.
    async def rejoin() -> None:
        await layer.group_add(_GROUP, channel)
        await asyncio.sleep(_RETRY)

    await asyncio.gather(_for_ever(rejoin), _for_ever(receive))


async def _for_ever(step: Callable[[], Awaitable[None]]) -> None:
    failing = False
    while True:
        try:
            await step()
            failing = False
        except Exception as error:
            if not failing:
                logger.warning("Cannot hear the other servers: %s", error)
            failing = True
            await asyncio.sleep(_RETRY)
