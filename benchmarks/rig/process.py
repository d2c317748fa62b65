"""A program on loopback that can be stopped, killed and started again on the same port."""

import os
import signal
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from engine.folders import PROJECT_ROOT

LOOPBACK = "127.0.0.1"

_START_SECONDS = 600  # the very first server compiles, perhaps on a busy machine
_STOP_SECONDS = 30
_POLL_SECONDS = 0.05


class MissingProgramError(RuntimeError):
    """A server that is needed is not installed."""


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


class Process(ABC):
    stop_signal = signal.SIGTERM
    user: str | None = None
    working_folder = PROJECT_ROOT

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.port = folder, free_port()
        self.environment = dict(os.environ)
        self._log = folder / f"{type(self).__name__.lower()}-{self.port}.log"
        self._process: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def command(self) -> list[str]: ...

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((LOOPBACK, self.port)) == 0

    @property
    def pid(self) -> int:
        assert self._process, "it was never started"
        return self._process.pid

    @property
    def log(self) -> str:
        """All that it has printed, in every run."""
        return self._log.read_text(errors="replace")

    def launch(self) -> None:
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                self.command(),
                cwd=self.working_folder,
                env=self.environment,
                user=self.user,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def wait_until_ready(self) -> None:
        assert self._process, "it was never started"
        deadline = time.monotonic() + _START_SECONDS
        while not self.is_ready():
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log[-3000:]}")
            time.sleep(_POLL_SECONDS)

    def start(self) -> None:
        self.launch()
        self.wait_until_ready()

    def stop(self, how: signal.Signals | None = None) -> int | None:
        """Ask it to end, and give its exit status."""
        if not self._process:
            return None
        self._process.send_signal(how or self.stop_signal)
        try:
            return self._process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self.kill()
            return self._process.returncode

    def kill(self) -> None:
        """SIGKILL, for it and for its children."""
        if self._process and self._process.poll() is None:
            children = psutil.Process(self.pid).children(recursive=True)
            self._process.kill()
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            self._process.wait()

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
