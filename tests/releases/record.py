"""Use a real server until every table has a row, and keep its files for later releases to read.

Run `python -m tests.releases.record NAME [CHECKOUT]` once for each release. CHECKOUT holds the code that
is to serve, if this does not. Its folder is never written again.
"""

import gzip
import shutil
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig.server import Server
from engine.folders import PROJECT_ROOT
from engine.histories.pokerstars_writer import write_hand
from tests.engine.histories.samples import random_record
from tests.play.client import TableClient
from tests.play.versions.blueprint_files import write_file
from tests.waiting import wait_for

RELEASES = Path(__file__).parent
NAME, PASSWORD, NOTE = "regular", "a long password", "Too thin? ♠"
UNDER_WAY = 700  # hands in the file whose import is interrupted

_VERSIONS = "/admin/versions/version/"
_HISTORY = RELEASES.parent / "engine/histories/files/cash.txt"
_SPOT = {
    **{"board": "Ks9s5s2sJd", "pot": 10, "stack": 20, "oop_range": "QQ+,A5s", "ip_range": "KQs,TT"},
    **{"bets": "50, 100", "raises": "", "max_bets": 2, "keep_bets": 1, "keep_raises": 1},
    **{"simplify": "both", "accuracy": "1"},
}
_PRACTICE = {
    **{"version": 1, "seed": "ab" * 32, "owner": "guest", "opponent": "reggie", "seat": 1, "stack": 10_000},
    **{"actions": [300, -1], "started": "2026-01-01T00:00Z", "finished": "2026-01-01T00:00Z"},
}
_PROMOTE = f"""
from django.contrib.auth.models import Group, Permission
player = Player.objects.get(username="{NAME}")
player.is_staff = True
player.save()
player.groups.create(name="Keepers").permissions.set(Permission.objects.filter(codename__endswith="_version"))
player.user_permissions.add(Permission.objects.get(codename="view_change"))
"""


def query(database, statement):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(statement).fetchall()


def count_rows(database):
    tables = query(
        database, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    return {table: query(database, f"SELECT count(*) FROM {table}")[0][0] for (table,) in tables}


def _post(table, path, **options):
    table.http.get("/settings/")
    token = {"X-CSRFToken": table.http.cookies["csrftoken"]}
    response = table.http.post(path, headers=token, **options)
    assert not response.is_error, response.text
    return response


def _administer(server, table, database, blueprint):
    server.manage("shell", "-c", _PROMOTE)
    page = _post(table, f"{_VERSIONS}add/", files={"file": blueprint.read_bytes()}).headers["Location"]
    table.post(page.replace("change", "act"), evaluate="")
    table.post(page.replace("change", "act"), make_live="")
    wait_for(lambda: query(database, "SELECT running FROM versions_evaluation") == [(0,)])
    # The shipped files are large, and a later release ships others.
    for (number,) in query(database, "SELECT id FROM versions_version WHERE shipped"):
        table.post(f"{_VERSIONS}{number}/delete/", post="yes")


def _play(table, database):
    for _ in range(3):
        table.deal()
        table.call_down()
    page = f"/hands/{table.hand['id']}"
    table.post(f"{page}/star/", starred="true")
    table.post(f"{page}/note/", note=NOTE)
    table.post(f"{page}/share/")
    _post(table, "/practice/hands/", json={"hands": [_PRACTICE]})
    _post(table, "/hands/import/", files={"files": ("cash.txt", _HISTORY.read_bytes())})
    _post(table, "/study/solves/", data=_SPOT)
    wait_for(lambda: query(database, "SELECT done FROM review_upload") == [(1,)])
    table.post("/hands/grade/")
    wait_for(lambda: query(database, "SELECT state FROM study_study") == [("done",)])
    wait_for(lambda: not query(database, "SELECT 1 FROM review_entry WHERE grading = 1 OR luck_net IS NULL"))
    table.deal()


def _kill_during_an_import(server, table, database):
    text = "".join(write_hand(random_record(seed, short=False)) for seed in range(UNDER_WAY))
    files = {"files": ("long.txt.gz", gzip.compress(text.encode()))}
    with ThreadPoolExecutor() as threads, closing(sqlite3.connect(database, timeout=60)) as watcher:
        threads.submit(_post, table, "/hands/import/", files=files)
        while not watcher.execute("SELECT 1 FROM review_upload WHERE added AND NOT done").fetchall():
            time.sleep(0.005)
        watcher.execute("BEGIN IMMEDIATE")  # so that no more of it is stored
        server.kill()


def record(folder, checkout=PROJECT_ROOT):
    with TemporaryDirectory() as temporary:
        home = Path(temporary)
        database, blueprint = home / "bluffr.sqlite3", write_file(home, "raiser", raises=True)
        server = Server(home, {"PYTHONPATH": str(checkout)})
        server.working_folder = checkout
        with server:
            with TableClient(server.url) as guest:
                guest.post("/accounts/sign-up/", username=NAME, password1=PASSWORD, password2=PASSWORD)
                cookie = guest.http.cookies["bluffr_session"]
            with TableClient(server.url) as guest:
                guest.post("/accounts/sign-in/", username="nobody", password="wrong")
            with TableClient(server.url, cookie) as table:
                _administer(server, table, database, blueprint)
                _play(table, database)
                _kill_during_an_import(server, table, database)
        # django-axes has tables for logs that Bluffr leaves off.
        empty = [
            table for table, rows in count_rows(database).items() if not rows and not table.startswith("axes")
        ]
        assert not empty, empty
        query(database, "VACUUM")
        folder.mkdir()
        for part in ("blueprints", "imports"):
            shutil.copytree(home / part, folder / part, ignore=shutil.ignore_patterns("lock"))
        (folder / "bluffr.sqlite3.gz").write_bytes(gzip.compress(database.read_bytes(), mtime=0))


if __name__ == "__main__":
    record(RELEASES / sys.argv[1], *map(Path, sys.argv[2:]))
