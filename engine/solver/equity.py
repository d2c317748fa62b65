"""Exact showdowns between all holdings at once, from the flop on."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Doubles, Floats, Int32s, Ints
from engine.cards.deck import DECK_SIZE, mask_of
from engine.cards.evaluator import evaluate
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, HOLDINGS, any_two
from engine.kernel import kernel
from engine.solver.runouts import FULL_BOARD, Cards, all_runouts

Shorts = NDArray[np.int16]

BLOCKED = -1  # the strength of a holding that shares a card with the board
_HOLDINGS_IN_CACHE = 48  # how many holdings' strengths are compared with all others before moving on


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
    if len(board) == FULL_BOARD - 2:
        return _flop_net_wins(tuple(sorted(board)))[own].take(others, axis=1)
    holdings = np.union1d(own, others)
    among = _net_wins_among(board, holdings)
    return among[np.searchsorted(holdings, own)].take(np.searchsorted(holdings, others), axis=1)


def runouts_per_pair(board: Cards) -> int:
    return comb(DECK_SIZE - len(board) - 4, FULL_BOARD - len(board))


def range_equities(board: Cards, weights: Floats) -> Floats:
    """[holding]: its equity against a range. Zero where the cards block the holding or the whole range."""
    live = any_two(mask_of(board))
    weights = weights * live
    own, others = np.flatnonzero(live), np.flatnonzero(weights)
    edges, met = np.zeros(HOLDING_COUNT), compatible_weight(weights) * live
    edges[own] = (net_wins(board, own, others) * weights[others]).sum(axis=1, dtype=np.float64)
    edges /= runouts_per_pair(board)
    equities = np.divide(edges + met, 2 * met, out=np.zeros(HOLDING_COUNT), where=met > 0)
    return equities.clip(0, 1).astype(np.float32)


@lru_cache(maxsize=8)
def _flop_net_wins(flop: Cards) -> Shorts:
    return _net_wins_among(flop, np.arange(HOLDING_COUNT))


def _net_wins_among(board: Cards, holdings: Ints) -> Shorts:
    strengths = holding_strengths([board + runout for runout in all_runouts(board)], holdings)
    wins = np.zeros((len(holdings), len(holdings)), np.int16)
    _compare_all(HOLDING_MASKS[holdings], mask_of(board), strengths, wins)
    return wins


@kernel
def _evaluate_all(holding_masks: Ints, board_masks: Ints, strengths: Int32s) -> None:
    for row, holding in enumerate(holding_masks):
        for column, board in enumerate(board_masks):
            strengths[row, column] = BLOCKED if holding & board else evaluate(holding | board)


@kernel(_nrt=False)
def _compare_all(masks: Ints, board_mask: int, strengths: Int32s, wins: Shorts) -> None:
    """Run-outs that block one of a pair count as its losses. Both have as many, so they cancel."""
    for start in range(0, len(masks), _HOLDINGS_IN_CACHE):
        for first in range(start, len(masks)):
            for second in range(start, min(start + _HOLDINGS_IN_CACHE, first)):
                if masks[first] & masks[second] or (masks[first] | masks[second]) & board_mask:
                    continue
                own, other, net = strengths[first], strengths[second], np.int32(0)
                for runout in range(len(own)):
                    net = np.int32(net + (own[runout] > other[runout]) - (own[runout] < other[runout]))
                wins[first, second], wins[second, first] = net, -net
