"""Holdings that make the same hand on every river share a bucket, so the network values them once.

A suit counts only where it can still make a flush. That leaves 91 to 266 buckets, and 13 to 35 rivers.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bytes, Floats, Ints
from engine.cards.bits import count_bits
from engine.cards.deck import DECK_SIZE, card_mask, mask_of, suit_ranks
from engine.cards.evaluator import evaluate
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, HOLDINGS
from engine.kernel import inlined, kernel
from engine.solver.runouts import FULL_BOARD, Cards

BLOCKED = MOST_BUCKETS = 266  # the bucket after the last is for holdings that the board blocks
MOST_RIVERS = 36
AS_IT_STANDS = 0  # the first "river" is the board without one
_CARD_NAMES = 13 * 5  # a rank, with a suit or without


class Buckets(NamedTuple):
    """For several boards of one street."""

    counts: NDArray[np.uint32]  # [board, (buckets, rivers)]
    of_holding: NDArray[np.uint16]  # [board, holding]
    any_two: Floats  # [board, bucket]: its share of all holdings
    ranks: Bytes  # [board, bucket, 2]
    levels: Bytes  # [board, bucket, river]: how many distinct hands are weaker
    chances: Floats  # [board, bucket, river]: of that kind of river, given the holding


def make_buckets(boards: Sequence[Cards]) -> Buckets:
    count = len(boards)
    buckets = Buckets(
        np.zeros((count, 2), np.uint32),
        np.full((count, HOLDING_COUNT), BLOCKED, np.uint16),
        np.zeros((count, MOST_BUCKETS), np.float32),
        np.zeros((count, MOST_BUCKETS, 2), np.uint8),
        np.zeros((count, MOST_BUCKETS, MOST_RIVERS), np.uint8),
        np.zeros((count, MOST_BUCKETS, MOST_RIVERS), np.float32),
    )
    strengths = np.zeros((count, MOST_RIVERS, MOST_BUCKETS), np.int64)
    _sort_holdings(
        np.array([mask_of(board) for board in boards]), HOLDINGS, HOLDING_MASKS, buckets, strengths
    )
    # With its bucket in the low bits, one sort gives both the order and the strengths.
    _number_levels(np.sort(strengths << 9 | np.arange(MOST_BUCKETS)), buckets)
    return buckets


@inlined
def _card_name(card: int, suited: int) -> int:
    """`suited` is how many of its suit the hand may come to have."""
    return 5 * (card >> 2) + (1 + (card & 3)) * (suited >= 5)


@kernel
def _name_rivers(board: int) -> Ints:
    """[river, (its card's mask, its kind)]. A whole board has one river, without a card."""
    rivers, kinds, count = np.zeros((DECK_SIZE + 2, 2), np.int64), np.zeros(_CARD_NAMES, np.int64), 1
    if count_bits(board) == FULL_BOARD:
        rivers[1, 1] = 1
        return rivers[:2]
    for card in range(DECK_SIZE):
        if not card_mask(card) & board:
            name = _card_name(card, count_bits(suit_ranks(board, card & 3)) + 3)
            if not kinds[name]:
                kinds[name] = kinds.max() + 1
            rivers[count, 0], rivers[count, 1] = card_mask(card), kinds[name]
            count += 1
    return rivers[:count]


@kernel
def _sort_holdings(boards: Ints, holdings: Ints, masks: Ints, buckets: Buckets, strengths: Ints) -> None:
    for index, board in enumerate(boards):
        rivers, to_come = _name_rivers(board), FULL_BOARD - count_bits(board)
        named, count = np.full(_CARD_NAMES**2, BLOCKED), 0
        sizes, chances, own = buckets.any_two[index], buckets.chances[index], strengths[index]
        for holding in np.flatnonzero(masks & board == 0):
            low, high, cards = holdings[holding, 0], holdings[holding, 1], masks[holding] | board
            first = _card_name(low, count_bits(suit_ranks(cards, low & 3)) + to_come)
            second = _card_name(high, count_bits(suit_ranks(cards, high & 3)) + to_come)
            name = _CARD_NAMES * min(first, second) + max(first, second)
            if named[name] == BLOCKED:
                buckets.ranks[index, count, 0], buckets.ranks[index, count, 1] = low >> 2, high >> 2
                named[name], count = count, count + 1
            bucket = named[name]
            buckets.of_holding[index, holding] = bucket
            sizes[bucket] += 1
            for river in range(len(rivers)):
                mask, kind = rivers[river, 0], rivers[river, 1]
                if not mask & cards:
                    if not chances[bucket, kind]:
                        own[kind, bucket] = evaluate(cards | mask)
                    chances[bucket, kind] += 1

        for bucket in range(count):
            chances[bucket, AS_IT_STANDS] = 1
            chances[bucket, 1:] /= chances[bucket, 1:].sum()
        sizes /= sizes.sum()
        buckets.counts[index, 0], buckets.counts[index, 1] = count, rivers[:, 1].max() + 1


@kernel(_nrt=False)
def _number_levels(ordered: Ints, buckets: Buckets) -> None:
    for index in range(len(ordered)):
        for river in range(buckets.counts[index, 1]):
            level = strength = 0
            for entry in ordered[index, river]:
                level, strength = level + (entry >> 9 != strength), entry >> 9
                buckets.levels[index, entry & 511, river] = level
