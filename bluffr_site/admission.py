"""Turning newcomers away when the server is overrun, before they cost it a thread or a query."""

import asyncio
from contextlib import ExitStack

from bluffr_site.body_limit import Application, Event, Receive, Send
from play.table.refusals import TOO_BUSY, no_free_table
from play.table.room import room

# The table's page makes guests. A rush would start a thread for each, all fighting for SQLite's one lock.
_PAGES_AT_ONCE = 4
# Channels looks up every socket's user on one thread, and daphne drops a handshake that waits there too long.
_HANDSHAKES_AT_ONCE = 4
_PATIENCE = 10  # seconds that either waits for its turn
_RETRY = b"10"  # seconds
_BUSY_PAGE = b"Bluffr is very busy just now. This page will try again in a few seconds.\n"


def admit(application: Application) -> Application:
    pages, handshakes = asyncio.Semaphore(_PAGES_AT_ONCE), asyncio.Semaphore(_HANDSHAKES_AT_ONCE)

    async def serve_page(scope: Event, receive: Receive, send: Send) -> None:
        if not await _gets_turn(pages):
            await _refuse_page(send)
            return
        try:
            await application(scope, receive, send)
        finally:
            pages.release()

    async def serve_socket(scope: Event, receive: Receive, send: Send) -> None:
        if room.is_full() or not await _gets_turn(handshakes):
            await _refuse_socket(receive, send)
            return
        with ExitStack() as turn:
            turn.callback(handshakes.release)

            async def end_turn_and_send(event: Event) -> None:
                turn.close()
                await send(event)

            if room.is_full():  # it may have filled meanwhile
                await _refuse_socket(receive, end_turn_and_send)
            else:
                await application(scope, receive, end_turn_and_send)

    async def admitting(scope: Event, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await serve_socket(scope, receive, send)
        elif scope["type"] == "http" and scope["path"] == "/":
            await serve_page(scope, receive, send)
        else:
            await application(scope, receive, send)

    return admitting


async def _gets_turn(places: asyncio.Semaphore) -> bool:
    try:
        return await asyncio.wait_for(places.acquire(), _PATIENCE)
    except TimeoutError:
        return False


async def _refuse_page(send: Send) -> None:
    headers = [(b"content-type", b"text/plain"), (b"retry-after", _RETRY), (b"refresh", _RETRY)]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": _BUSY_PAGE})


async def _refuse_socket(receive: Receive, send: Send) -> None:
    """Accepted first, because a browser shows a script nothing of a refused handshake."""
    await receive()
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.send", "text": no_free_table().frame})
    await send({"type": "websocket.close", "code": TOO_BUSY})
