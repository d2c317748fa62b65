"""Counting a socket's messages as they arrive. The table takes them one at a time, however slowly."""

import asyncio
import secrets

from django.conf import settings
from limits import RateLimitItemPerSecond
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import FixedWindowRateLimiter

from bluffr_site.body_limit import Application, Event, Receive, Send
from play.table.messages import MESSAGE_LIMIT
from play.table.refusals import TOO_BUSY, ErrorCode, TableError

_BURST = 2  # seconds' worth of messages that may come at once, or wait


def limit_messages(application: Application) -> Application:
    limiter = FixedWindowRateLimiter(MemoryStorage())

    async def limited(scope: Event, receive: Receive, send: Send) -> None:
        rate: int = settings.LIMITS.messages_per_second
        allowance, name = RateLimitItemPerSecond(_BURST * rate, _BURST), secrets.token_hex(8)
        waiting: asyncio.Queue[Event] = asyncio.Queue()
        is_open = True

        async def send_while_open(event: Event) -> None:
            nonlocal is_open
            if is_open:
                is_open = event["type"] != "websocket.close"
                await send(event)

        async def turn_away(cause: str) -> None:
            while not waiting.empty():
                waiting.get_nowait()
            await send_while_open(
                {"type": "websocket.send", "text": TableError(ErrorCode.TOO_FAST, cause).frame}
            )
            await send_while_open({"type": "websocket.close", "code": TOO_BUSY})

        async def take_in() -> None:
            while (event := await receive())["type"] != "websocket.disconnect":
                if event["type"] != "websocket.receive":
                    waiting.put_nowait(event)
                elif not is_open:
                    continue
                elif not await limiter.hit(allowance, name):
                    await turn_away(f"too many messages: the limit is {rate} a second")
                elif waiting.qsize() >= allowance.amount:
                    await turn_away(f"too many messages: {allowance.amount} are still waiting for an answer")
                else:
                    waiting.put_nowait(_trimmed(event))
            waiting.put_nowait(event)

        taking_in = asyncio.create_task(take_in())
        try:
            await application(scope, waiting.get, send_while_open)
        finally:
            taking_in.cancel()

    return limited


def _trimmed(event: Event) -> Event:
    """Only as much as the table needs to refuse it."""
    if (text := event.get("text")) is None:
        return {"type": event["type"], "bytes": b"\0"}
    return {"type": event["type"], "text": text[: MESSAGE_LIMIT + 1]}
