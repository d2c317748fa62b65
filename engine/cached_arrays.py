"""Arrays that are built once into the cache folder, and built again if they are found damaged."""

import logging
import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from engine.errors import InputError

_CHUNK = 1 << 18  # bytes

logger = logging.getLogger(__name__)


def cached_arrays(paths: Sequence[Path], build: Callable[[], Sequence[NDArray[Any]]]) -> list[NDArray[Any]]:
    """Memory-mapped, so that all processes share one copy. `build` gives an array for each path."""
    seal = paths[0].with_suffix(".sum")
    try:
        seal.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(seal.with_suffix(".lock")):
            if not _is_whole(paths, seal):
                if seal.exists() and all(path.exists() for path in paths):
                    logger.warning("The cached table in %s is damaged; building it again", seal.parent)
                seal.unlink(missing_ok=True)
                for path, array in zip(paths, build(), strict=True):
                    _save(path, array)
                seal.write_bytes(_checksums(paths))
            # Copy-on-write, because a read-only array would make Numba compile every kernel a second time.
            return [np.asarray(np.load(path, mmap_mode="c")) for path in paths]
    except OSError as error:
        raise InputError(f"cannot keep a table in {seal.parent}: {error.strerror or error}") from error


def _is_whole(paths: Sequence[Path], seal: Path) -> bool:
    with suppress(OSError):
        return seal.read_bytes() == _checksums(paths)
    return False


def _checksums(paths: Sequence[Path]) -> bytes:
    return b" ".join(b"%d:%08x" % (path.stat().st_size, _checksum(path)) for path in paths)


def _checksum(path: Path) -> int:
    """Of every byte. Adding them up in words first is several times as fast as a CRC of the whole."""
    checksum, chunk = 0, np.empty(_CHUNK, np.uint8)
    with path.open("rb") as file:
        while size := file.readinto(chunk.data):
            chunk[size:] = 0
            checksum = zlib.crc32(chunk.view(np.uint64).sum().tobytes(), checksum)
    return checksum


def _save(path: Path, array: NDArray[Any]) -> None:
    """Replaces the file in one step, and leaves the old one to any process that has it mapped."""
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            np.save(file, array)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
