"""Imports a folder's files as a poker client writes them. Each file is one upload, read again as it grows."""

import math
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from django.conf import settings
from watchfiles import watch

from engine.errors import InputError
from engine.histories.referee import clean_label
from play.models import Player
from play.review.importing import keep_copy, read_again, wait_for
from play.review.models import Upload

_QUIET = 200  # milliseconds without a write before a change is read
_TICK = 1000  # milliseconds
_STILL = 5  # seconds without a write, after which a file's last hand needs no blank line to end it
_RESCAN = 30  # seconds; network drives and some containers report no changes


class FileState(NamedTuple):
    size: int
    modified: int
    growing: bool
    screen_name: str


class FileNews(NamedTuple):
    path: Path
    upload: Upload | None  # None for a file that could not be read
    added: int = 0
    problem: str = ""


class WatchedFolder:
    def __init__(self, folder: Path, player: Player, screen_name: str = "") -> None:
        self._folder, self._player, self._screen_name = folder.resolve(), player, clean_label(screen_name)
        self._looked_at: dict[Path, FileState] = {}
        self._scanned = -math.inf

    def follow(self, stop: threading.Event | None = None) -> Iterator[FileNews]:
        """What is there now, and then each change."""
        for changed in watch(
            self._folder,
            watch_filter=None,
            step=_QUIET,
            stop_event=stop,
            rust_timeout=_TICK,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            paths = {Path(name) for _, name in changed}
            if time.monotonic() > self._scanned + _RESCAN or any(map(Path.is_dir, paths)):
                yield from self.catch_up()
            else:
                yield from self._import_all(
                    paths | {path for path, was in self._looked_at.items() if was.growing}
                )

    def catch_up(self) -> Iterator[FileNews]:
        self._scanned = time.monotonic()
        return self._import_all(self._folder.rglob("*"))

    def _import_all(self, paths: Iterable[Path]) -> Iterator[FileNews]:
        for path in sorted(filter(self._is_wanted, paths)):
            try:
                if path.is_file() and (news := self._import(path)):
                    yield news
            except OSError as error:
                yield FileNews(path, None, problem=error.strerror or str(error))
            except InputError as error:
                yield FileNews(path, None, problem=str(error))

    def _is_wanted(self, path: Path) -> bool:
        hidden = any(part.startswith(".") for part in path.relative_to(self._folder).parts)
        return not hidden and not path.is_relative_to(settings.BLUFFR_HOME)

    def _import(self, path: Path) -> FileNews | None:
        status = path.stat()
        growing = abs(time.time() - status.st_mtime) < _STILL
        state = FileState(status.st_size, status.st_mtime_ns, growing, self._screen_name)
        if not state.size or self._looked_at.get(path) == state:
            return None
        uploads = Upload.objects.filter(player=self._player, source=path.as_uri())
        upload = uploads.first() or Upload(
            player=self._player, name=clean_label(path.name), source=path.as_uri()
        )
        before = upload.added
        if upload.pk and upload.path.exists():
            wait_for(upload, math.inf)  # A reading that was cut short goes first.
        if state == tuple(getattr(upload, name) for name in state._fields):
            self._looked_at[path] = state
            return None
        earlier_copy, upload.key = upload.path, uuid4()
        with path.open("rb") as file:
            self._looked_at[path] = state
            keep_copy(upload, file)
        _, upload.modified, upload.growing, upload.screen_name = state
        if upload.pk:
            read_again(upload, "key", *state._fields)
            earlier_copy.unlink(missing_ok=True)
        else:
            upload.save()
        wait_for(upload, math.inf)
        after = uploads.first()
        return FileNews(path, after, after.added - before) if after else None
