"""Numba's cache of compiled code, with a checksum on each file. Numba itself runs whatever it finds there."""

import io
import logging
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

from numba.core.caching import FunctionCache, IndexDataCacheFile, UserProvidedCacheLocator

_SEAL = 4  # bytes at a file's end, which its pickles never reach

logger = logging.getLogger(__name__)


class SharedLocator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Leaves the install's path out of the cache's, so that every copy of the same sources compiles once."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return ""

    def ensure_cache_path(self) -> None:
        """A cache that cannot be written, as on a full disk, can still be read."""
        with suppress(OSError):
            Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)


class CheckedCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _SealedFiles(self.cache_path, self._impl.filename_base, stamp)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except OSError as error:
            _warn_once(f"Compiled code cannot be kept in {Path(self.cache_path).parent}: {error.strerror}")


class _SealedFiles(IndexDataCacheFile):  # type: ignore[misc]
    def _load_index(self) -> Any:
        return super()._load_index() if _is_whole(Path(self._index_path)) else {}

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if _is_whole(Path(self._data_path(name))) else None

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[IO[bytes]]:
        yield (content := io.BytesIO())
        with super()._open_for_write(path) as file:
            file.write(content.getvalue() + _seal(content.getvalue()))


def _seal(content: bytes) -> bytes:
    return zlib.crc32(content, 1).to_bytes(_SEAL)


def _is_whole(path: Path) -> bool:
    try:
        stored = path.read_bytes()
    except OSError:
        return False
    if not (whole := stored[-_SEAL:] == _seal(stored[:-_SEAL])):
        _warn_once(f"Some compiled code in {path.parent.parent} is damaged; compiling it again")
    return whole


@cache
def _warn_once(message: str) -> None:
    logger.warning("%s", message)
