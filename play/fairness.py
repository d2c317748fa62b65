"""Provably fair dealing. static/js/table/fairness.js does the same sums in the browser."""

import hashlib
import hmac
import secrets
import struct
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from engine.cards.deck import DECK_SIZE

_WORD_VALUES = 2**32


class Deal(NamedTuple):
    holes: tuple[tuple[int, int], tuple[int, int]]  # by seat
    board: tuple[int, ...]


def new_seed() -> str:
    """256 random bits, in hexadecimal."""
    return secrets.token_hex(32)


def commitment(server_seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(server_seed)).hexdigest()


def shuffle(server_seed: str, client_seed: str) -> list[int]:
    """Fisher-Yates from the top of the deck down."""
    deck, words = list(range(DECK_SIZE)), _words(server_seed, client_seed)
    for place in range(DECK_SIZE - 1):
        choices = DECK_SIZE - place
        # Words in the last, incomplete run of `choices` would favour the low cards.
        word = next(word for word in words if word < _WORD_VALUES - _WORD_VALUES % choices)
        other = place + word % choices
        deck[place], deck[other] = deck[other], deck[place]
    return deck


def deal(server_seed: str, client_seed: str) -> Deal:
    deck = shuffle(server_seed, client_seed)
    return Deal(((deck[0], deck[1]), (deck[2], deck[3])), tuple(deck[4:9]))


def _words(server_seed: str, client_seed: str) -> Iterator[int]:
    for block in count():
        message = f"{client_seed}:{block}".encode()
        yield from struct.unpack(">8I", hmac.digest(bytes.fromhex(server_seed), message, "sha256"))
