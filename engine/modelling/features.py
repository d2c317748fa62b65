"""What a player's straying may depend on: the strength and shape of the holding, the bet and the pot."""

import math

import numpy as np

from engine.arrays import Floats, Ints
from engine.cards.draws import flush_draw, straight_draw
from engine.cards.equity_table import EquityTable, locate_board
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, HOLDINGS
from engine.game.rules import BUTTON, PREFLOP, RIVER, Betting, stake, to_call
from engine.kernel import kernel
from engine.modelling.choices import bet_faced

# Strength runs from -1 to 1: by rank among all holdings before the flop, and by equity after it. Around each
# of these strengths the response to it may bend.
KNOTS = (-1.0, -0.5, 0.0, 0.4, 0.75, 1.0)
FEATURES = (
    *("always", "strength", "flush", "straight", "pocket pair", "bet faced", "pot", "position"),
    *(f"near {knot}" for knot in KNOTS),
)
FEATURE_COUNT = len(FEATURES)
STRENGTH, BET_FACED, FIRST_KNOT = 1, 5, FEATURE_COUNT - len(KNOTS)

_USUAL_BET = 0.66  # of the pot
_USUAL_STAKES = (1.5, 3.0, 4.5, 6.5)  # big blinds, by street
_LEVEL_COUNT = 256


@kernel
def holding_features(table: EquityTable, betting: Betting, board_mask: int, holdings: Ints) -> Floats:
    """[holding, feature]."""
    features = np.zeros((len(holdings), FEATURE_COUNT), np.float32)
    row, renaming = locate_board(table.boards, board_mask)
    strengths = _strengths(table, row, betting.street == PREFLOP)
    faced = math.log(min(max(bet_faced(betting), 0.1), 20) / _USUAL_BET) if to_call(betting) else 0.0
    growth = math.log(max(stake(betting) / betting.big_blind, 1.0) / _USUAL_STAKES[betting.street])
    for place, holding in enumerate(holdings):
        own, low, high = features[place], HOLDINGS[holding, 0], HOLDINGS[holding, 1]
        strength = strengths[table.levels[row, table.renamed[renaming, holding]]]
        own[0], own[STRENGTH] = 1.0, strength
        if betting.street == PREFLOP:
            own[2], own[3] = low & 3 == high & 3, 0 < (high >> 2) - (low >> 2) <= 2
        elif betting.street < RIVER:
            own[2] = flush_draw(HOLDING_MASKS[holding], board_mask) > 0
            own[3] = straight_draw(HOLDING_MASKS[holding], board_mask) / 2
        own[4], own[5], own[6] = low >> 2 == high >> 2, faced, growth
        own[7] = (betting.actor == BUTTON) - 0.5 if betting.street > PREFLOP else 0.0
        for knot in range(len(KNOTS) - 1):
            along = (strength - KNOTS[knot]) / (KNOTS[knot + 1] - KNOTS[knot])
            if 0 <= along <= 1:
                own[FIRST_KNOT + knot], own[FIRST_KNOT + knot + 1] = 1 - along, along
    return features


@kernel
def _strengths(table: EquityTable, row: int, by_rank: bool) -> Floats:
    """[equity level]."""
    shares = np.empty(_LEVEL_COUNT, np.float32)
    counts, below = np.zeros(_LEVEL_COUNT), 0.0
    for holding in range(HOLDING_COUNT if by_rank else 0):
        counts[table.levels[row, holding]] += 1
    for level in range(_LEVEL_COUNT):
        share = (below + counts[level] / 2) / HOLDING_COUNT if by_rank else level / (_LEVEL_COUNT - 1)
        shares[level], below = 2 * share - 1, below + counts[level]
    return shares
