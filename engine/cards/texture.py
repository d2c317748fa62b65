"""Kinds of board. The same equity against a random hand is worth more on one kind than on another.

On the turn and river it matters what the last card changed: ranges were shaped before it came.
"""

from engine.arrays import Ints
from engine.cards.bits import count_bits, top_bit
from engine.cards.deck import RANKS, all_ranks, card_mask, suit_ranks
from engine.kernel import kernel

TEXTURE_COUNT = 11
# A flop. Each kind after the first comes with a high top card and without, and the dry ones in three heights.
MONOTONE, PAIRED, CONNECTED, RAINBOW, TWO_TONE = 0, 1, 3, 5, 8
# A turn or a river.
(
    FOUR_TO_A_FLUSH,
    FOUR_TO_A_STRAIGHT,
    PAIRED_TWICE,
    FLUSH_AND_PAIR,
    FLUSH_JUST_CAME,
    FLUSH_CAME_EARLIER,
    JUST_PAIRED,
    PAIRED_EARLIER,
    OVERCARD,
    BLANK_ON_HIGH,
    BLANK_ON_LOW,
) = range(TEXTURE_COUNT)

_QUEEN, _KING, _ACE = (RANKS.index(rank) for rank in "QKA")


@kernel(_nrt=False)
def board_texture(board: Ints, showing: int) -> int:
    """The texture of the first cards of a board, in the order that they were dealt. 0 before the flop."""
    before = mask = 0
    for place in range(showing):
        before, mask = mask, mask | card_mask(board[place])
    if showing <= 3:
        return _flop_texture(mask) if showing else 0

    ranks, earlier_ranks, suited = all_ranks(mask), all_ranks(before), _most_suited(mask)
    repeats = showing - count_bits(ranks)
    if suited >= 4:
        return FOUR_TO_A_FLUSH
    if _most_connected(ranks) >= 4:
        return FOUR_TO_A_STRAIGHT
    if repeats >= 2:
        return PAIRED_TWICE
    if suited == 3 and repeats:
        return FLUSH_AND_PAIR
    if suited == 3:
        return FLUSH_CAME_EARLIER if _most_suited(before) == 3 else FLUSH_JUST_CAME
    if repeats:
        return JUST_PAIRED if ranks == earlier_ranks else PAIRED_EARLIER
    if top_bit(ranks) > top_bit(earlier_ranks):
        return OVERCARD
    return BLANK_ON_HIGH if top_bit(ranks) >= _KING else BLANK_ON_LOW


@kernel(_nrt=False)
def _flop_texture(mask: int) -> int:
    ranks, suited = all_ranks(mask), _most_suited(mask)
    height = int(top_bit(ranks) >= _QUEEN)
    if suited == 3:
        return MONOTONE
    if count_bits(ranks) < 3:
        return PAIRED + height
    if _most_connected(ranks) == 3:
        return CONNECTED + height
    return (TWO_TONE if suited == 2 else RAINBOW) + height + (top_bit(ranks) == _ACE)


@kernel(_nrt=False)
def _most_suited(mask: int) -> int:
    most = 0
    for suit in range(4):
        most = max(most, count_bits(suit_ranks(mask, suit)))
    return most


@kernel(_nrt=False)
def _most_connected(ranks: int) -> int:
    """The most ranks that fit into one straight."""
    with_low_ace, most = ranks << 1 | ranks >> _ACE, 0
    for lowest in range(10):
        most = max(most, count_bits(with_low_ace >> lowest & 0b11111))
    return most
