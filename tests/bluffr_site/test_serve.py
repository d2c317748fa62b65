import socket

import pytest

from bluffr_site import serve
from engine.errors import InputError


def test_a_taken_port_is_reported_before_anything_slow():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="already in use"):
        serve.command(port=taken.getsockname()[1])
