"""A real server whose writes fail. A limit on the size of files stands in for the disk, and needs no root."""

import re
import resource
import subprocess

import psutil

from tests.play.client import TableClient


def test_a_full_disk_is_named_everywhere_and_loses_nothing(start_server, tmp_path):
    server = start_server(PYTHONDONTWRITEBYTECODE="1")
    process = psutil.Process(server.pid)

    def limit_files(size):
        process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with TableClient(server.url) as table:
        table.deal()
        table.http.get("/settings/")
        token = {"X-CSRFToken": table.http.cookies["csrftoken"]}
        limit_files(16_384)  # room for the log alone
        health = table.http.get("/healthz")
        assert (health.status_code, health.json()) == (503, {"error": "the disk is full"})
        assert table.send(type="act", hand=table.hand["id"], number=0, action="fold")["code"] == "disk_full"
        for size in (50_000, 3_000_000):
            sent = table.http.post("/hands/import/", headers=token, files={"files": ("a.txt", b"x" * size)})
            assert re.search("disk is full|disk has no room|cannot be stored", sent.text)
            assert not list(tmp_path.glob("imports/*"))
        assert table.post("/settings/", aggression=1, looseness=0, depth=50, pace="fast").status_code == 507

        limit_files(resource.RLIM_INFINITY)
        assert table.http.get("/healthz").status_code == 200
        table.act("fold")
        limit_files(16_384)
    assert server.stop() == 0
    assert "Traceback" not in server.log


def test_a_start_on_a_full_disk_says_so_in_one_line(bluffr_command, tmp_path, monkeypatch):
    monkeypatch.setenv("BLUFFR_HOME", str(tmp_path))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would keep bytecode that is cut short
    monkeypatch.delenv("DJANGO_SETTINGS_MODULE")
    done = subprocess.run(
        [*bluffr_command, "serve", "--port", "0"],
        capture_output=True,
        text=True,
        timeout=600,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (done.returncode, done.stderr) == (2, f"error: the disk is full: make room for {tmp_path}\n")
