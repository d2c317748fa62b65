"""daphne, taught to refuse an oversized body before it has all arrived, and to keep a large one on disk."""

import asyncio
import io
import socket
from collections.abc import Callable
from contextlib import nullcontext
from typing import IO, Any
from urllib.parse import unquote

from daphne.http_protocol import HTTPFactory, WebRequest

from bluffr_site.body_limit import Application, Event, Receive, Send, body_limit, refusal_body
from bluffr_site.shutdown import GracefulServer

_FRAME_LIMIT = 64 * 1024  # bytes; the table refuses far less, but with an explanation
_UPLOAD_CHUNK = 1 << 20  # bytes
_HANDSHAKE_SECONDS = 20  # for a socket to open, or to close
_LINGER = 5  # seconds for a refused sender to read the refusal


class _Request(WebRequest):  # type: ignore[misc]
    refused = False
    received = 0
    content: IO[bytes]
    upload: IO[bytes] | None = None

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self._parsePOSTFormSubmission = False  # Twisted would parse a whole upload on the event loop
        self.limit = body_limit(unquote(self.channel._path))
        super().gotLength(length)
        if (length or 0) > self.limit:
            self.refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        if self.refused:
            return
        super().handleContentChunk(data)
        if self.received > self.limit:
            self.refuse()

    def process(self) -> None:
        if self.refused:
            self.channel.loseConnection()
            return
        if self.received > _UPLOAD_CHUNK:
            # Twisted has put it in a file, all of which daphne would read into memory.
            self.upload, self.content = self.content, io.BytesIO()
        super().process()

    def refuse(self) -> None:
        """Answer now, but read on for a while: closing on unread data would destroy the answer."""
        self.refused, body = True, refusal_body(self.limit)
        self.content.close()
        self.content = io.BytesIO()
        self.requestHeaders.removeHeader(b"Expect")
        head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.channel.write(f"HTTP/1.1 413 Content Too Large\r\n{head}\r\n\r\n".encode() + body)
        self.channel.callLater(_LINGER, self.channel.loseConnection)


class _Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _Request
        return protocol


class _Server(GracefulServer):
    def create_application(self, protocol: Any, scope: Event) -> Any:
        return super().create_application(protocol, scope | {"upload": getattr(protocol, "upload", None)})


def _streaming_uploads(application: Application) -> Application:
    async def streaming(scope: Event, receive: Receive, send: Send) -> None:
        upload = scope.pop("upload")

        async def receive_upload() -> Event:
            if chunk := await asyncio.to_thread(upload.read, _UPLOAD_CHUNK):
                return {"type": "http.request", "body": chunk, "more_body": True}
            return await receive()

        with upload or nullcontext():
            await application(scope, receive_upload if upload else receive, send)

    return streaming


def run_server(application: Application, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve on a bound socket until interrupted or terminated."""
    from twisted.internet import reactor  # only now: importing daphne's server chooses which one it is

    def listen() -> None:
        # A close that times out drops what is still unsent, and a busy loop can miss the default of 1 second.
        server.ws_factory.closeHandshakeTimeout = _HANDSHAKE_SECONDS
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # connections inherit it
        listener.listen(socket.SOMAXCONN)
        listener.setblocking(False)
        server.port = reactor.adoptStreamPort(listener.fileno(), listener.family, _Factory(server))
        listener.close()  # Twisted has its own copy
        on_ready()

    server = _Server(
        _streaming_uploads(application),
        endpoints=["adopted"],
        ready_callable=listen,
        request_buffer_size=_FRAME_LIMIT,
        websocket_max_message_size=_FRAME_LIMIT,
        websocket_max_frame_size=_FRAME_LIMIT,
        websocket_handshake_timeout=_HANDSHAKE_SECONDS,
    )
    server.endpoints = []  # daphne insists on being given one, but cannot adopt an IPv6 socket itself
    server.run()
