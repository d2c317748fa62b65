"""What each release wrote must open whole, for ever: in SQLite, and moved to PostgreSQL."""

import gzip
import json
import shutil
from functools import partial

import pytest

from benchmarks.rig.process import Process
from benchmarks.rig.server import Server
from benchmarks.rig.services import Postgres
from engine.blueprint.file import read_blueprint
from engine.blueprint.mixes import range_mix
from engine.game.view import Public
from tests.play.client import TableClient
from tests.programs import require_postgres_and_redis
from tests.releases.record import NAME, NOTE, PASSWORD, RELEASES, UNDER_WAY, count_rows, query
from tests.waiting import wait_for

FOLDERS = sorted(path.parent for path in RELEASES.glob("*/bluffr.sqlite3.gz"))
DUMP = "dumpdata --all --natural-foreign --exclude contenttypes --exclude auth.permission --format jsonl"
HAND = "id, kind, seat, stacks, actions, hole, opponent_hole, board, net, server_seed, setup, decisions"

each_release = pytest.mark.parametrize("release", FOLDERS, ids=lambda folder: folder.name)


def unpack(release, home):
    shutil.copytree(release, home, dirs_exist_ok=True)
    database = home / "bluffr.sqlite3"
    database.write_bytes(gzip.decompress((release / "bluffr.sqlite3.gz").read_bytes()))
    return database


def assert_the_player_finds_everything(server, database):
    hands = [number for (number,) in query(database, "SELECT hand_id FROM review_entry WHERE hand_id < 10")]
    [(noted, token)] = query(database, "SELECT entry_id, token FROM review_share")
    [(study,)] = query(database, "SELECT id FROM study_study")
    [(version,)] = query(database, "SELECT id FROM versions_version WHERE name = 'raiser'")
    [(unfinished,)] = query(database, "SELECT id FROM play_hand WHERE finished_at IS NULL")
    with TableClient(server.url) as guest:
        guest.post("/accounts/sign-in/", username=NAME, password=PASSWORD)
        cookie = guest.http.cookies["bluffr_session"]
    with TableClient(server.url, cookie) as table:
        pages = [f"/hands/{hand}/{part}" for hand in hands for part in ("", "grades/", "export/")]
        pages += ["/hands/", "/hands/results/", "/hands/import/", f"/hands/shared/{token}/"]
        pages += [f"/study/solves/{study}/{strategy}/" for strategy in ("full", "simplified")]
        pages += ["/hands/data/download/", "/admin/versions/change/"]
        assert [page for page in pages if table.http.get(page).status_code != 200] == []
        assert NOTE in table.http.get(f"/hands/{noted}/").text
        assert "against the bench" in table.http.get(f"/admin/versions/version/{version}/change/").text
        assert table.http.get("/api/v1/blueprint").json()["name"] == "raiser"
        assert (table.hand["id"], table.state["read"]["hands"]) == (unfinished, 3)
        table.act("fold")
        table.deal()
        assert table.hand["id"] > unfinished
    assert "Traceback" not in server.log


def test_the_first_release_is_among_them():
    assert RELEASES / "0.1.0" in FOLDERS


@each_release
def test_its_blueprint_plays_as_it_did(release):
    blueprint = read_blueprint(release / "blueprints/raiser.safetensors")
    assert (blueprint.name, blueprint.iterations, blueprint.abstraction.version) == ("raiser", 1234, 2)
    mix = range_mix(blueprint.alone, Public((10_000, 10_000)), seed=0)
    assert mix.actions == (-1, 0, 200, 300, 500, 10_000)
    assert (mix.probabilities[2] == 1).all()


@pytest.mark.parametrize("release", FOLDERS[1:], ids=lambda folder: folder.name)  # the first is moved, below
def test_its_database_opens_whole_and_its_import_is_finished(release, tmp_path):
    database = unpack(release, tmp_path)
    before = count_rows(database)
    hands = query(database, f"SELECT {HAND} FROM play_hand WHERE finished_at IS NOT NULL ORDER BY id")
    grades = set(query(database, "SELECT entry_id, number FROM review_gradeddecision"))
    [(under_way, added)] = query(database, "SELECT id, added FROM review_upload WHERE NOT done")
    assert grades
    assert 0 < added < UNDER_WAY
    with Server(tmp_path, {"BLUFFR_WORKERS": "1"}) as server:
        wait_for(lambda: not query(database, "SELECT 1 FROM review_upload WHERE NOT done"))
        after = count_rows(database)
        assert [table for table, rows in before.items() if after[table] < rows] == []
        assert set(query(database, f"SELECT {HAND} FROM play_hand")) > set(hands)
        assert set(query(database, "SELECT entry_id, number FROM review_gradeddecision")) >= grades
        assert query(database, f"SELECT count(*) FROM review_entry WHERE upload_id = {under_way}") == [
            (UNDER_WAY,)
        ]
        assert_the_player_finds_everything(server, database)


def test_a_site_whose_live_blueprint_is_damaged_starts_and_is_repaired_in_its_admin(tmp_path):
    unpack(FOLDERS[0], tmp_path)
    file = tmp_path / "blueprints/raiser.safetensors"
    sound = file.read_bytes()
    file.write_bytes(sound[:100])
    server = Server(tmp_path, {"BLUFFR_WORKERS": "1"})
    server.is_ready = partial(Process.is_ready, server)
    with server, TableClient(server.url) as guest:
        assert (guest.frame["code"], guest.http.get("/healthz").status_code) == ("no_blueprint", 503)
        guest.post("/admin/login/", username=NAME, password=PASSWORD)
        assert guest.http.get("/admin/versions/version/").status_code == 200
        token = {"X-CSRFToken": guest.http.cookies["csrftoken"]}
        guest.http.post("/admin/versions/version/add/", headers=token, files={"file": sound})
        assert guest.http.get("/healthz").status_code == 200
    assert "upload it again" in server.log


def test_a_site_moves_to_postgresql_and_survives_a_backup_and_restore(tmp_path):
    require_postgres_and_redis()
    database, dump = unpack(FOLDERS[0], tmp_path), tmp_path / "site.jsonl"
    Server(tmp_path).manage("migrate")
    Server(tmp_path).manage(*DUMP.split(), "--output", str(dump))
    with Postgres() as postgres:
        moved = Server(tmp_path, {"DATABASE_URL": postgres.url})
        moved.manage("migrate")
        moved.manage("loaddata", str(dump))
        postgres.run("pg_dump", "--format", "custom", "--file", "bluffr.dump", postgres.url)
        postgres.run("psql", postgres.url, "-c", "CREATE DATABASE restored")
        postgres.run("pg_restore", "--no-owner", "--dbname", postgres.url_of("restored"), "bluffr.dump")
        restored = Server(tmp_path, {"DATABASE_URL": postgres.url_of("restored")})
        assert rows_of(restored.manage(*DUMP.split())) == rows_of(dump.read_text())
        with restored:
            assert_the_player_finds_everything(restored, database)


def rows_of(dump):
    """PostgreSQL puts the keys of JSON in an order of its own."""
    return sorted(json.dumps(json.loads(line), sort_keys=True) for line in dump.splitlines())
