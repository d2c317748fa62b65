"""The 1,326 two-card holdings, and the 169 starting hands that they fall into."""

import numpy as np

from engine.arrays import Doubles, Floats
from engine.cards.deck import DECK_SIZE, RANKS, mask_of
from engine.kernel import portable

HOLDING_COUNT = 1326
STARTING_HAND_COUNT = 169


@portable
def holding_index(first: int, second: int) -> int:
    """The number of a holding, whichever way round its cards are given."""
    low, high = min(first, second), max(first, second)
    return high * (high - 1) // 2 + low


def _grid_cell(low: int, high: int) -> int:
    top, bottom = 12 - (high >> 2), 12 - (low >> 2)
    return 13 * top + bottom if low & 3 == high & 3 else 13 * bottom + top


def _cell_name(row: int, column: int) -> str:
    suffix = "" if row == column else "s" if row < column else "o"
    return RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)] + suffix


_PAIRS = [(low, high) for high in range(DECK_SIZE) for low in range(high)]

# [holding, 2], the lower card first
HOLDINGS = np.array(_PAIRS, dtype=np.int64)
HOLDING_MASKS = np.array([mask_of(pair) for pair in _PAIRS], dtype=np.int64)
# [holding]: row * 13 + column in the usual grid, with aces first and suited hands above the diagonal
STARTING_HAND = np.array([_grid_cell(*pair) for pair in _PAIRS], dtype=np.int64)
STARTING_HAND_NAMES = tuple(_cell_name(row, column) for row in range(13) for column in range(13))
COMBINATIONS = np.bincount(STARTING_HAND)  # [starting hand]
_IN_GRID_ORDER, _CELL_STARTS = np.argsort(STARTING_HAND, kind="stable"), COMBINATIONS.cumsum() - COMBINATIONS


def any_two(dead_mask: int = 0) -> Floats:
    """The range with weight 1 on every holding that avoids the dead cards."""
    live: Floats = (HOLDING_MASKS & dead_mask == 0).astype(np.float32)
    return live


def by_starting_hand(weights: Floats | Doubles) -> Doubles:
    """The last axis, summed from 1,326 holdings into 169 starting hands."""
    return np.add.reduceat(weights[..., _IN_GRID_ORDER], _CELL_STARTS, axis=-1, dtype=np.float64)
