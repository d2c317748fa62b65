"""Suit isomorphism: boards that differ only in the names of their suits are one board."""

from itertools import permutations

import numpy as np

from engine.arrays import Int32s
from engine.cards.deck import suit_ranks
from engine.cards.holdings import HOLDING_COUNT, HOLDINGS
from engine.kernel import kernel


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
    """[renaming, holding]: the holding that each one becomes."""
    renamed = np.zeros((256, HOLDING_COUNT), np.int32)
    for places in permutations(range(4)):
        cards = np.sort(HOLDINGS & ~3 | np.array(places)[HOLDINGS & 3])
        renaming = sum(place << 2 * suit for suit, place in enumerate(places))
        renamed[renaming] = cards[:, 1] * (cards[:, 1] - 1) // 2 + cards[:, 0]
    return renamed
