"""How a rule-based player judges a hand: by its standing, the share of likely hands that are better."""

import numpy as np

from engine.cards.equity_table import EquityTable, locate_board
from engine.cards.holdings import HOLDING_COUNT, HOLDINGS
from engine.kernel import kernel

_ACE = 12
_PAIR_POINTS, _SUITED_POINTS, _ACE_POINTS = 23.0, 5.5, 2.5
_POINTS_BY_GAP = {1: 3.0, 2: 2.0, 3: 1.0}
_STEPS = 250  # a standing before the flop fits in a byte, so a sweep of the holdings vectorises


def _playability(low_card: int, high_card: int) -> float:
    """Points as a poker book awards them, for high cards, pairs, suits and connectedness."""
    low, high = low_card >> 2, high_card >> 2
    points = 1.7 * high + 1.2 * low
    if low == high:
        return points + _PAIR_POINTS
    points += _SUITED_POINTS * (low_card & 3 == high_card & 3) + _ACE_POINTS * (high == _ACE)
    return points + _POINTS_BY_GAP.get(high - low, 0.0)


_POINTS = np.array([_playability(low, high) for low, high in HOLDINGS.tolist()])
_BETTER, _EQUAL = (_POINTS[:, None] < _POINTS).sum(axis=1), (_POINTS[:, None] == _POINTS).sum(axis=1)
PREFLOP_STANDING = (_BETTER + _EQUAL / 2) / HOLDING_COUNT  # [holding]: near 0 for aces, near 1 for the worst
_PREFLOP_STEP = (PREFLOP_STANDING * _STEPS).astype(np.uint8)


@kernel
def standing_on_board(table: EquityTable, holding: int, board_mask: int, starting_share: float) -> float:
    """Among the best `starting_share` of starting hands, the part with more equity here. Ties count half."""
    row, renaming = locate_board(table.boards, board_mask)
    levels = table.levels[row]
    mine, last_step = levels[table.renamed[renaming, holding]], np.uint8(starting_share * _STEPS)
    likely = ahead = 0
    # Renaming suits keeps a starting hand, so the row can be read in its own order.
    for other in range(HOLDING_COUNT):
        counts = (_PREFLOP_STEP[other] <= last_step) & (levels[other] > 0)
        likely += counts
        ahead += (counts & (levels[other] > mine)) + (counts & (levels[other] >= mine))
    return ahead / (2 * max(likely, 1))
