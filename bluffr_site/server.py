"""daphne, taught to bound what it holds for each connection, in memory and on the disk."""

import asyncio
import io
import socket
import tempfile
from collections.abc import Callable
from contextlib import nullcontext, suppress
from http import HTTPStatus
from typing import IO, Any
from urllib.parse import unquote

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.web.http import HTTPChannel

from bluffr_site.body_limit import Application, Event, Receive, Send, body_limit, error_body
from bluffr_site.shutdown import GracefulServer
from play.web import disk

_FRAME_LIMIT = 64 * 1024  # bytes; the table refuses far less, but with an explanation
_UPLOAD_CHUNK = 1 << 20  # bytes
_HANDSHAKE_SECONDS = 20  # for a socket to open, or to close
_LINGER = 5  # seconds for a refused sender to read the refusal
_LAST_WORD = 1  # seconds for a socket that floods on to read why it is closed
_UNREAD_FRAMES = 200  # that a socket may be sent while it reads nothing and the system's buffers are full
_COPIES = 3  # of an upload in the temporary folder: Twisted's, Django's, and then each file's own
_NO_ROOM = error_body("the server's disk has no room for this request")


class _Request(WebRequest):  # type: ignore[misc]
    refused = False
    received = 0
    limit = body_limit("")
    content: IO[bytes]
    upload: IO[bytes] | None = None

    def __init__(self, *arguments: Any) -> None:
        # Twisted would parse a whole upload on the event loop.
        super().__init__(*arguments, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self.content = io.BytesIO()
        self._store(length or 0, lambda: super(_Request, self).gotLength(length))

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)
        if not self.refused:
            self._store(self.received, lambda: self.content.write(data), on_disk=self.received)

    def _store(self, size: int, write: Callable[[], object], on_disk: int = 0) -> None:
        try:
            if not self.limit.allows(size):
                self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, self.limit.refusal)
            elif size > _UPLOAD_CHUNK and not disk.has_room(_COPIES * size - on_disk, tempfile.gettempdir()):
                self.refuse(HTTPStatus.INSUFFICIENT_STORAGE, _NO_ROOM)
            else:
                write()
        except OSError:
            self.refuse(HTTPStatus.INSUFFICIENT_STORAGE, _NO_ROOM)

    def process(self) -> None:
        if self.refused:
            self.channel.loseConnection()
            return
        if self.received > _UPLOAD_CHUNK:
            # Twisted has put it in a file, all of which daphne would read into memory.
            self.upload, self.content = self.content, io.BytesIO()
        super().process()

    def refuse(self, status: HTTPStatus, body: bytes) -> None:
        """Answer now, but read on for a while: closing on unread data would destroy the answer."""
        self.refused = True
        with suppress(OSError):
            self.content.close()
        self.content = io.BytesIO()
        self.requestHeaders.removeHeader(b"Expect")
        head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.channel.write(f"HTTP/1.1 {status.value} {status.phrase}\r\n{head}\r\n\r\n".encode() + body)
        self.channel.callLater(_LINGER, self.channel.loseConnection)


class _Channel(HTTPChannel):
    """One connection. It still hears how full its transport is after the connection has become a socket."""

    transport: Any
    unread = 0

    def lineReceived(self, line: bytes) -> None:  # noqa: N802
        """Twisted tells a request its path only once the whole body has arrived."""
        begun = len(self.requests)
        super().lineReceived(line)  # type: ignore[no-untyped-call]
        if len(self.requests) > begun and len(words := line.decode("latin-1").split()) > 1:
            self.requests[-1].limit = body_limit(unquote(words[1].partition("?")[0]))

    def pauseProducing(self) -> None:  # noqa: N802
        """Called at each write to a full buffer."""
        super().pauseProducing()  # type: ignore[no-untyped-call]
        self.unread += 1
        if self.unread > _UNREAD_FRAMES and isinstance(self.transport.protocol, _Socket):
            self.transport.abortConnection()

    def resumeProducing(self) -> None:  # noqa: N802
        super().resumeProducing()  # type: ignore[no-untyped-call]
        self.unread = 0


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    """daphne keeps whatever is sent before a socket opens, and after it has begun to close."""

    asked = False
    ignored = 0

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if self.asked and self.state == self.STATE_CONNECTING:  # a client must wait for the answer
            self.transport.abortConnection()
        else:
            self.asked = True
            super().dataReceived(data)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        if self.state == self.STATE_OPEN:
            super().onMessage(payload, isBinary)
        elif self.state == self.STATE_CLOSING:
            # Reading a flood to its end would hold up every table. The close frame is on its way already.
            self.ignored += 1
            if self.ignored == _UNREAD_FRAMES:
                self.transport.pauseProducing()
                asyncio.get_running_loop().call_later(_LAST_WORD, self.transport.abortConnection)


class _Factory(HTTPFactory):  # type: ignore[misc]
    protocol = _Channel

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
        server.ws_factory.protocol = _Socket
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
