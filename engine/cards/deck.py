"""Cards as numbers, as bit masks and as text.

A card is `rank * 4 + suit`, from the deuce of clubs (0) to the ace of spades (51). A set of cards is a mask
with 16 bits to a suit, so that shifts and ANDs find flushes, straights and pairs.
"""

import re
from collections.abc import Iterable

from engine.errors import InputError
from engine.kernel import portable

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK_SIZE = 52
ALL_RANKS = 0x1FFF

_SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "ccddhhss", "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,]+")
_CARD_BY_NAME = {
    f"{rank.lower()}{suit}": 4 * r + s for r, rank in enumerate(RANKS) for s, suit in enumerate(SUITS)
}


@portable
def card_mask(card: int) -> int:
    return 1 << (16 * (card & 3) + (card >> 2))


@portable
def suit_ranks(mask: int, suit: int) -> int:
    """The 13 rank bits that a mask holds in one suit."""
    return (mask >> (16 * suit)) & ALL_RANKS


@portable
def all_ranks(mask: int) -> int:
    """The 13 rank bits that a mask holds in any suit."""
    return (mask | mask >> 16 | mask >> 32 | mask >> 48) & ALL_RANKS


@portable
def mask_of(cards: Iterable[int]) -> int:
    mask = 0
    for card in cards:
        mask |= card_mask(int(card))
    return mask


def format_card(card: int) -> str:
    return RANKS[card >> 2] + SUITS[card & 3]


def format_cards(cards: Iterable[int], separator: str = "") -> str:
    return separator.join(map(format_card, cards))


def parse_cards(text: str) -> tuple[int, ...]:
    """Read distinct cards in any letter case, with or without separators.

    >>> format_cards(parse_cards("10♥, aS kd"))
    'ThAsKd'
    """
    cards: list[int] = []
    for word in _SEPARATORS.split(text):
        letters = word.translate(_SUIT_SYMBOLS).lower().replace("10", "t")
        for start in range(0, len(letters), 2):
            card = _CARD_BY_NAME.get(letters[start : start + 2])
            if card is None:
                raise InputError(
                    f"cannot read {word[:20]!r} as cards: write a rank and a suit, such as Ah or Td"
                )
            if card in cards:
                raise InputError(f"the card {format_card(card)} appears twice")
            cards.append(card)
    return tuple(cards)
