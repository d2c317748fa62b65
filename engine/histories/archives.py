"""Opens the files inside a compressed file, an archive or a saved mail, within a size limit."""

import bz2
import email
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from typing import IO, Any, NamedTuple

from engine.errors import InputError

SIZE_LIMIT = 512 << 20  # bytes, before and after decompression: about 600,000 PokerStars hands
TOO_LARGE = f"larger than the limit of {SIZE_LIMIT >> 20} MB"

_DEEPEST = 3  # layers, as in a .tar.gz that holds .gz files
_MOST_FILES = 50_000
_LARGEST_MAIL = 32 << 20  # bytes; a mail is decoded in memory
_CHUNK = 1 << 18  # bytes; the first of them tell a file's packing

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_UNSUPPORTED = {b"7z\xbc\xaf": "7-Zip", b"Rar!": "RAR", b"\x28\xb5\x2f\xfd": "Zstandard"}
_ENCODED_MAIL = re.compile(
    rb"^Content-T(ransfer-Encoding: *(quoted-printable|base64)|ype: *multipart/)",
    re.IGNORECASE | re.MULTILINE,
)
_CLUTTER = re.compile(r"(^|/)(\._|\.DS_Store$|Thumbs\.db$)")
# zipfile raises RuntimeError for a password or an unknown method.
_DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)


class TooLargeError(InputError):
    """Nothing more of the file is read."""


class Member(NamedTuple):
    """A file's bytes, or why there are none. Reading a damaged stream raises InputError."""

    name: str
    stream: io.BufferedReader | None
    problem: str = ""


class _Metered(io.RawIOBase):
    """Adds what is read to a tally for each layer, and turns the many errors of damage into one."""

    def __init__(self, source: Any, tally: Counter[int], depth: int, name: str) -> None:
        self._read, self._tally, self._depth, self._name = source.read1, tally, depth, name
        self._damage: Exception | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Fills the buffer, and gives what came before any damage first."""
        data = bytearray()
        try:
            while not self._damage and len(data) < len(buffer):
                if not (piece := self._read(len(buffer) - len(data))):
                    break
                data += piece
        except TooLargeError:
            raise
        except (*_DAMAGE, InputError) as error:
            self._damage = error
        if self._damage and not data:
            raise InputError(_damaged(self._damage)) from self._damage
        self._tally[self._depth] += len(data)
        if self._tally[self._depth] > SIZE_LIMIT:
            raise TooLargeError(f"{self._name} is {TOO_LARGE}{' once unpacked' if self._depth else ''}")
        buffer[: len(data)] = data
        return len(data)


def _damaged(error: Exception) -> str:
    return str(error) if isinstance(error, InputError) else f"the file is damaged, cut off or locked: {error}"


def check_size(file: IO[bytes], name: str) -> None:
    """Raise TooLargeError before any hand is read. Leaves the file at its start."""
    if file.seek(0, io.SEEK_END) > SIZE_LIMIT:
        raise TooLargeError(f"{name} is {TOO_LARGE}")
    file.seek(0)
    for member in members(file, name):
        try:
            while member.stream and member.stream.read1(_CHUNK):
                pass
        except TooLargeError:
            raise
        except InputError:
            continue  # Whoever reads the hands reports the damage.
    file.seek(0)


def members(file: IO[bytes], name: str) -> Iterator[Member]:
    """Each plain file in turn, known by its content and not by its name."""
    for count, member in enumerate(_unpack(file, name, Counter(), 0)):
        if count >= _MOST_FILES:
            raise TooLargeError(f"{name} holds more than the limit of {_MOST_FILES:,} files")
        if not _CLUTTER.search(member.name[len(name) :]):
            yield member


def _unpack(source: Any, name: str, tally: Counter[int], depth: int) -> Iterator[Member]:
    stream: io.BufferedReader = io.BufferedReader(_Metered(source, tally, depth, name), _CHUNK)
    try:
        parts = _parts(source, stream, name, depth)
        if parts is None:
            yield Member(name, stream)
        elif depth == _DEEPEST:
            yield Member(name, None, "packed too many times over: unpack it first")
        else:
            for part_name, part in parts:
                yield from _unpack(part, part_name, tally, depth + 1)
    except TooLargeError:
        raise
    except InputError as error:
        yield Member(name, None, str(error))
    except (*_DAMAGE, ValueError) as error:
        yield Member(name, None, _damaged(error))


def _parts(source: Any, stream: io.BufferedReader, name: str, depth: int) -> Iterator[tuple[str, Any]] | None:
    """What one layer of packing holds, or None for a plain file."""
    head = stream.peek(_CHUNK)
    for magic, decompress in _DECOMPRESSORS.items():
        if head.startswith(magic):
            return iter([(name, decompress(stream))])
    for magic, kind in _UNSUPPORTED.items():
        if head.startswith(magic):
            raise InputError(f"{kind} files are not supported: use zip, gzip, bzip2 or xz")
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        if not isinstance(source, io.BytesIO) and (depth or not source.seekable()):
            raise InputError("a zip inside another archive or a pipe cannot be read: unpack it first")
        return _zipped(source, name)
    if head[257:262] == b"ustar":
        return _tarred(stream, name)
    if depth == 0 and _ENCODED_MAIL.search(re.split(rb"\r?\n\r?\n", head, maxsplit=1)[0]):
        return _mailed(stream, name)
    return None


def _zipped(source: IO[bytes], name: str) -> Iterator[tuple[str, Any]]:
    with zipfile.ZipFile(source) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > SIZE_LIMIT:
            raise TooLargeError(f"{name} is {TOO_LARGE} once unpacked")
        for entry in archive.infolist():
            if not entry.is_dir():
                with archive.open(entry) as part:
                    yield f"{name}/{entry.filename}", part


def _tarred(stream: IO[bytes], name: str) -> Iterator[tuple[str, Any]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            if entry.isfile():
                yield f"{name}/{entry.name}", archive.extractfile(entry)


def _mailed(stream: IO[bytes], name: str) -> Iterator[tuple[str, Any]]:
    data = stream.read(_LARGEST_MAIL + 1)
    if len(data) > _LARGEST_MAIL:
        raise InputError(f"the mail is larger than {_LARGEST_MAIL >> 20} MB: save its text or attachments")
    for part in email.message_from_bytes(data).walk():
        body, attachment = part.get_payload(decode=True), part.get_filename()
        if isinstance(body, bytes) and (attachment or part.get_content_type() == "text/plain"):
            yield f"{name}/{attachment}" if attachment else name, io.BytesIO(body)
