"""A real `bluffr serve` on loopback."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

BLUFFR = [sys.executable, "-c", "from bluffr_site.cli import main; main()"]
START_LIMIT = 600  # seconds; a cold start compiles, perhaps on a busy machine

# Tests play far faster than people, and all come from one address.
ROOMY = {"BLUFFR_MESSAGES_PER_SECOND": "10000", "BLUFFR_GUESTS_PER_HOUR": "100000"}


class Server:
    def __init__(self, home: Path, command=BLUFFR, cwd=None, **environment):
        self.home, self.command, self.cwd, self.port = home, command, cwd, 0
        self.environment = os.environ | ROOMY | {"BLUFFR_HOME": str(home)} | environment
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        self.log_path = home / f"server-{id(self)}.log"
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        """The first start takes a free port, and later ones keep it."""
        with self.log_path.open("w") as log:
            arguments = [*self.command, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(
                arguments, env=self.environment, cwd=self.cwd, stdout=log, stderr=log
            )
        deadline = time.monotonic() + START_LIMIT
        while not (address := re.search(r"http://127\.0\.0\.1:(\d+)/", self.log)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"the server did not start:\n{self.log}")
            time.sleep(0.05)
        self.port = int(address[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def manage(self, *arguments):
        """Run a Django command on this server's database, and return what it prints."""
        done = subprocess.run(
            [*self.command, "manage", *arguments],
            env=self.environment,
            cwd=self.cwd,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout
