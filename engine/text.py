"""Reading text files as people really save them."""

import codecs
import io
import math
from functools import lru_cache, partial
from pathlib import Path

from charset_normalizer import from_bytes

from engine.errors import InputError

# The first match is the encoding that a byte-order mark names, or else the first of these that fits.
# Scoring how natural the text looks would read a short UTF-8 "€5" as Windows-1252, so it gets no sample.
_matches = partial(
    from_bytes,
    cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"],
    steps=1,
    chunk_size=1,
    threshold=math.inf,
    preemptive_behaviour=False,
)
# The library cannot tell UTF-16 that has no mark: it takes a short line of Windows-1252 for Chinese.
_BY_ZEROS: dict[tuple[int, ...], str] = {(1, 0, 1, 0): "utf-16-le", (0, 1, 0, 1): "utf-16-be"}


def printed(text: str) -> str:
    """Without byte-order marks and NULs."""
    return text.replace("\ufeff", "").replace("\0", "")


def decode_text(data: bytes) -> str:
    """The text, with a line feed at the end of every line."""
    return printed(str(_matches(data)[0])).replace("\r\n", "\n").replace("\r", "\n")


def open_text(stream: io.BufferedReader) -> io.TextIOWrapper:
    """UTF-8 unless it begins otherwise. People join files, so one odd line says nothing of the next."""
    start = _matches(stream.peek(4)[:4])[0]
    encoding = start.encoding if start.bom else _BY_ZEROS.get(tuple(map(bool, start.raw)), "utf-8")
    return io.TextIOWrapper(stream, encoding, errors=__name__)


# Bytes that do not fit a stream's encoding are decoded by themselves.
_decode_stray = lru_cache(maxsize=256)(decode_text)
codecs.register_error(__name__, lambda bad: (_decode_stray(bad.object[bad.start : bad.end]), bad.end))


def read_text(path: Path, limit: int) -> str:
    """Read a text file of at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit:,} bytes")
    return decode_text(data)
