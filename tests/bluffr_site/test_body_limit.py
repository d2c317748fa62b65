import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator
from django.core.asgi import get_asgi_application

from bluffr_site.body_limit import limit_bodies


@pytest.mark.parametrize(("size", "status"), [(65_536, 404), (65_537, 413)])
def test_the_limit_holds_under_any_asgi_server(db, size, status):
    async def post():
        application = limit_bodies(get_asgi_application())
        request = HttpCommunicator(application, "POST", "/api/none", b" " * size, [(b"host", b"localhost")])
        return await request.get_response(timeout=60)

    assert async_to_sync(post)()["status"] == status
