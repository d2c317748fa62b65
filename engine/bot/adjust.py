"""Dials and reads, applied to a finished mix. The table, the API and the arena all come through here."""

import numpy as np

from engine.arrays import Doubles, Floats, Ints
from engine.bot.dials import Dials, turn_dials
from engine.bot.reads.bend import bend_bluffs, bend_calls, bluff_push, call_push
from engine.bot.reads.responses import RESPONSES
from engine.bot.reads.state import WEIGHT
from engine.bot.strength import judge
from engine.cards.equity_table import EquityTable, load_equity_table
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from engine.game.mix import RangeMix
from engine.game.rules import Betting
from engine.game.view import Public, View
from engine.kernel import kernel


@kernel(_nrt=False)
def adjust_mix(
    table: EquityTable,
    dials: Dials,
    state: Doubles,
    betting: Betting,
    holding: int,
    board_mask: int,
    actions: Ints,
    mix: Doubles,
) -> None:
    """In place. The read comes last, so that it can undo a lean that this opponent would punish."""
    response, calls, bluffs = RESPONSES[betting.street], 0.0, 0.0
    if len(state) > 0:
        calls, bluffs = call_push(response, state, betting), bluff_push(state, betting)
    if calls == 0 and bluffs == 0 and dials.aggression == 0 and dials.looseness == 0:
        return
    hand = judge(table, betting, holding, board_mask)
    turn_dials(dials, betting, hand, actions, mix)
    if len(state) > 0:
        bend_calls(response, calls, state[WEIGHT], betting, hand, actions, mix)
        bend_bluffs(response, bluffs, state[WEIGHT], betting, hand, actions, mix)


def adjust_holding(view: View, actions: Ints, plain: Doubles, dials: Dials, state: Doubles) -> Doubles:
    mix, board_mask = plain.copy(), view.public.board_mask
    adjust_mix(load_equity_table(), dials, state, view.betting, view.holding, board_mask, actions, mix)
    return mix


def adjust_range(plain: RangeMix, public: Public, dials: Dials, state: Doubles) -> RangeMix:
    mixes, actions = plain.probabilities.copy(), np.array(plain.actions, np.int64)
    _adjust_all(load_equity_table(), dials, state, public.betting, public.board_mask, actions, mixes)
    return RangeMix(plain.actions, mixes)


@kernel
def _adjust_all(
    table: EquityTable,
    dials: Dials,
    state: Doubles,
    betting: Betting,
    board_mask: int,
    actions: Ints,
    mixes: Floats,
) -> None:
    mix = np.empty(len(actions))
    for holding in range(HOLDING_COUNT):
        if not HOLDING_MASKS[holding] & board_mask:
            for index in range(len(actions)):
                mix[index] = mixes[index, holding]
            adjust_mix(table, dials, state, betting, holding, board_mask, actions, mix)
            for index in range(len(actions)):
                mixes[index, holding] = mix[index]
