"""A real Dask scheduler and two worker processes, on loopback."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from engine.folders import PROJECT_ROOT

START_SECONDS = 120


class Cluster:
    def __init__(self, folder):
        self.folder, self.address, self.processes, self.workers = folder, None, [], []

    def start_scheduler(self):
        note = Path(self.folder) / "scheduler.json"
        scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", note)
        deadline = time.monotonic() + START_SECONDS
        while not (note.exists() and note.read_text().endswith("}")):
            assert scheduler.poll() is None, "the scheduler stopped"
            assert time.monotonic() < deadline, "the scheduler did not start"
            time.sleep(0.05)
        self.address = json.loads(note.read_text())["address"]

    def fill(self):
        """Start workers until there are two."""
        from distributed import Client

        options = ("--nthreads", "1", "--no-nanny", "--memory-limit", "0", "--local-directory", self.folder)
        self.workers = [worker for worker in self.workers if worker.poll() is None]
        self.workers += [
            self._start("dask_worker", self.address, *options) for _ in range(2 - len(self.workers))
        ]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=START_SECONDS)

    def _start(self, module, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.{module}", "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", *arguments]
        self.processes.append(subprocess.Popen(command, cwd=PROJECT_ROOT, stderr=subprocess.DEVNULL))
        return self.processes[-1]


@contextmanager
def dask_cluster():
    pytest.importorskip("distributed")
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(folder)
        try:
            cluster.start_scheduler()
            cluster.fill()
            yield cluster
        finally:
            for process in cluster.processes:
                process.kill()
                process.wait()
