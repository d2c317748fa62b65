"""Flush and straight draws. A draw counts only if it uses a hole card and is not already made."""

from engine.cards.bits import count_bits, top_bit
from engine.cards.deck import ALL_RANKS, all_ranks, suit_ranks
from engine.cards.evaluator import straight_tops
from engine.kernel import kernel

NO_DRAW = 0
FLUSH_DRAW, NUT_FLUSH_DRAW = 1, 2
GUTSHOT, OPEN_ENDED = 1, 2


@kernel
def flush_draw(hole_mask: int, board_mask: int) -> int:
    """NO_DRAW, FLUSH_DRAW or NUT_FLUSH_DRAW, on a flop or a turn."""
    for suit in range(4):
        held, shared = suit_ranks(hole_mask, suit), suit_ranks(board_mask, suit)
        if held and count_bits(held | shared) == 4:
            return NUT_FLUSH_DRAW if top_bit(held) == top_bit(ALL_RANKS ^ shared) else FLUSH_DRAW
    return NO_DRAW


@kernel
def straight_draw(hole_mask: int, board_mask: int) -> int:
    """NO_DRAW, GUTSHOT (one rank completes it) or OPEN_ENDED (two or more do), on a flop or a turn."""
    ranks, shared = all_ranks(hole_mask | board_mask), all_ranks(board_mask)
    if straight_tops(ranks):
        return NO_DRAW
    outs = 0
    for rank in range(13):
        outs += top_bit(straight_tops(ranks | 1 << rank)) > top_bit(straight_tops(shared | 1 << rank))
    return min(outs, OPEN_ENDED)
