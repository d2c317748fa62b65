"""Room on the disk. Uploads and imports stop short of filling it, so that the tables can go on."""

import errno
import os
import shutil
from pathlib import Path
from tempfile import TemporaryFile

from django.conf import settings

from engine.errors import InputError

RESERVE = 32 << 20  # bytes left for the tables: thousands of hands

_PROBE = 256 << 10  # bytes: more than one action adds to SQLite's log
_OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def has_room(size: int, folder: Path | str | None = None) -> bool:
    """For so many more bytes, in the home folder unless another is given."""
    return shutil.disk_usage(folder or settings.BLUFFR_HOME).free - size >= RESERVE


def require_room(size: int, name: str) -> None:
    if not has_room(size):
        raise InputError(f"the server's disk has no room for {name}")


def is_full() -> bool:
    """It really writes, because a quota is not in the count of free bytes."""
    try:
        with TemporaryFile(dir=settings.BLUFFR_HOME) as probe:
            probe.write(os.urandom(_PROBE))
    except OSError as error:
        return is_out_of_room(error)
    return False


def is_out_of_room(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in _OUT_OF_ROOM
