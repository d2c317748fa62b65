"""Exact showdowns between all holdings at once, from the flop on."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Doubles, Floats, Int32s, Ints
from engine.cards.bits import count_bits
from engine.cards.deck import DECK_SIZE, mask_of, suit_ranks
from engine.cards.evaluator import evaluate
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, HOLDINGS, any_two
from engine.kernel import kernel
from engine.lanes import BYTE_LANES, aligned_zeros, net_larger
from engine.solver.runouts import FULL_BOARD, Cards, all_runouts

Shorts = NDArray[np.int16]
Levels = NDArray[np.int8]

BLOCKED = -1  # the strength of a holding that shares a card with the board
_NAMES = 4 * 13 * 13 + 1  # two ranks, and which of them is of a suit that can make a flush; or blocked
_HOLDINGS_IN_CACHE = 24  # how many holdings' strengths are compared with all others before moving on


def compatible_weight(weights: Floats | Doubles) -> Doubles:
    """[holding]: the weight of all the holdings that share no card with it."""
    by_card = np.bincount(HOLDINGS.ravel(), np.repeat(weights, 2), DECK_SIZE)
    total = weights.sum(dtype=np.float64)
    rest: Doubles = total - by_card[HOLDINGS[:, 0]] - by_card[HOLDINGS[:, 1]] + weights
    return np.where(rest > total * 1e-12, rest, 0)  # what is left below that is rounding


def holding_strengths(boards: Sequence[Cards], holdings: Ints) -> Int32s:
    """[holding, board] for complete boards."""
    strengths = np.empty((len(holdings), len(boards)), np.int32)
    _evaluate_all(HOLDING_MASKS[holdings], np.array([mask_of(board) for board in boards]), strengths)
    return strengths


def net_wins(board: Cards, own: Ints, others: Ints) -> Shorts:
    """[own, other]: run-outs won less run-outs lost. Zero for holdings that share a card."""
    if len(board) < FULL_BOARD:
        return _submatrix(_all_net_wins(tuple(sorted(board))), own, others)
    holdings = np.union1d(own, others)
    among = _net_wins_among(board, holdings)
    return _submatrix(among, np.searchsorted(holdings, own), np.searchsorted(holdings, others))


def runouts_per_pair(board: Cards) -> int:
    return comb(DECK_SIZE - len(board) - 4, FULL_BOARD - len(board))


def range_equities(board: Cards, weights: Floats) -> Floats:
    """[holding]: its equity against a range. Zero where the cards block the holding or the whole range."""
    live = any_two(mask_of(board))
    weights = weights * live
    own, others = np.flatnonzero(live), np.flatnonzero(weights)
    edges, met = np.zeros(HOLDING_COUNT), compatible_weight(weights) * live
    edges[own] = np.einsum("ij,j->i", net_wins(board, own, others), weights[others], dtype=np.float64)
    edges /= runouts_per_pair(board)
    equities = np.divide(edges + met, 2 * met, out=np.zeros(HOLDING_COUNT), where=met > 0)
    return equities.clip(0, 1).astype(np.float32)


@lru_cache(maxsize=6)
def _all_net_wins(board: Cards) -> Shorts:
    return _net_wins_among(board, np.arange(HOLDING_COUNT))


def _net_wins_among(board: Cards, holdings: Ints) -> Shorts:
    masks, board_mask = HOLDING_MASKS[holdings], mask_of(board)
    boards = np.array([board_mask | mask_of(runout) for runout in all_runouts(board)])
    levels = aligned_zeros(len(holdings), -(-len(boards) // BYTE_LANES) * BYTE_LANES // 4).view(np.int8)
    _level_all(HOLDINGS[holdings], masks, boards, levels)
    wins = np.zeros((len(holdings), len(holdings)), np.int16)
    _compare_all(masks, board_mask, levels, wins)
    return wins


@kernel
def _submatrix(wins: Shorts, rows: Ints, columns: Ints) -> Shorts:
    part, places = np.empty((len(rows), len(columns)), np.int16), columns.astype(np.uint32)
    for index, row in enumerate(rows):
        source, target = wins[row], part[index]
        for column in range(len(places)):
            target[column] = source[places[column]]
    return part


@kernel
def _evaluate_all(holding_masks: Ints, board_masks: Ints, strengths: Int32s) -> None:
    for row, holding in enumerate(holding_masks):
        for column, board in enumerate(board_masks):
            strengths[row, column] = BLOCKED if holding & board else evaluate(holding | board)


@kernel
def _level_all(holdings: Ints, masks: Ints, boards: Ints, levels: Levels) -> None:
    """[holding, board]: strengths in one byte. Holdings that differ in idle suits are evaluated once."""
    names, strengths = np.empty(len(masks), np.int64), np.empty(_NAMES, np.int64)
    level_of = np.empty(_NAMES, np.int8)
    for column, board in enumerate(boards):
        flush_suit = -1
        for suit in range(4):
            flush_suit = suit if count_bits(suit_ranks(board, suit)) >= 3 else flush_suit
        strengths[:] = BLOCKED
        for index in range(len(masks)):
            low, high = holdings[index, 0], holdings[index, 1]
            name = (
                4 * (13 * (low >> 2) + (high >> 2)) + 2 * (low & 3 == flush_suit) + (high & 3 == flush_suit)
            )
            names[index] = name = _NAMES - 1 if masks[index] & board else name
            if strengths[name] == BLOCKED and name < _NAMES - 1:
                strengths[name] = evaluate(masks[index] | board)
        present = np.flatnonzero(strengths != BLOCKED)
        level_of[-1] = level = -128
        last = BLOCKED
        for name in present[np.argsort(strengths[present])]:
            level, last = level + (strengths[name] != last), strengths[name]
            level_of[name] = level
        for index in range(len(masks)):
            levels[index, column] = level_of[names[index]]


@kernel(_nrt=False)
def _compare_all(masks: Ints, board_mask: int, levels: Levels, wins: Shorts) -> None:
    """Run-outs that block one of a pair count as its losses. Both have as many, so they cancel."""
    width = levels.shape[1] // BYTE_LANES
    for start in range(0, len(masks), _HOLDINGS_IN_CACHE):
        for first in range(start, len(masks)):
            for second in range(start, min(start + _HOLDINGS_IN_CACHE, first)):
                if masks[first] & masks[second] or (masks[first] | masks[second]) & board_mask:
                    continue
                net = 0
                for part in range(width):
                    net += net_larger(levels, first * width + part, levels, second * width + part)
                wins[first, second], wins[second, first] = net, -net
