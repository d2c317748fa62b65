"""What the network sees of one board: each bucket against both ranges, and both ranges as a whole.

Every end of the street before is a SIMD lane. A block holds both seats' lanes, seat 0 first, so one pass
measures a bucket against both ranges. Card removal is left to one feature, since exact equity has the rest.
"""

from typing import NamedTuple

from engine.arrays import Floats
from engine.cards.holdings import HOLDING_COUNT
from engine.kernel import inlined, inner, kernel
from engine.lanes import (
    BATCH,
    BLOCK,
    Lanes,
    aligned_zeros,
    fill_batch,
    fill_block,
    larger,
    load_batch,
    load_block,
    store,
)
from engine.network.buckets import AS_IT_STANDS, BLOCKED, MOST_RIVERS, Buckets

# Let e be the share of a range that a bucket beats. The rows are the means over all rivers of e, e², e⁴, e⁸,
# e¹⁶, e³² and (1 - e)⁴; e as the board stands; the share of the range that has the bucket's ranks; and the
# same among its strong holdings. The rest are powers of the first, whose means tell how polar a range is.
SEEN, ROWS = 10, 14
_STRONG, _BLOCKS, _BLOCKS_STRONG = 2, 8, 9
DEPTH_INPUTS = 4
CONTEXT_INPUTS = 2 * 2 * ROWS + DEPTH_INPUTS  # [whose mean, row, against whom], and then the depth
FLOOR = 0.01  # of a range, spread over all holdings: an empty range is any two cards
_LEVELS, _RANKS = 160, 13  # a board allows fewer distinct hands than that


class Features(NamedTuple):
    """Each ends in BLOCK lanes, or in BATCH for the context."""

    totals: Floats  # [1]: the reach that the board allows
    shares: Floats  # [bucket]: of each range
    beaten: Floats  # [river, level]: working memory
    by_rank: Floats  # [2 * rank]: working memory
    rows: Floats  # [bucket, row]
    context: Floats  # [input]


def empty_features() -> Features:
    shapes = (1,), (BLOCKED + 1,), (MOST_RIVERS, _LEVELS), (2 * _RANKS,), (BLOCKED, ROWS)
    return Features._make(
        [*(aligned_zeros(*own, BLOCK) for own in shapes), aligned_zeros(CONTEXT_INPUTS, BATCH)]
    )


@kernel(_nrt=False)
def describe(buckets: Buckets, board: int, reach: Floats, depth: Floats, features: Features) -> None:
    """`reach` is [holding, BLOCK], and `depth` is [DEPTH_INPUTS, BATCH]."""
    _share_out(buckets, board, reach, features)
    _rank_on_rivers(buckets, board, features)
    _average_over_rivers(buckets, board, features)
    _count_blockers(buckets, board, features)
    _average_over_ranges(buckets.counts[board, 0], features)
    for row in range(DEPTH_INPUTS):
        store(features.context, 4 * ROWS + row, load_batch(depth, row))


@inlined
def _add(array: Floats, index: int, lanes: Lanes) -> None:
    store(array, index, load_block(array, index) + lanes)


@inlined
def _square(lanes: Lanes) -> Lanes:
    return lanes * lanes + 1e-12  # clear of subnormal numbers, which are many times slower


@inner
def _share_out(buckets: Buckets, board: int, reach: Floats, features: Features) -> None:
    shares, count, total = features.shares, buckets.counts[board, 0], fill_block(0)
    for bucket in range(count):
        store(shares, bucket, total)
    store(shares, BLOCKED, total)
    for holding in range(HOLDING_COUNT):
        _add(shares, buckets.of_holding[board, holding], load_block(reach, holding))
    for bucket in range(count):
        total += load_block(shares, bucket)
    store(features.totals, 0, total)
    spread = larger(total * FLOOR, 1e-20)
    scale = 1 / (total + spread)
    for bucket in range(count):
        store(shares, bucket, (load_block(shares, bucket) + spread * buckets.any_two[board, bucket]) * scale)


@inner
def _rank_on_rivers(buckets: Buckets, board: int, features: Features) -> None:
    """The share of each range that each level beats, with ties as half."""
    count, levels, chances = buckets.counts[board, 0], buckets.levels[board], buckets.chances[board]
    for river in range(buckets.counts[board, 1]):
        beaten, top, total = features.beaten[river], 0, fill_block(0)
        for bucket in range(count):
            top = max(top, levels[bucket, river])
        for level in range(top + 1):
            store(beaten, level, total)
        for bucket in range(count):
            share = load_block(features.shares, bucket) * chances[bucket, river]
            _add(beaten, levels[bucket, river], share)
            total += share
        below, scale = fill_block(0), 1 / total
        for level in range(top + 1):
            share = load_block(beaten, level) * scale
            store(beaten, level, below + share * 0.5)
            below += share


@inner
def _average_over_rivers(buckets: Buckets, board: int, features: Features) -> None:
    for bucket in range(buckets.counts[board, 0]):
        levels, chances = buckets.levels[board, bucket], buckets.chances[board, bucket]
        first = second = fourth = eighth = sixteenth = last = weak = fill_block(0)
        for river in range(1, buckets.counts[board, 1]):
            chance, power = chances[river], load_block(features.beaten, river * _LEVELS + levels[river])
            behind = (1 - power) * (1 - power)
            weak += behind * behind * chance
            first += power * chance
            power = _square(power)
            second += power * chance
            power = _square(power)
            fourth += power * chance
            power = _square(power)
            eighth += power * chance
            power = _square(power)
            sixteenth += power * chance
            last += power * power * chance
        rows, now = features.rows[bucket], load_block(features.beaten, levels[AS_IT_STANDS])
        for row, lanes in enumerate((first, second, fourth, eighth, sixteenth, last, weak, now)):
            store(rows, row, lanes)
        for row in range(SEEN, ROWS):
            first = _square(first)
            store(rows, row, first)


@inner
def _count_blockers(buckets: Buckets, board: int, features: Features) -> None:
    count, ranks, by_rank = buckets.counts[board, 0], buckets.ranks[board], features.by_rank
    for index in range(2 * _RANKS):
        store(by_rank, index, fill_block(0))
    for bucket in range(count):
        share = load_block(features.shares, bucket)
        for rank in ranks[bucket]:
            _add(by_rank, rank, share)
            _add(by_rank, _RANKS + rank, 5 * share * load_block(features.rows[bucket], _STRONG))
    for bucket in range(count):
        for row, start in ((_BLOCKS, 0), (_BLOCKS_STRONG, _RANKS)):
            held = load_block(by_rank, start + ranks[bucket, 0]) + load_block(
                by_rank, start + ranks[bucket, 1]
            )
            store(features.rows[bucket], row, held)


@inner
def _average_over_ranges(count: int, features: Features) -> None:
    context = features.context
    for index in range(4 * ROWS):
        store(context, index, fill_batch(0))
    for bucket in range(count):
        for seat in range(2):
            share = load_batch(features.shares, 2 * bucket + seat)
            for row in range(2 * ROWS):
                index, feature = 2 * ROWS * seat + row, load_batch(features.rows, 2 * ROWS * bucket + row)
                store(context, index, load_batch(context, index) + share * feature)
