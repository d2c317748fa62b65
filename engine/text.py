"""Reading text files as people really save them."""

import io
import math
from pathlib import Path

from charset_normalizer import from_bytes

from engine.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


def _encoding(data: bytes) -> str:
    """The encoding that a byte-order mark names, or else the first that fits."""
    # Scoring how natural the text looks would read a short UTF-8 "€5" as Windows-1252, so it gets no sample.
    matches = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    return matches[0].encoding


def printed(text: str) -> str:
    """Without byte-order marks and NULs."""
    return text.replace("\ufeff", "").replace("\0", "")


def decode_text(data: bytes) -> str:
    """The text, with a line feed at the end of every line."""
    return printed(data.decode(_encoding(data))).replace("\r\n", "\n").replace("\r", "\n")


def open_text(stream: io.BufferedReader) -> io.TextIOWrapper:
    """The stream in the encoding of what its buffer holds, up to the last character that is surely whole."""
    head = stream.peek()
    end = next((end for end in range(len(head) & ~3, 0, -4) if head[end - 2 : end].isascii()), 0)
    return io.TextIOWrapper(stream, _encoding(head[:end]), errors="replace")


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
