"""Leaning a mix by the dials and a read. The table, the API and the arena all come through here."""

from typing import NamedTuple, cast

import numpy as np

from engine.arrays import Bytes, Doubles, Floats, Ints
from engine.bot.dials import Dials, turn_dials
from engine.bot.reads.bend import bend_bluffs, bend_calls, bluff_push, call_push
from engine.bot.reads.responses import RESPONSES
from engine.bot.reads.solved_responses import (
    PreflopLeans,
    is_solved,
    load_responses,
    preflop_leans,
    readiness,
    respond,
)
from engine.bot.reads.state import WEIGHT
from engine.bot.strength import judge
from engine.cards.equity_table import EquityTable, load_equity_table
from engine.cards.holdings import HOLDING_MASKS
from engine.game.mix import RangeMix
from engine.game.rules import Betting
from engine.game.view import Public
from engine.kernel import kernel


class Leans(NamedTuple):
    """At one decision. The two dials and a read's two pushes run from -1 to 1."""

    aggression: float = 0.0
    looseness: float = 0.0
    calls: float = 0.0
    bluffs: float = 0.0
    weight: float = 0.0  # how far the read is trusted
    response: float = 0.0  # the share of the way to the solver's response, before the flop
    preflop: PreflopLeans = (0.0, 0.0, 0.0, 0.0, 0.0)  # to which that responds


@kernel(_nrt=False)
def leans_at(betting: Betting, dials: Dials, read: Doubles, responds: bool = True) -> Leans:
    """As far as the solver's response plays, it takes the place of the pushes."""
    if len(read) == 0:
        return Leans(dials.aggression, dials.looseness, 0.0, 0.0, 0.0, 0.0, (0.0, 0.0, 0.0, 0.0, 0.0))
    calls, bluffs = call_push(RESPONSES[betting.street], read, betting), bluff_push(read, betting)
    solved, weight = readiness(read) if responds and is_solved(betting) else 0.0, read[WEIGHT]
    calls, bluffs = calls * (1 - solved), bluffs * (1 - solved)
    return Leans(
        dials.aggression, dials.looseness, calls, bluffs, weight, weight * solved, preflop_leans(read)
    )


@kernel(_nrt=False)
def lean_holding(
    table: EquityTable,
    responses: Bytes,
    leans: Leans,
    betting: Betting,
    holding: int,
    board_mask: int,
    actions: Ints,
    mix: Doubles,
) -> None:
    """In place, in the order of `steps.LEAN_STEPS`."""
    respond(responses, leans.preflop, leans.response, betting, holding, actions, mix)
    if leans.aggression or leans.looseness or leans.calls or leans.bluffs:
        hand, response = judge(table, betting, holding, board_mask), RESPONSES[betting.street]
        turn_dials(Dials(leans.aggression, leans.looseness), betting, hand, actions, mix)
        bend_calls(response, leans.calls, leans.weight, betting, hand, actions, mix)
        bend_bluffs(response, leans.bluffs, leans.weight, betting, hand, actions, mix)


def lean_range(leans: Leans, public: Public, mix: RangeMix, holdings: Ints) -> Floats:
    """The mix has a column for each of `holdings`."""
    if not any((*leans[:4], leans.response)):
        return mix.probabilities
    rows, actions = np.array(mix.probabilities.T, np.float64, order="C"), np.array(mix.actions, np.int64)
    _lean_all(
        load_equity_table(),
        load_responses(),
        leans,
        public.betting,
        public.board_mask,
        actions,
        holdings,
        rows,
    )
    return cast(Floats, rows.T)  # kept in double precision, so that the next lean meets the same thresholds


@kernel
def _lean_all(
    table: EquityTable,
    responses: Bytes,
    leans: Leans,
    betting: Betting,
    board_mask: int,
    actions: Ints,
    holdings: Ints,
    rows: Doubles,
) -> None:
    for row, holding in enumerate(holdings):
        if not HOLDING_MASKS[holding] & board_mask:
            lean_holding(table, responses, leans, betting, holding, board_mask, actions, rows[row])
