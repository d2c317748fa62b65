"""Two server processes on one PostgreSQL and one Redis."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.rig.process import MissingProgramError
from benchmarks.rig.services import Postgres, Redis
from tests.play.client import TableClient


@pytest.fixture
def urls(start_server, tmp_path):
    pytest.importorskip("psycopg")
    pytest.importorskip("channels_redis")
    with ExitStack() as stack:
        try:
            services = [stack.enter_context(service) for service in (Postgres(), Redis(tmp_path))]
        except MissingProgramError as error:
            pytest.skip(str(error))
        shared = {"DATABASE_URL": services[0].url, "REDIS_URL": services[1].url}
        yield [start_server(**shared).url for _ in range(2)]


def hear_until(client, done):
    while not done(client):
        client.receive()


def test_two_servers_share_one_table(urls):
    with TableClient(urls[0]) as one, TableClient(urls[1], one.cookie) as other:
        one.switch_search_off()
        one.deal()
        hear_until(other, lambda client: client.hand)
        assert other.state == one.state

        fold = json.dumps({"type": "act", "hand": one.hand["id"], "number": 0, "action": "fold"})
        for client in (one, other):
            client.socket.send(fold)
        for client in (one, other):
            client.socket.send('{"type": "prefer", "depth": 20}')
        for client in (one, other):
            hear_until(client, lambda client: client.state["revision"] == 4)
            assert client.state["totals"] == {"hands": 1, "net": -50}

        one.post("/accounts/sign-out/")
        with pytest.raises(ConnectionClosed, match="4401"):
            hear_until(other, lambda client: False)
