"""Cuts a file's text into the text of each hand."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple, TextIO

from engine.errors import InputError
from engine.histories.events import WrittenHand
from engine.text import printed

LONGEST_HAND = 1 << 16  # characters, chat included

_PIECE = 1 << 11  # characters; a read that meets damage loses what it had
_PIECES = 64  # in a chunk
_LONGEST_HEADER = 1 << 10  # characters
_TYPESET = re.compile(r" – |n’t |Hold’em|\nTable:? ‘.*")  # where a reader looks for it
_AS_TYPED = str.maketrans("–‘’", "-''")


class HandText(NamedTuple):
    line: int
    text: str  # with no white space around its lines
    session: str = ""  # the heading that the hands of a file share, where a format has one


class HandFormat(NamedTuple):
    marker: str  # in every header, and far quicker to look for
    header: re.Pattern[str]
    read: Callable[[HandText], WrittenHand] | None  # None for a session's heading
    end: re.Pattern[str] = re.compile(r"\n\n\Z")  # shows that the client has written all of the hand


def chunks(file: TextIO) -> Iterator[str]:
    """The text in tidy runs of lines. If the stream breaks, what came before is given first."""
    while True:
        pieces: list[str] = []
        try:
            while len(pieces) < _PIECES and (piece := file.read(_PIECE)):
                pieces.append(piece)
            pieces.append(file.readline(LONGEST_HAND))
        except InputError:
            yield _tidy("".join(pieces))
            raise
        if not pieces[0]:
            return
        yield _tidy("".join(pieces))


def _tidy(text: str) -> str:
    text = printed(text).replace("\x1a", "")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\u202f", " ")
        if "–" in text or "’" in text:  # A blog or a word processor has set its punctuation.
            text = _TYPESET.sub(lambda found: found[0].translate(_AS_TYPED), text)
    return "\n".join(map(str.strip, text.split("\n")))


def cut(texts: Iterable[str], formats: Sequence[HandFormat]) -> Iterator[tuple[HandFormat | None, HandText]]:
    """A block from each header. What comes before the first, or after an endless hand, has no format."""
    current: HandFormat | None = None
    line, text, session = 1, "", ""
    for chunk in texts:
        text += chunk
        present = (one for one in formats if one.marker in text)
        headers = [(found.start(), one) for one in present for found in one.header.finditer(text)]
        begun = 0
        for start, following in sorted(headers, key=itemgetter(0)):
            if block := text[begun:start]:
                if current and not current.read:
                    session = block
                else:
                    yield current, HandText(line, block, session)
                line += block.count("\n")
            begun, current = start, following
        text = text[begun:]
        if len(text) > LONGEST_HAND + _LONGEST_HEADER:
            block, text = text[:-_LONGEST_HEADER], text[-_LONGEST_HEADER:]
            yield current, HandText(line, block, session)
            line, current = line + block.count("\n"), None
    yield current, HandText(line, text, session)
