"""Kinds of board. The same equity against a random hand is worth more on one kind than on another."""

from engine.cards.bits import count_bits
from engine.cards.deck import RANKS, all_ranks, suit_ranks
from engine.kernel import kernel

FOUR_TO_A_FLUSH, FOUR_TO_A_STRAIGHT, PAIRED_TWICE, _FIRST_ORDINARY = range(4)
TEXTURE_COUNT = _FIRST_ORDINARY + 8

_KING, _ACE = RANKS.index("K"), RANKS.index("A")


@kernel(_nrt=False)
def board_texture(board_mask: int) -> int:
    """One of three extreme kinds, or else: is it paired, is it wet, and has it a king or an ace."""
    ranks, cards = all_ranks(board_mask), count_bits(board_mask)
    suited = connected = 0
    for suit in range(4):
        suited = max(suited, count_bits(suit_ranks(board_mask, suit)))
    with_low_ace = ranks << 1 | ranks >> _ACE
    for lowest in range(10):
        connected = max(connected, count_bits(with_low_ace >> lowest & 0b11111))
    repeats = cards - count_bits(ranks)
    if suited >= 4:
        return FOUR_TO_A_FLUSH
    if connected >= 4:
        return FOUR_TO_A_STRAIGHT
    if repeats >= 2:
        return PAIRED_TWICE
    is_wet = suited == 3 or connected == cards
    return _FIRST_ORDINARY + 4 * repeats + 2 * is_wet + (ranks >> _KING > 0)
