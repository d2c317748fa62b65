"""Hold'em deals for the trainer.

Each seat draws its holdings from its own half of the cards that the board leaves. No two can then clash, and
over many deals card removal comes out exact.
"""

from math import comb

import numpy as np

from engine.arrays import Bytes, Floats, Int32s, Ints
from engine.blueprint.graph import Deals, empty_deals
from engine.blueprint.groups import Grouping, group_of_level
from engine.cards.deck import DECK_SIZE, mask_of
from engine.cards.equity_table import TOP_LEVEL, locate_board
from engine.cards.evaluator import evaluate
from engine.cards.holdings import HOLDING_MASKS, holding_index
from engine.cards.texture import board_texture
from engine.game.dice import derive_seed, roll
from engine.game.rules import BOARD_SIZES, PREFLOP, RIVER
from engine.kernel import kernel
from engine.lanes import BLOCK

_HALF = 23  # cards
_BOARD_START = 2 * _HALF
_POOL = comb(_HALF, 2)

# [equity level]. Large pots are played by strong holdings, so these are drawn more often and count for less.
_EQUITIES = np.arange(TOP_LEVEL + 1) / TOP_LEVEL
_PREFLOP_APPEAL = 1 + np.clip((_EQUITIES - 0.5) / 0.15, 0, 1)
_RIVER_APPEAL = 1 + 5 * _EQUITIES**6


def deal_holdem(grouping: Grouping, roots: Int32s, seed: int, holdings: int = BLOCK) -> Deals:
    """`holdings` to a seat is 1 or a whole block."""
    deals = empty_deals(roots, RIVER + 1, holdings)
    _deal_cards(grouping, seed, deals)
    return deals


@kernel
def _deal_cards(grouping: Grouping, seed: int, deals: Deals) -> None:
    table, deck, lanes = grouping.equities, np.empty(DECK_SIZE, np.int64), deals.groups.shape[-1]
    holdings, strengths = np.empty((2, lanes), np.int64), np.empty((2, lanes), np.int64)
    for deal in range(len(deals.roots)):
        dice, board = derive_seed(seed, deal), deck[_BOARD_START:]
        for card in range(DECK_SIZE):
            place = int(roll(dice, card) * (card + 1))
            deck[card], deck[place] = deck[place], card
        for street in range(RIVER, PREFLOP - 1, -1):
            mask = mask_of(board[: BOARD_SIZES[street]])
            row, renaming = locate_board(table.boards, mask)
            levels, renamed = table.levels[row], table.renamed[renaming]
            deals.textures[deal, street] = board_texture(board, BOARD_SIZES[street])
            for seat in range(2):
                if street == RIVER:
                    half, uniform = deck[seat * _HALF :], roll(dice, DECK_SIZE + seat)
                    shares = deals.shares[deal, seat]
                    if lanes == 1:
                        holdings[seat, 0], shares[0] = holding_index(half[0], half[1]), 1
                    else:
                        _draw(half, table.levels[0], levels, renamed, uniform, holdings[seat], shares)
                    for lane, holding in enumerate(holdings[seat]):
                        strengths[seat, lane] = evaluate(HOLDING_MASKS[holding] | mask)
                for lane, holding in enumerate(holdings[seat]):
                    level = levels[renamed[holding]]
                    deals.groups[deal, seat, street, lane] = group_of_level(
                        grouping, street, holding, mask, level
                    )
        for seat in range(2):
            for other in range(lanes):
                against = strengths[1 - seat, other]
                for lane in range(lanes):
                    own = strengths[seat, lane]
                    deals.leads[deal, seat, other, lane] = (own > against) - (own < against)


@kernel
def _draw(
    half: Ints, preflop: Bytes, river: Bytes, renamed: Int32s, uniform: float, drawn: Ints, shares: Floats
) -> None:
    """A systematic sample in order of river equity, so that it always spans weak and strong."""
    pool, levels, appeals = np.empty(_POOL, np.int64), np.empty(_POOL, np.int64), np.empty(_POOL)
    starts, count = np.zeros(TOP_LEVEL + 2), 0
    for high in range(_HALF):
        for low in range(high):
            pool[count] = holding = holding_index(half[low], half[high])
            levels[count] = level = river[renamed[holding]]
            appeals[count] = _PREFLOP_APPEAL[preflop[holding]] * _RIVER_APPEAL[level]
            starts[level + 1] += appeals[count]
            count += 1
    for level in range(TOP_LEVEL + 1):
        starts[level + 1] += starts[level]
    gap = starts[-1] / BLOCK
    for lane in range(BLOCK):  # in case rounding leaves a lane between two holdings
        drawn[lane], shares[lane] = pool[0], 0
    for place, level in enumerate(levels):
        first = int(starts[level] / gap + uniform)
        starts[level] += appeals[place]
        for lane in range(first, min(int(starts[level] / gap + uniform), BLOCK)):
            drawn[lane], shares[lane] = pool[place], gap / appeals[place] / _POOL
