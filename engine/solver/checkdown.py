"""Exact showdowns over every run-out, for the endings of a first stage before the river.

They are a matrix product, in int16. Rounding the reach moves a value by a few millionths of the pot, which
will do for learning. A value that is read adds the product of the remainder, and is as exact as float32.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.game.rules import RIVER
from engine.kernel import inlined, inner
from engine.lanes import (
    BATCH,
    STRIP,
    Lanes,
    aligned_zeros,
    fill_batch,
    larger,
    load_batch,
    multiply_shorts,
    rounded,
    store,
    store_shorts,
)
from engine.solver.equity import Shorts, net_wins, runouts_per_pair
from engine.solver.forest import Forest
from engine.solver.runouts import Cards
from engine.solver.symmetry import Symmetry
from engine.solver.tables import Counts, Scratch

# Of a rounded reach: one holding's fits int16, and the total, times a flop's 990 run-outs, fits int32.
_MOST_OF_ONE, _MOST_OF_ALL = 32_000, 2_000_000
_FINER = 2048  # how much the remainder is enlarged, within the same limits


class Checkdown(NamedTuple):
    """Of holdings that differ only by interchangeable suits, one slot stands for all."""

    rows: Counts  # the player's slots
    columns: Counts  # the other's, an even number of them
    copies: Floats  # [column]: how many slots it stands for
    edges: Shorts  # [strip of rows, pair of columns, STRIP, 2]: run-outs won less run-outs lost
    shares: Floats  # [row]: how many slots will share its value
    stakes: Floats  # [ending]: half the pot, over the number of run-outs
    # The rest is working memory.
    reach: Shorts  # [batch, pair of columns, BATCH, 2], rounded
    units: Floats  # [ending]: what one step of that is worth
    sums: Floats  # [STRIP, BATCH]


def make_checkdowns(
    board: Cards, holdings: Sequence[Ints], first: Forest, unit: int, symmetry: Symmetry
) -> tuple[Checkdown, ...]:
    """By seat; empty on the river."""
    stakes = aligned_zeros(len(first.endings[0]))
    stakes[: len(first.onward)] = [
        0 if root.is_whole else root.pot / 2 / unit / runouts_per_pair(board) for root in first.onward
    ]
    if first.street == RIVER:
        return (_checkdown(board, holdings[0][:0], holdings[1][:0], stakes, symmetry),) * 2
    own = _checkdown(board, holdings[0], holdings[1], stakes, symmetry)
    is_mirrored = np.array_equal(holdings[0], holdings[1])
    return own, own if is_mirrored else _checkdown(board, holdings[1], holdings[0], stakes, symmetry)


def _checkdown(board: Cards, own: Ints, others: Ints, stakes: Floats, symmetry: Symmetry) -> Checkdown:
    (rows, shares), (columns, copies) = symmetry.leaders(own), symmetry.leaders(others)
    if len(columns) % 2:
        columns, copies = np.append(columns, 0), np.append(copies, 0)
    edges = np.zeros((len(rows) + -len(rows) % STRIP, len(columns)), np.int16)
    alike = np.sort(symmetry.holdings[:, others[columns[copies > 0]]], axis=0)
    for renamed, is_new in zip(alike, np.diff(alike, axis=0, prepend=-1) > 0, strict=True):
        if is_new.any():
            edges[: len(rows), : len(renamed)] += net_wins(board, own[rows], renamed) * is_new
    pairs = edges.view(np.int32).reshape(len(edges) // STRIP, STRIP, len(columns) // 2)
    return Checkdown(
        rows=rows.astype(np.uint32),
        columns=columns.astype(np.uint32),
        copies=copies.astype(np.float32),
        edges=np.ascontiguousarray(pairs.swapaxes(1, 2))[..., None].view(np.int16),
        shares=shares.astype(np.float32),
        stakes=stakes,
        reach=aligned_zeros(len(stakes) // BATCH, len(columns) // 2, BATCH, 1).view(np.int16),
        units=aligned_zeros(len(stakes)),
        sums=aligned_zeros(STRIP, BATCH),
    )


@inner
def add_checkdowns(checkdown: Checkdown, scratch: Scratch, is_exact: bool) -> None:
    """Add what each ending would win or lose if nobody bet again."""
    rows, sums = checkdown.rows, checkdown.sums
    for is_remainder in range(1 + is_exact):
        for batch in range(len(checkdown.reach)):
            _round_reach(checkdown, batch, scratch.onward[batch], is_remainder)
        for strip, edges in enumerate(checkdown.edges):
            for batch in range(len(checkdown.reach)):
                multiply_shorts(edges, checkdown.reach[batch], sums)
                values, unit = scratch.values[batch], load_batch(checkdown.units, batch)
                for row in range(strip * STRIP, min(strip * STRIP + STRIP, len(rows))):
                    won = load_batch(sums, row - strip * STRIP) * unit * checkdown.shares[row]
                    store(values, rows[row], load_batch(values, rows[row]) + won)


@inlined
def _round_reach(checkdown: Checkdown, batch: int, reach: Floats, is_remainder: int) -> None:
    columns, most, total = checkdown.columns, fill_batch(0), fill_batch(0)
    for column, slot in enumerate(columns):
        most = larger(most, load_batch(reach, slot))
        total += load_batch(reach, slot) * checkdown.copies[column]
    step = larger(larger(most / _MOST_OF_ONE, total / _MOST_OF_ALL), 1e-30)
    store(checkdown.units, batch, load_batch(checkdown.stakes, batch) * step / _FINER**is_remainder)
    scale = 1 / step
    for pair in range(len(columns) // 2):
        first = _steps(load_batch(reach, columns[2 * pair]) * scale, is_remainder)
        second = _steps(load_batch(reach, columns[2 * pair + 1]) * scale, is_remainder)
        store_shorts(checkdown.reach[batch], pair, first, second)


@inlined
def _steps(scaled: Lanes, is_remainder: int) -> Lanes:
    return rounded((scaled - rounded(scaled)) * _FINER if is_remainder else scaled)
