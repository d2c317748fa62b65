"""Kinds of holding on a flop or a turn. Equal equities play differently if they improve differently."""

from engine.cards.bits import count_bits, top_bit
from engine.cards.deck import RANKS, all_ranks, suit_ranks
from engine.cards.draws import GUTSHOT, NO_DRAW, NUT_FLUSH_DRAW, flush_draw, straight_draw
from engine.kernel import kernel

KIND_COUNT = 9
(
    UNPAIRED,
    PAIRS_THE_BOARD,
    POCKET_PAIR,
    WEAK_FLUSH_DRAW,
    INSIDE_STRAIGHT_DRAW,
    OPEN_STRAIGHT_DRAW,
    GOOD_FLUSH_DRAW,
    BEST_FLUSH_DRAW,
    COMBO_DRAW,
) = range(KIND_COUNT)

_JACK = RANKS.index("J")


@kernel(_nrt=False)
def holding_kind(hole_mask: int, board_mask: int) -> int:
    """Its best draw, or else how it is paired. A weak flush draw needs two cards, or is one low card."""
    is_weak = False
    for suit in range(4):
        held, shared = suit_ranks(hole_mask, suit), count_bits(suit_ranks(board_mask, suit))
        is_weak |= count_bits(held) == 2 and shared == 1 and count_bits(board_mask) == 3
        is_weak |= count_bits(held) == 1 and shared == 3 and top_bit(held) < _JACK
    flush, straight = flush_draw(hole_mask, board_mask), straight_draw(hole_mask, board_mask)
    if flush != NO_DRAW and not is_weak:
        return COMBO_DRAW if straight else BEST_FLUSH_DRAW if flush == NUT_FLUSH_DRAW else GOOD_FLUSH_DRAW
    if straight:
        return INSIDE_STRAIGHT_DRAW if straight == GUTSHOT else OPEN_STRAIGHT_DRAW
    if is_weak:
        return WEAK_FLUSH_DRAW
    if count_bits(all_ranks(hole_mask)) == 1:
        return POCKET_PAIR
    return PAIRS_THE_BOARD if all_ranks(hole_mask) & all_ranks(board_mask) else UNPAIRED


@kernel(_nrt=False)
def draw_kind(hole_mask: int, board_mask: int) -> int:
    """As many kinds, by draws alone: three of flush draw times three of straight draw."""
    return 3 * flush_draw(hole_mask, board_mask) + straight_draw(hole_mask, board_mask)
