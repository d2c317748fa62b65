"""The exact preflop equity of every holding against every other, built once into the cache folder.

One match-up alone takes 1.7 million run-outs. All together take one pass over the canonical rivers.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import permutations
from math import comb

import numpy as np

from engine.arrays import Bytes, Doubles, Floats, Int32s, Ints
from engine.cached_arrays import cached_arrays
from engine.cards.deck import ALL_RANKS
from engine.cards.equity import equity
from engine.cards.equity_table import load_equity_table
from engine.cards.evaluator import evaluate
from engine.cards.holdings import COMBINATIONS, HOLDING_COUNT, HOLDING_MASKS, by_starting_hand
from engine.folders import cache_folder
from engine.kernel import kernel

_FILE = "matchups-1.npy"
_RUN_OUTS = comb(48, 5)
_BLOCK = 255  # boards counted at once, so that a count fits in a byte and 32 fit in a register
_ROW = 1344  # holdings, padded to whole registers
_BLOCKED = 255  # the place of a holding that shares a card with the board
_SLOTS = 1021  # a prime, well above the number of different strengths on one board


@kernel
def matchup_equity(matchups: Doubles, holding: int, other: int, board_mask: int) -> float:
    """One holding's exact share of the pot against another, on any street."""
    if board_mask == 0:
        return float(matchups[holding, other])
    return equity(HOLDING_MASKS[holding], HOLDING_MASKS[other], board_mask)


@cache
def load_matchups() -> Doubles:
    """[holding, other holding]. An entry for two holdings that share a card means nothing."""
    return cached_arrays([cache_folder() / _FILE], lambda: [_build()])[0]


@cache
def starting_hand_matchups() -> tuple[Floats, Floats]:
    """Both [other's starting hand, own]: the chance of meeting it, and that times the edge at showdown."""
    meets = (HOLDING_MASKS[:, None] & HOLDING_MASKS == 0) / comb(50, 2)
    pairs, edges = (
        np.ascontiguousarray(by_starting_hand(by_starting_hand(own).T) / COMBINATIONS, np.float32)
        for own in (meets, meets * (2 * load_matchups() - 1))
    )
    return pairs, edges


def _build() -> Doubles:
    table = load_equity_table()
    rivers = table.boards[np.bitwise_count(table.boards) == 5]
    symmetries = _count_symmetries(rivers)

    def count_half(half: int) -> Int32s:
        wins = np.zeros((HOLDING_COUNT, HOLDING_COUNT), np.int32)
        for symmetry in np.unique(symmetries):
            boards = rivers[symmetries == symmetry]
            for start in range(half * _BLOCK, len(boards), 2 * _BLOCK):
                _add_wins(_place_holdings(boards[start : start + _BLOCK]), 24 // symmetry, wins)
        return wins

    with ThreadPoolExecutor() as threads:
        first, second = threads.map(count_half, (0, 1))
    lead = first + second - first.T - second.T
    # Each canonical board stood for all of its renamings, so share its result out among them.
    renamings = table.renamed[table.renamed.any(axis=1)]
    shared = sum(lead[renamed][:, renamed] for renamed in renamings) // 24
    return np.ascontiguousarray((_RUN_OUTS + shared) / (2 * _RUN_OUTS))


def _count_symmetries(boards: Ints) -> Ints:
    """How many of the 24 renamings of the suits leave each board as it is."""
    suits = np.array([boards >> 16 * suit & ALL_RANKS for suit in range(4)])
    counts: Ints = np.sum(
        [(suits[list(order)] == suits).all(axis=0) for order in permutations(range(4))], axis=0
    )
    return counts


@kernel
def _place_holdings(boards: Ints) -> Bytes:
    """[board, holding]: how many different strengths on that board are below the holding's."""
    places = np.full((len(boards), _ROW), _BLOCKED, np.uint8)
    slot_of = np.empty(HOLDING_COUNT, np.int64)
    used = np.empty(_SLOTS, np.int64)
    for row, board in enumerate(boards):
        strengths, below, count = np.zeros(_SLOTS, np.int64), np.zeros(_SLOTS, np.int64), 0
        for holding in range(HOLDING_COUNT):
            if not HOLDING_MASKS[holding] & board:
                strength = evaluate(HOLDING_MASKS[holding] | board)
                slot = strength % _SLOTS
                while strengths[slot] and strengths[slot] != strength:
                    slot = (slot + 1) % _SLOTS
                if not strengths[slot]:
                    strengths[slot], used[count] = strength, slot
                    count += 1
                slot_of[holding] = slot
        for slot in used[:count]:
            weaker = 0
            for other in range(count):
                weaker += strengths[used[other]] < strengths[slot]
            below[slot] = weaker
        for holding in range(HOLDING_COUNT):
            if not HOLDING_MASKS[holding] & board:
                places[row, holding] = below[slot_of[holding]]
    return places


@kernel
def _add_wins(places: Bytes, weight: int, wins: Int32s) -> None:
    for holding in range(HOLDING_COUNT):
        beaten = np.zeros(_ROW, np.uint8)
        for row in range(len(places)):
            place = places[row, holding]
            if place != _BLOCKED:
                for other in range(_ROW):
                    beaten[other] += places[row, other] < place
        for other in range(HOLDING_COUNT):
            wins[holding, other] += weight * beaten[other]
