"""A quick measure of a holding, good enough to say which hands a dial or a read should move."""

import math
from typing import NamedTuple

from engine.cards.draws import flush_draw, straight_draw
from engine.cards.equity import holds_nuts
from engine.cards.equity_table import EquityTable, equity_against_random
from engine.cards.holdings import HOLDING_MASKS
from engine.game.rules import PREFLOP, RIVER, Betting, pot_after_call, stake, to_call
from engine.kernel import kernel

# The opponent is taken to hold the best of several random hands. These are the hands added each time the
# stake grows by a factor of e: before this decision, and by the bet now faced.
_RIVALS_PER_POT, _RIVALS_PER_BET = 0.5, 1.0
_FLUSH_DRAW_EQUITY, _STRAIGHT_RANK_EQUITY = 0.3, 0.14  # with implied odds; a gutshot has one rank
_MAY_BE_NUTS = 0.49  # equity against a random hand; the nuts have a half when the board plays


class Strength(NamedTuple):
    made: float  # rough equity against the hands that would have come this far
    draw: float  # rough equity of a flush or straight draw alone
    nuts: bool  # when facing a bet


@kernel(_nrt=False)
def judge(table: EquityTable, betting: Betting, holding: int, board_mask: int) -> Strength:
    equity = equity_against_random(table, holding, board_mask)
    before = max(stake(betting), betting.big_blind)
    growth = max(pot_after_call(betting) / (2 * before), 1.0)
    rivals = 1 + _RIVALS_PER_POT * math.log(before / betting.big_blind) + _RIVALS_PER_BET * math.log(growth)
    draw = 0.0
    if PREFLOP < betting.street < RIVER:
        draw = _FLUSH_DRAW_EQUITY * min(flush_draw(HOLDING_MASKS[holding], board_mask), 1)
        draw += _STRAIGHT_RANK_EQUITY * straight_draw(HOLDING_MASKS[holding], board_mask) * (1 - draw)
    nuts = to_call(betting) > 0 and equity > _MAY_BE_NUTS and holds_nuts(holding, board_mask)
    return Strength(math.pow(equity, rivals), draw, nuts)


@kernel(_nrt=False)
def price_of(betting: Betting) -> float:
    """The equity that a call needs."""
    return to_call(betting) / pot_after_call(betting)


@kernel(_nrt=False)
def ramp(value: float, start: float, full: float) -> float:
    """0 at `start` and 1 at `full`, straight between and level beyond. It may run either way."""
    return min(max((value - start) / (full - start), 0.0), 1.0)
