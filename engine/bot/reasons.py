"""Why an adjusted mix differs from the plain one. These words give the hand away."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine.arrays import Doubles, Ints
from engine.bot.adjust import adjust_holding
from engine.bot.dials import CENTRED, Dials
from engine.bot.reads.bend import bend_bluffs, bend_calls, bluff_push, call_push
from engine.bot.reads.rates import RATE_COUNT
from engine.bot.reads.read import Read
from engine.bot.reads.report import explain_lean
from engine.bot.reads.responses import RESPONSES
from engine.bot.reads.state import HANDS, LEANS, NO_READ
from engine.bot.strength import judge
from engine.cards.equity_table import load_equity_table
from engine.game.view import View

_DIAL_EFFECTS = {  # below 0, and above
    "aggression": ("bets and raises this hand less often", "bets and raises this hand more often"),
    "looseness": ("folds this hand more often", "calls with this hand more often"),
}


def dial_reasons(view: View, actions: Ints, plain: Doubles, dials: Dials) -> Iterator[str]:
    turned, before = CENTRED, plain
    for name, setting in dials._asdict().items():
        turned = turned._replace(**{name: setting})
        after = adjust_holding(view, actions, plain, turned, NO_READ)
        if not np.array_equal(before, after):
            yield f"With {name} at {setting:+g}, Bluffr {_DIAL_EFFECTS[name][setting > 0]}."
        before = after


def read_reasons(view: View, actions: Ints, dialled: Doubles, read: Read) -> Iterator[str]:
    """The leans behind each push that moved this holding."""
    betting, mix = view.betting, dialled.copy()
    response = RESPONSES[betting.street]
    hand = judge(load_equity_table(), betting, view.holding, view.public.board_mask)
    for push_of, bend in ((partial(call_push, response), bend_calls), (bluff_push, bend_bluffs)):
        push, before = push_of(read.state, betting), mix.copy()
        bend(response, push, read.weight, betting, hand, actions, mix)
        if not np.array_equal(before, mix):
            for rate in range(RATE_COUNT):
                if push * push_of(_with_one_lean(read.state, rate), betting) > 0:
                    yield explain_lean(read, rate)


def _with_one_lean(state: Doubles, rate: int) -> Doubles:
    alone = state.copy()
    alone[LEANS:HANDS] = 0
    alone[LEANS + rate] = state[LEANS + rate]
    return alone
