"""A real `bluffr serve`, which takes none of its settings from whoever starts it."""

import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil

from benchmarks.rig.process import LOOPBACK, Process

_BLUFFR = [sys.executable, "-c", "from bluffr_site.cli import main; main()"]
_SETTINGS = ("BLUFFR_", "DATABASE_URL", "REDIS_URL", "DJANGO_")


class Server(Process):
    program = _BLUFFR

    def __init__(self, home: Path, settings: Mapping[str, str] | None = None) -> None:
        super().__init__(home)
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if name == "BLUFFR_CACHE" or not name.startswith(_SETTINGS)
        } | {"BLUFFR_HOME": str(home), **(settings or {})}

    @property
    def workers(self) -> list[psutil.Process]:
        """The processes that search for it."""
        workers = []
        for child in psutil.Process(self.pid).children():
            with suppress(psutil.NoSuchProcess):
                workers += [child] if "--multiprocessing-fork" in child.cmdline() else []
        return workers

    def command(self) -> list[str]:
        return [*self.program, "serve", "--host", LOOPBACK, "--port", str(self.port)]

    def is_ready(self) -> bool:
        connection = HTTPConnection(LOOPBACK, self.port, timeout=30)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()

    def manage(self, *arguments: str) -> str:
        """Run one of Django's commands on this server's data, and give what it prints."""
        command = [*self.program, "manage", *arguments]
        done = subprocess.run(
            command, cwd=self.working_folder, env=self.environment, capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(f"manage {arguments[0]} failed:\n{done.stderr[-3000:]}")
        return done.stdout
