import shutil
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.rig.server import Server
from tests.play.client import TableClient


def test_stopping_says_goodbye_finishes_a_request_and_leaves_one_whole_file(tmp_path):
    with Server(tmp_path) as server, TableClient(server.url) as table, ThreadPoolExecutor() as threads:
        table.deal()
        with closing(sqlite3.connect(tmp_path / "bluffr.sqlite3")) as other_writer:
            # A new guest has to wait for the lock, so the request is under way when the signal comes.
            other_writer.execute("BEGIN IMMEDIATE")
            table.http.cookies.clear()
            page = threads.submit(table.http.get, "/")
            time.sleep(0.5)
            status = threads.submit(server.stop, signal.SIGTERM)
            with pytest.raises(ConnectionClosed) as closed:
                table.receive()
            assert not page.done()
        assert (closed.value.rcvd.code, page.result().status_code, status.result()) == (4503, 200, 0)
    assert server.log.endswith("Stopped\n")
    assert "Traceback" not in server.log
    with closing(sqlite3.connect(shutil.copy(tmp_path / "bluffr.sqlite3", tmp_path / "backup"))) as backup:
        assert backup.execute("SELECT id, finished_at FROM play_hand").fetchall() == [
            (table.hand["id"], None)
        ]
