"""Classes of hand as players name them. A holding has one made hand and, before the river, one draw.

A pair on the board counts for nobody, so on K-K-5 a five is second pair.
"""

from collections import Counter
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.cards import evaluator
from engine.cards.deck import RANKS, mask_of
from engine.cards.draws import GUTSHOT, NUT_FLUSH_DRAW, flush_draw, straight_draw
from engine.cards.holdings import HOLDING_COUNT, HOLDINGS, any_two

MADE_HANDS = (
    *("straight flush", "quads", "full house", "flush", "straight", "set", "trips", "two pair"),
    *("overpair", "top pair", "middle pocket pair", "second pair", "weak pair", "underpair"),
    *("ace high", "king high", "no made hand", "plays the board"),
)
DRAWS = (
    *("combo draw", "nut flush draw", "flush draw", "open-ended", "gutshot"),
    *("backdoor flush draw", "overcards", "no draw"),
)
CLASS_NAMES = MADE_HANDS + DRAWS

_FIVE_CARD_HANDS = {
    evaluator.STRAIGHT_FLUSH: "straight flush",
    evaluator.FULL_HOUSE: "full house",
    evaluator.FLUSH: "flush",
    evaluator.STRAIGHT: "straight",
}
_HIGH_CARDS = {RANKS.index("A"): "ace high", RANKS.index("K"): "king high"}
_FLOP_SIZE, _FULL_BOARD = 3, 5


@lru_cache(maxsize=64)
def hand_classes(board: tuple[int, ...]) -> NDArray[np.bool_]:
    """[class, holding], in the order of CLASS_NAMES. A holding that the board blocks is in none."""
    members = np.zeros((len(CLASS_NAMES), HOLDING_COUNT), np.bool_)
    for holding in np.flatnonzero(any_two(mask_of(board))):
        hole = tuple(HOLDINGS[holding].tolist())
        members[CLASS_NAMES.index(made_hand(hole, board)), holding] = True
        if len(board) < _FULL_BOARD:
            members[CLASS_NAMES.index(draw(hole, board)), holding] = True
    return members


def made_hand(hole: tuple[int, ...], board: tuple[int, ...]) -> str:
    strength = evaluator.evaluate(mask_of(hole + board))
    category, shared = evaluator.category(strength), Counter(card >> 2 for card in board)
    low, high = sorted(card >> 2 for card in hole)
    if category >= evaluator.STRAIGHT:
        if len(board) == _FULL_BOARD and strength == evaluator.evaluate(mask_of(board)):
            return "plays the board"
        if category != evaluator.QUADS:
            return _FIVE_CARD_HANDS[category]
        return "quads" if max(shared.values()) < 4 else _high_card(high)
    if low == high:
        above = sum(rank > high for rank in shared)
        if high in shared:
            return "set"
        return "overpair" if not above else "underpair" if above == len(shared) else _pocket_pair(above)
    paired = [rank for rank in (high, low) if rank in shared]
    if not paired:
        return _high_card(high)
    if any(shared[rank] > 1 for rank in paired):
        return "trips"
    if len(paired) == 2:
        return "two pair"
    return ("top pair", "second pair", "weak pair")[min(sum(rank > paired[0] for rank in shared), 2)]


def draw(hole: tuple[int, ...], board: tuple[int, ...]) -> str:
    """Only the best. A straight draw means nothing to a flush, nor any draw to a full house."""
    held, shared = mask_of(hole), mask_of(board)
    if evaluator.category(evaluator.evaluate(held | shared)) >= evaluator.FLUSH:
        return "no draw"
    flush, straight = flush_draw(held, shared), straight_draw(held, shared)
    if flush:
        return "combo draw" if straight else "nut flush draw" if flush == NUT_FLUSH_DRAW else "flush draw"
    if straight:
        return "gutshot" if straight == GUTSHOT else "open-ended"
    suits, (low, high) = Counter(card & 3 for card in hole + board), sorted(card >> 2 for card in hole)
    if len(board) == _FLOP_SIZE and any(suits[card & 3] == 3 for card in hole):
        return "backdoor flush draw"
    is_unmade = evaluator.category(evaluator.evaluate(held | shared)) < evaluator.STRAIGHT
    return "overcards" if is_unmade and max(board) >> 2 < low < high else "no draw"


def _pocket_pair(ranks_above: int) -> str:
    return "middle pocket pair" if ranks_above == 1 else "weak pair"


def _high_card(rank: int) -> str:
    return _HIGH_CARDS.get(rank, "no made hand")
