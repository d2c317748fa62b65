"""PostgreSQL, Redis and Dask, each with data of its own and listening on loopback only."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from benchmarks.rig.process import LOOPBACK, MissingProgramError, Process

_DASK = [sys.executable, "-m", "dask"]


def find_program(name: str) -> str:
    """On the PATH, or where Debian keeps PostgreSQL."""
    folders = [os.environ.get("PATH", ""), *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1])]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    raise MissingProgramError(f"{name} is not installed")


class Postgres(Process):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    def __init__(self) -> None:
        self._programs = Path(find_program("initdb")).resolve().parent
        # It refuses to run as root, and its user could not enter a folder inside a private one of ours.
        self.user = "nobody" if os.geteuid() == 0 else None
        super().__init__(Path(tempfile.mkdtemp(prefix="bluffr-postgres-")))
        self.working_folder = self.folder
        self.password = secrets.token_hex(8)
        self.url = self.url_of("postgres")

    def url_of(self, database: str) -> str:
        return f"postgresql://bluffr:{self.password}@{LOOPBACK}:{self.port}/{database}"

    def command(self) -> list[str]:
        return [
            str(self._programs / "postgres"),
            "-D",
            "data",
            "-h",
            LOOPBACK,
            "-p",
            str(self.port),
            "-k",
            "",
        ]

    def is_ready(self) -> bool:
        probe = [str(self._programs / "pg_isready"), "--quiet", "--dbname", self.url]
        return subprocess.run(probe).returncode == 0

    def run(self, program: str, *arguments: str) -> str:
        """Run one of PostgreSQL's own programs, and give what it prints."""
        command = [str(self._programs / program), *arguments]
        return subprocess.check_output(command, cwd=self.folder, user=self.user, text=True)

    def crash(self) -> None:
        """End without a checkpoint, so that the next start has to recover from the log."""
        self.stop(signal.SIGQUIT)

    def __enter__(self) -> Self:
        (self.folder / "password").write_text(self.password)
        if self.user:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, self.user)
        options = "-D data -U bluffr --pwfile password --auth scram-sha-256 -E UTF8 --no-locale --no-sync"
        self.run("initdb", *options.split())
        return super().__enter__()

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Process):
    def __init__(self, folder: Path) -> None:
        self._program = find_program("redis-server")
        super().__init__(folder)
        self.password = secrets.token_hex(8)
        self.url = f"redis://:{self.password}@{LOOPBACK}:{self.port}/0"

    def command(self) -> list[str]:
        options = {
            "bind": LOOPBACK,
            "port": self.port,
            "requirepass": self.password,
            "save": "",
            "dir": self.folder,
        }
        return [
            self._program,
            *(word for name, value in options.items() for word in (f"--{name}", str(value))),
        ]


class Scheduler(Process):
    @property
    def address(self) -> str:
        return f"tcp://{LOOPBACK}:{self.port}"

    def command(self) -> list[str]:
        options = f"--host {LOOPBACK} --port {self.port} --no-dashboard --dashboard-address {LOOPBACK}:0"
        return [*_DASK, "scheduler", *options.split()]


class Worker(Process):
    def __init__(self, folder: Path, scheduler: str) -> None:
        super().__init__(folder)
        self._scheduler = scheduler
        self._joins = 0

    def command(self) -> list[str]:
        options = f"--host {LOOPBACK} --nthreads 1 --no-nanny --no-dashboard --dashboard-address {LOOPBACK}:0"
        return [*_DASK, "worker", self._scheduler, *options.split(), "--local-directory", str(self.folder)]

    def launch(self) -> None:
        self._joins += 1
        super().launch()

    def is_ready(self) -> bool:
        return self.log.count("Registered to") >= self._joins


class Dask(ExitStack):
    """A scheduler, and workers of one thread each."""

    def __init__(self, folder: Path, workers: int = 1) -> None:
        super().__init__()
        self.scheduler = Scheduler(folder)
        self.address = self.scheduler.address
        self.workers = [Worker(folder, self.address) for _ in range(workers)]

    def __enter__(self) -> Self:
        processes = [self.scheduler, *self.workers]
        try:
            for process in processes:
                self.callback(process.kill)
                process.launch()
            for process in processes:
                process.wait_until_ready()
        except BaseException:
            self.close()
            raise
        return self
