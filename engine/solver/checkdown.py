"""Exact showdowns over every run-out, for the endings of a first stage before the river.

They are a matrix product. Most holdings never reach most endings, so it goes by the reach that is not zero.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.game.rules import RIVER
from engine.kernel import inner
from engine.lanes import (
    BATCH,
    BLOCK,
    STRIP,
    aligned_zeros,
    blocks_to_batches,
    fill_strip,
    load_batch,
    load_block,
    load_strip,
    prefetch_block,
    store,
)
from engine.solver.equity import Shorts, net_wins, runouts_per_pair
from engine.solver.forest import Forest
from engine.solver.runouts import Cards
from engine.solver.tables import Counts, Records, Scratch

_ARRIVAL = np.dtype([("slot", "u4"), ("reach", "f4")])


class Checkdown(NamedTuple):
    edges: Shorts  # [strip of slots, other's slot, STRIP]: run-outs won less run-outs lost
    stakes: Floats  # [ending]: half the pot, over the number of run-outs
    arrivals: Records  # working memory, _ARRIVAL [ending, arrival]
    counts: Counts  # working memory, [ending]
    sums: Floats  # working memory, [BATCH, STRIP]


def make_checkdowns(
    board: Cards, holdings: Sequence[Ints], first: Forest, unit: int
) -> tuple[Checkdown, ...]:
    """By seat; empty on the river."""
    stakes = aligned_zeros(len(first.endings[0]))
    stakes[: len(first.onward)] = [root.pot / 2 / unit / runouts_per_pair(board) for root in first.onward]
    if first.street == RIVER:
        strips = [np.zeros((0, 0, STRIP), np.int16)] * 2
    else:
        edges = net_wins(board, *holdings)
        strips = [_in_strips(edges)]
        strips.append(strips[0] if np.array_equal(holdings[0], holdings[1]) else _in_strips(-edges.T))
    arrivals = np.zeros((len(stakes), max(own.shape[1] for own in strips) + 1), _ARRIVAL)
    counts, sums = np.zeros(len(stakes), np.uint32), aligned_zeros(BATCH, STRIP)
    return tuple(Checkdown(own, stakes, arrivals, counts, sums) for own in strips)


def _in_strips(edges: Shorts) -> Shorts:
    strips = aligned_zeros(-(-len(edges) // STRIP), edges.shape[1], STRIP // 2).view(np.int16)
    for strip, start in zip(strips, range(0, len(edges), STRIP), strict=True):
        part = edges[start : start + STRIP]
        strip[:, : len(part)] = part.T
    return strips


@inner
def add_checkdowns(checkdown: Checkdown, scratch: Scratch) -> None:
    """Add what each ending would win or lose if nobody bet again."""
    edges, stakes, arrivals, counts, sums = checkdown
    strips, others, _ = edges.shape
    for ending in range(len(counts)):
        count = np.uint32(0)
        for slot in range(others):
            reach = scratch.onward[ending // BATCH, slot, ending % BATCH]
            arrivals[ending, count]["slot"], arrivals[ending, count]["reach"] = slot, reach
            count += np.uint32(reach != 0)
        counts[ending] = count

    blocks = others * STRIP // 2 // BLOCK  # the size of a strip of edges in memory
    for strip in range(strips):
        ahead = (strip + 1) * blocks
        for batch in range(len(scratch.values)):
            for lane in range(BATCH):
                ending, total = batch * BATCH + lane, fill_strip(0)
                for index in range(counts[ending]):
                    arrival = arrivals[ending, index]
                    total += load_strip(edges, strip * others + arrival["slot"]) * arrival["reach"]
                    prefetch_block(edges, ahead)
                    ahead = min(ahead + 1, (strip + 2) * blocks)
                store(sums, lane, total * stakes[ending])
            _add_strip(sums, scratch.tiles, scratch.values[batch, strip * STRIP :])


@inner
def _add_strip(sums: Floats, tiles: Floats, values: Floats) -> None:
    """Add [BATCH, STRIP] sums to the first of the [slot, BATCH] values."""
    for block in range(min(STRIP, len(values)) // BLOCK):
        for lane in range(BATCH):
            store(tiles, lane, load_block(sums[lane], block))
        blocks_to_batches(tiles, 0, tiles, BLOCK)
        for place in range(BLOCK):
            slot = block * BLOCK + place
            store(values, slot, load_batch(values, slot) + load_batch(tiles, BLOCK + place))
