"""Two real servers that share PostgreSQL, Redis and a Dask cluster."""

import json
import re

import httpx
import psycopg
import pytest
import redis
from distributed import Client
from websockets.exceptions import ConnectionClosed

from benchmarks import faults
from benchmarks.rig.site import full_site
from play.table.refusals import SIGNED_OUT
from tests.play.client import TableClient
from tests.play.versions.blueprint_files import write_file
from tests.programs import require_postgres_and_redis
from tests.waiting import wait_for

VERSIONS = "/admin/versions/version/"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    require_postgres_and_redis()
    with full_site(tmp_path_factory.mktemp("site"), faults.SETTINGS | {"BLUFFR_WORKERS": "1"}) as running:
        yield running


def query(url, statement):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def assert_tabs_share_a_table(site):
    first, second = site.servers
    with TableClient(first.url) as here, TableClient(second.url, here.cookie) as there:

        def change_is_heard():
            here.send(type="prefer", depth=50)
            try:
                return '"depth":50' in there.socket.recv(1)
            except TimeoutError:
                return False

        wait_for(change_is_heard)
        here.post("/accounts/sign-out/")
        with pytest.raises(ConnectionClosed) as closed:
            list(iter(there.receive, None))
        assert closed.value.rcvd.code == SIGNED_OUT


def assert_searches_run_on_the_worker(site):
    wait_for(lambda: "on the cluster" in re.findall("[Hh]eavy work.*", site.servers[0].log)[-1])
    with (
        Client(site.services.dask.address, set_as_default=False) as dask,
        TableClient(site.servers[0].url) as table,
    ):

        def jobs_done():
            return sum(dask.run(lambda dask_worker: dask_worker.state.executed_count).values())

        def a_hand_was_searched():
            table.deal()
            table.call_down()
            return any(decision["source"] == "search" for decision in table.hand["decisions"])

        table.send(type="prefer", depth=20)  # for a small search
        before, logged = jobs_done(), len(site.servers[0].log)
        wait_for(a_hand_was_searched)
        assert jobs_done() > before
    assert "could not finish a job" not in site.servers[0].log[logged:]


def test_a_table_and_a_sign_out_reach_the_other_server(site):
    assert_tabs_share_a_table(site)


def test_the_servers_share_their_rate_limits(site):
    for server in site.servers:
        httpx.get(f"{server.url}/api/v1/blueprint", trust_env=False)
    with redis.from_url(site.services.redis.url) as counts:
        assert counts.mget(counts.keys("*api:*")) == [b"2"]


def test_one_action_sent_to_both_servers_at_once_counts_once(site):
    first, second = site.servers
    with TableClient(first.url) as here, TableClient(second.url, here.cookie) as there:
        here.deal()
        fold = json.dumps({"type": "act", "hand": here.hand["id"], "number": 0, "action": "fold"})
        for message in (fold, '{"type": "prefer", "depth": 20}'):
            for tab in (here, there):
                tab.socket.send(message)
        for tab in (here, there):
            while tab.state["revision"] < 4:
                tab.receive()
            assert tab.state["totals"] == {"hands": 1, "net": -50}


def test_a_switch_reaches_the_other_server_but_not_a_hand_in_progress(site, tmp_path):
    first, second = site.servers
    database = site.services.postgres.url
    with TableClient(first.url) as administrator, TableClient(second.url) as table:
        query(database, "UPDATE play_player SET is_staff = true, is_superuser = true, use_search = false")
        administrator.http.get(VERSIONS)
        token = {"csrfmiddlewaretoken": administrator.http.cookies["csrftoken"]}
        upload = {"file": write_file(tmp_path, "raiser", raises=True).read_bytes()}
        page = administrator.http.post(f"{VERSIONS}add/", data=token, files=upload).headers["Location"]
        [(shipped, name)] = query(
            database, "SELECT v.id, name FROM versions_version v JOIN versions_live ON name = version_id"
        )

        table.deal()
        administrator.post(page.replace("change", "act"), make_live="")
        assert table.http.get("/api/v1/blueprint").json()["abstraction_version"] == 2
        table.act("fold")
        table.deal()
        while not table.scene["turn"]:  # Bluffr folded its button
            table.deal()
        administrator.post(f"{VERSIONS}{shipped}/act/", roll_back="")
        assert table.http.get("/api/v1/blueprint").json()["name"] == name
        table.call_down()
        flop = next(decision for decision in table.hand["decisions"] if decision["street"])
        assert [option["name"] for option in flop["options"]] == ["bet half pot"]
        played = query(
            database, f"SELECT blueprint FROM play_hand WHERE player_id = {table.state['player']} ORDER BY id"
        )
    assert (played[0], set(played[1:])) == ((name,), {("raiser",)})
    assert f"Made live raiser in place of {name}, by guest" in first.log


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM versions_live",
        "INSERT INTO versions_live SELECT 2, chosen, version_id FROM versions_live",
    ],
)
def test_postgresql_keeps_exactly_one_version_live(site, statement):
    with pytest.raises(psycopg.IntegrityError):
        query(site.services.postgres.url, statement)


def test_faults_lose_nothing_and_every_part_comes_back(site):
    result = faults.FaultRun(site).run(kills=2)
    assert result["losses"] == []
    assert [
        result[fault]
        for fault in (
            "server_kills",
            "search_worker_kills",
            "database_crashes",
            "redis_kills",
            "worker_kills",
        )
    ] == [2, 2, 1, 1, 1]
    assert result["acknowledged_actions"] > 30
    assert result["interruptions"] > 0
    # Or the one worker would first grade all those hands.
    query(site.services.postgres.url, "UPDATE review_entry SET grading = 0")
    assert_tabs_share_a_table(site)
    assert_searches_run_on_the_worker(site)
    for server in site.servers:
        assert site.services.postgres.password not in server.log
        assert site.services.redis.password not in server.log
