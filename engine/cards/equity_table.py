"""Every holding's exact equity against a random hand on every board, at one byte each.

The byte is a level, `ceil(255 * equity)`, so level 0 means drawing dead. The table takes 200 MB. It is built
once into the cache folder and memory-mapped.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bytes, Int32s, Ints
from engine.cached_arrays import cached_arrays
from engine.cards.deck import DECK_SIZE, card_mask
from engine.cards.evaluator import evaluate
from engine.cards.holdings import (
    COMBINATIONS,
    HOLDING_COUNT,
    HOLDING_MASKS,
    HOLDINGS,
    STARTING_HAND,
    by_starting_hand,
)
from engine.cards.isomorphism import canonical_board, renamed_holdings
from engine.folders import cache_folder
from engine.kernel import kernel

TOP_LEVEL = 255

_FOLDER = "equity-1"
_RIVER_POINTS = 2 * comb(45, 2)  # two points for each holding beaten, one for each tie
_BUILD_CHUNK = 4096


class EquityTable(NamedTuple):
    boards: Ints  # [board]: the canonical masks in ascending order, the empty board first
    levels: Bytes  # [board, holding]
    renamed: Int32s  # [renaming, holding]


@kernel
def locate_board(boards: Ints, board_mask: int) -> tuple[int, int]:
    """The row of a board, and the renaming that takes holdings into that row's suits."""
    canonical, renaming = canonical_board(board_mask)
    low, size = 0, len(boards)
    while size > 1:
        half = size >> 1
        low += half if boards[low + half] <= canonical else 0
        size -= half
    return low, renaming


@kernel
def equity_level(table: EquityTable, holding: int, board_mask: int) -> int:
    row, renaming = locate_board(table.boards, board_mask)
    return int(np.int64(table.levels[row, table.renamed[renaming, holding]]))


@kernel
def equity_against_random(table: EquityTable, holding: int, board_mask: int) -> float:
    """Within 0.002 of the exact figure, on any street."""
    return max(equity_level(table, holding, board_mask) - 0.5, 0.0) / TOP_LEVEL


def board_levels(table: EquityTable, board_mask: int) -> Bytes:
    """[holding]: every level on one board; 0 for the holdings that it blocks."""
    row, renaming = locate_board(table.boards, board_mask)
    levels: Bytes = table.levels[row][table.renamed[renaming]]
    return levels


@cache
def load_equity_table() -> EquityTable:
    folder = cache_folder() / _FOLDER
    boards, levels = cached_arrays([folder / "boards.npy", folder / "levels.npy"], _build)
    return EquityTable(boards, levels, renamed_holdings())


def _build() -> tuple[Ints, Bytes]:
    """Score the rivers, then add them up into turns, flops and the empty board, in exact integers."""
    renamed = renamed_holdings()
    flops = _extend_boards(_extend_boards(_extend_boards(np.zeros(1, np.int64))))
    turns = _extend_boards(flops)
    rivers = _extend_boards(turns)

    river_points = np.zeros((len(rivers), HOLDING_COUNT), np.uint16)
    chunks = [slice(start, start + _BUILD_CHUNK) for start in range(0, len(rivers), _BUILD_CHUNK)]
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda chunk: _score_rivers(rivers[chunk], river_points[chunk]), chunks))
    turn_points = _sum_next_cards(turns, rivers, river_points, renamed)
    flop_points = _sum_next_cards(flops, turns, turn_points, renamed)

    boards = np.sort(np.concatenate([[0], flops, turns, rivers]))
    levels = np.empty((len(boards), HOLDING_COUNT), np.uint8)
    flop_most = _RIVER_POINTS * 46 * 47
    streets = (
        (rivers, river_points, _RIVER_POINTS),
        (turns, turn_points, _RIVER_POINTS * 46),
        (flops, flop_points, flop_most),
    )
    for masks, points, most in streets:
        level_of_points = np.ceil(np.arange(most + 1) * TOP_LEVEL / most).astype(np.uint8)
        for start in range(0, len(masks), _BUILD_CHUNK):
            chunk = slice(start, start + _BUILD_CHUNK)
            levels[np.searchsorted(boards, masks[chunk])] = level_of_points[points[chunk]]
    levels[0] = np.ceil(_preflop_points(flops, flop_points) * TOP_LEVEL / flop_most)
    return boards, levels


def _extend_boards(boards: Ints) -> Ints:
    """The canonical boards with one more card, in ascending order."""
    return np.unique(_add_each_card(boards))[1:]


@kernel
def _add_each_card(boards: Ints) -> Ints:
    """One entry is always 0, and so is each entry for a card already on the board."""
    longer = np.zeros(len(boards) * DECK_SIZE + 1, np.int64)
    for row, board in enumerate(boards):
        for card in range(DECK_SIZE):
            if not board & card_mask(card):
                longer[row * DECK_SIZE + card] = canonical_board(board | card_mask(card))[0]
    return longer


def _score_rivers(rivers: Ints, points: NDArray[np.uint16]) -> None:
    ranked = _rank_keys(rivers)
    ranked.sort()
    _sweep_rivers(ranked, points)


@kernel
def _rank_keys(rivers: Ints) -> Ints:
    """[river, 1081]: `strength << 11 | holding` for each live holding, which sorts by strength."""
    keys = np.empty((len(rivers), 1081), np.int64)
    for row, board in enumerate(rivers):
        count = 0
        for holding in range(HOLDING_COUNT):
            if not HOLDING_MASKS[holding] & board:
                keys[row, count] = evaluate(HOLDING_MASKS[holding] | board) << 11 | holding
                count += 1
    return keys


@kernel
def _sweep_rivers(ranked: Ints, points: NDArray[np.uint16]) -> None:
    """Count the weaker holdings, then the weaker or equal ones, less those that share a card."""
    for row in range(len(ranked)):
        keys = ranked[row]
        with_card = np.zeros(DECK_SIZE, np.int64)
        start = 0
        while start < len(keys):
            end = start
            while end < len(keys) and keys[end] >> 11 == keys[start] >> 11:
                holding = keys[end] & 2047
                points[row, holding] = (
                    start - with_card[HOLDINGS[holding, 0]] - with_card[HOLDINGS[holding, 1]]
                )
                end += 1
            for place in range(start, end):
                with_card[HOLDINGS[keys[place] & 2047, 0]] += 1
                with_card[HOLDINGS[keys[place] & 2047, 1]] += 1
            for place in range(start, end):
                holding = keys[place] & 2047
                points[row, holding] += (
                    end + 1 - with_card[HOLDINGS[holding, 0]] - with_card[HOLDINGS[holding, 1]]
                )
            start = end


@kernel
def _sum_next_cards(
    boards: Ints, longer: Ints, points: NDArray[np.uint16] | Int32s, renamed: Int32s
) -> Int32s:
    sums = np.zeros((len(boards), HOLDING_COUNT), np.int32)
    for row, board in enumerate(boards):
        for card in range(DECK_SIZE):
            if not board & card_mask(card):
                source, renaming = locate_board(longer, board | card_mask(card))
                for holding in range(HOLDING_COUNT):
                    sums[row, holding] += points[source, renamed[renaming, holding]]
    return sums


def _preflop_points(flops: Ints, flop_points: Int32s) -> NDArray[np.float64]:
    """[holding]: the mean over flops. Renaming suits keeps a starting hand, so only multiplicities matter."""
    masks = [card_mask(card) for card in range(DECK_SIZE)]
    rows = [
        locate_board(flops, pair | third)[0] for pair in HOLDING_MASKS for third in masks if not pair & third
    ]
    totals = np.bincount(rows) / 3 @ flop_points
    by_hand = by_starting_hand(totals) / COMBINATIONS / comb(50, 3)
    means: NDArray[np.float64] = by_hand[STARTING_HAND]
    return means
