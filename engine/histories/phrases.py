"""Turns a site's lines into events, from a table of its phrases."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache

from engine.cards.deck import DECK_SIZE, format_card, parse_cards
from engine.errors import InputError
from engine.histories.events import MOVES, POSTS, Deed, Event
from engine.histories.money import read_money

LONGEST_LINE = 400  # characters that a pattern is shown
NAME = r"(.{1,120}?)"
AMOUNT = r"[^\d\s(\[]{0,4} ?\d(?:[\d.,'’ ]{0,24}\d)?(?: ?[^\w\s.,:|()\[\]\"+/-]| [A-Z]{3}\b)?"
MONEY = f"({AMOUNT})"
CARDS = r"\[([^\]]*)\]"

_WITH_CARDS = frozenset({"dealt", "show", "muck", "fold", "board", "later board"})
_CARDS = {format_card(card): card for card in range(DECK_SIZE)}
_NOT_CARDS = re.compile(r"[\[\]]|\b[Xx]{2}\b")  # XX is a card that was not shown
_STAND_IN = "\0"  # for a name; no line holds one


@lru_cache(maxsize=1 << 15)  # room for every holding and most flops
def read_cards(text: str) -> tuple[int, ...]:
    try:
        return tuple(map(_CARDS.__getitem__, text.strip("[]").split()))
    except KeyError:
        return parse_cards(_NOT_CARDS.sub(" ", text))


def require(found: re.Match[str] | None, what: str) -> re.Match[str]:
    if not found:
        raise InputError(f"cut off: {what}")
    return found


def other_game(title: str) -> InputError:
    return InputError(f"not no-limit hold'em: {' '.join(title.split())[:100]}")


class Phrasebook:
    """Lines that say nothing about the cards or the money, chat among them, are passed over.

    Each key is how some lines begin, with one group for the player. Its value maps the ways in which they
    go on to deeds, each with one group for the amount or the cards.
    """

    def __init__(
        self, phrases: dict[str, dict[str, Deed]], cards: Callable[[str], tuple[int, ...]] = read_cards
    ) -> None:
        self._patterns = [
            (re.compile(f"{start}(?:{'|'.join(endings)})").fullmatch, list(endings.values()))
            for start, endings in phrases.items()
        ]
        self._cards = cards
        self._event = lru_cache(maxsize=1024)(self._read)  # A session says the same things over and over.

    def events(self, text: str, names: Collection[str]) -> list[Event]:
        lines = text.split("\n")
        events = list(filter(None, map(self._event, lines)))
        for event in events:
            if event[1] and event[1] not in names:
                return list(self._by_name(lines, names))
        return events

    def _read(self, line: str) -> Event | None:
        if len(line) <= LONGEST_LINE:
            for match, deeds in self._patterns:
                if found := match(line):
                    group = found.lastindex or 0
                    deed, text = deeds[group - 2], found[group]
                    if not text:
                        return Event(deed, found[1])
                    if deed in _WITH_CARDS:
                        return Event(deed, found[1], 0, self._cards(text))
                    return Event(deed, found[1], sum(map(read_money, text.split(" + "))))
        return None

    def _by_name(self, lines: Iterable[str], names: Collection[str]) -> Iterator[Event]:
        """The slow way, for a screen name that reads like a phrase, or chat that does."""
        for line in lines:
            if not (event := self._event(line)):
                continue
            if not event.player or event.player in names:
                yield event
                continue
            masked = ((name, self._read(line.replace(name, _STAND_IN, 1))) for name in names if name in line)
            named = [one._replace(player=name) for name, one in masked if one and one.player == _STAND_IN]
            if named:
                yield named[0]
            elif event.amount and event.deed in POSTS | MOVES and ":" not in event.player:
                raise InputError(f"{event.player} puts money in, but has no seat or stack")
