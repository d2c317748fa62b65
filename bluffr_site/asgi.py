"""The site as an ASGI application: pages over HTTP, and the table over a websocket."""

from typing import cast

from django.core.asgi import get_asgi_application

from bluffr_site.body_limit import Application, limit_bodies
from bluffr_site.manage import choose_settings

choose_settings()
pages = cast(Application, get_asgi_application())

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from bluffr_site.admission import admit  # noqa: E402
from bluffr_site.floods import limit_messages  # noqa: E402
from play.table.consumer import TableConsumer  # noqa: E402


class NoSuchSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    channel_layer_alias = None

    async def connect(self) -> None:
        await self.close()


sockets = [
    path("ws/table/", AuthMiddlewareStack(TableConsumer.as_asgi())),
    re_path("", NoSuchSocket.as_asgi()),
]
application = admit(
    ProtocolTypeRouter({"http": limit_bodies(pages), "websocket": limit_messages(URLRouter(sockets))})
)
