"""Suit isomorphism: boards that differ only in the names of their suits are one board."""

from itertools import permutations

import numpy as np

from engine.arrays import Int32s
from engine.cards.deck import DECK_SIZE, suit_ranks
from engine.cards.holdings import HOLDING_COUNT, HOLDINGS
from engine.kernel import kernel

_SUITS = np.array(list(permutations(range(4))))
# What each card and each holding becomes under each of the 24 renamings. The first changes nothing.
RENAMED_CARDS = np.arange(DECK_SIZE) & ~3 | _SUITS[:, np.arange(DECK_SIZE) & 3]
_LOW, _HIGH = np.sort(RENAMED_CARDS[:, HOLDINGS]).transpose(2, 0, 1)
RENAMED_HOLDINGS = _HIGH * (_HIGH - 1) // 2 + _LOW


@kernel
def canonical_board(board_mask: int) -> tuple[int, int]:
    """The board with its suits sorted by their ranks, and the renaming that does it (two bits to a suit)."""
    canonical = renaming = 0
    for suit in range(4):
        ranks = suit_ranks(board_mask, suit)
        place = 0
        for other in range(4):
            other_ranks = suit_ranks(board_mask, other)
            place += other_ranks > ranks or (other_ranks == ranks and other < suit)
        canonical |= ranks << 16 * place
        renaming |= place << 2 * suit
    return canonical, renaming


def renamed_holdings() -> Int32s:
    """[renaming, holding]: the holding that each one becomes, by the renamings of `canonical_board`."""
    renamed = np.zeros((256, HOLDING_COUNT), np.int32)
    renamed[_SUITS @ 4 ** np.arange(4)] = RENAMED_HOLDINGS
    return renamed
