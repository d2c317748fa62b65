"""How large a request's body may be, enforced before Django stores any of it."""

import json
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from engine.blueprint import file as blueprint_file
from engine.bot.request import REQUEST_LIMIT
from engine.histories import archives

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]
Application = Callable[[Event, Receive, Send], Awaitable[None]]

_FORM = 1 << 20  # bytes; also the room for the form around an upload
_UPLOADS = {"/hands/import/": archives.SIZE_LIMIT, "/admin/versions/version/add/": blueprint_file.SIZE_LIMIT}


class BodyLimit(NamedTuple):
    stated: int  # bytes
    leeway: int = 0

    def allows(self, size: int) -> bool:
        return size <= self.stated + self.leeway

    @property
    def refusal(self) -> bytes:
        return error_body(f"the request is too large: the limit is {self.stated:,} bytes")


def body_limit(path: str) -> BodyLimit:
    if path in _UPLOADS:
        return BodyLimit(_UPLOADS[path], leeway=_FORM)
    return BodyLimit(REQUEST_LIMIT if path.startswith("/api/") else _FORM)


def error_body(cause: str) -> bytes:
    return json.dumps({"error": cause}).encode()


def limit_bodies(application: Application) -> Application:
    async def limited(scope: Event, receive: Receive, send: Send) -> None:
        limit, received = body_limit(scope["path"]), 0

        async def receive_within_limit() -> Event:
            nonlocal received
            event = await receive()
            received += len(event.get("body", b""))
            if limit.allows(received):
                return event
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": limit.refusal})
            return {"type": "http.disconnect"}

        await application(scope, receive_within_limit, send)

    return limited
