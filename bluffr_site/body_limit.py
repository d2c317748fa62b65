"""How large a request's body may be, enforced before Django stores any of it."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from engine.blueprint import file as blueprint_file
from engine.bot.request import REQUEST_LIMIT
from engine.histories import archives

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]
Application = Callable[[Event, Receive, Send], Awaitable[None]]

_FORM = 1 << 20  # bytes; also the room for the form around an upload
_LIMITS = {
    "/api/": REQUEST_LIMIT,
    "/hands/import/": archives.SIZE_LIMIT + _FORM,
    "/admin/versions/": blueprint_file.SIZE_LIMIT + _FORM,
}


def body_limit(path: str) -> int:
    return next((limit for prefix, limit in _LIMITS.items() if path.startswith(prefix)), _FORM)


def refusal_body(limit: int) -> bytes:
    return json.dumps({"error": f"the request is too large: the limit is {limit:,} bytes"}).encode()


def limit_bodies(application: Application) -> Application:
    async def limited(scope: Event, receive: Receive, send: Send) -> None:
        limit, received = body_limit(scope["path"]), 0

        async def receive_within_limit() -> Event:
            nonlocal received
            event = await receive()
            received += len(event.get("body", b""))
            if received <= limit:
                return event
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": refusal_body(limit)})
            return {"type": "http.disconnect"}

        await application(scope, receive_within_limit, send)

    return limited
