"""Bending a mix by a read. The leans that bear on a spot add up to two pushes, on calls and on bluffs."""

from engine.arrays import Doubles, Ints
from engine.bot.reads.rates import (
    BARRELS,
    C_BETS,
    FOLDS_TO,
    NO_SPOT,
    general_rate,
    size_rate,
    spot_faced,
    spot_to_bet,
)
from engine.bot.reads.responses import Response
from engine.bot.reads.state import LEANS, WEIGHT
from engine.bot.shifts import call_index, fold_index, shift, shift_bets, sized_index, usual_index
from engine.bot.strength import Strength, price_of, ramp
from engine.game.rules import BUTTON, RIVER, TURN, Betting
from engine.kernel import kernel

_STRENGTH_BAND, _WORTH_BAND = 0.05, 0.15  # on each side of a threshold, within which a hand moves in part


@kernel(_nrt=False)
def call_push(response: Response, state: Doubles, betting: Betting) -> float:
    """Above 0, call this bet with more hands; below 0, with fewer."""
    if betting.raises == 0:
        return 0.0
    push = response.calls_general * state[LEANS + general_rate(betting)]
    spot = spot_faced(betting)
    if spot != NO_SPOT:
        push += response.calls_spot * state[LEANS + spot]
    if spot == BARRELS:
        push += response.calls_tell * min(state[LEANS + C_BETS], 0.0)
    if betting.street == RIVER:
        push += response.calls_tell * state[LEANS + size_rate(betting)]
    return _weighted(push, state)


@kernel(_nrt=False)
def bluff_push(response: Response, state: Doubles, betting: Betting) -> float:
    """Above 0, bluff more; below 0, bluff less and bet weaker hands for value."""
    push = response.bluffs_general * state[LEANS + general_rate(betting) + FOLDS_TO]
    spot = spot_to_bet(betting)
    if spot != NO_SPOT:
        push += response.bluffs_spot * state[LEANS + spot + FOLDS_TO]
    if _gave_up_the_turn(betting):
        push -= response.bluffs_spot * min(state[LEANS + BARRELS], 0.0)
    return _weighted(push, state)


@kernel(_nrt=False)
def _gave_up_the_turn(betting: Betting) -> bool:
    """The opponent bet the flop, and has now checked."""
    checked_to = betting.actor == BUTTON and betting.raises == 0
    return betting.street == TURN and checked_to and betting.previous_aggressor == 1 - BUTTON


@kernel(_nrt=False)
def _weighted(push: float, state: Doubles) -> float:
    return float(min(max(push, -1.0), 1.0) * state[WEIGHT])


@kernel(_nrt=False)
def bend_calls(
    response: Response, push: float, betting: Betting, hand: Strength, actions: Ints, mix: Doubles
) -> None:
    if push == 0 or hand.nuts:
        return
    worth, call = max(hand.made, hand.draw) / price_of(betting), call_index(actions)
    needed = response.calling_worth - push * (response.calls_down if push > 0 else response.folds_up)
    calls = ramp(worth, needed * (1 - _WORTH_BAND), needed * (1 + _WORTH_BAND))
    if push > 0:
        shift(mix, 0, call, push * calls)
    else:
        shift(mix, call, fold_index(betting, actions), -push * (1 - calls))


@kernel(_nrt=False)
def bend_bluffs(
    response: Response, push: float, betting: Betting, hand: Strength, actions: Ints, mix: Doubles
) -> None:
    if push == 0 or hand.nuts:
        return
    call, facing = call_index(actions), betting.raises > 0
    if push > 0:
        bluff = usual_index(betting, actions, mix, response.bluff_size)
        share = push * (1 - _above(hand.made, response.bluff_below))
        if call > 0:
            shift(mix, 0, bluff, share * (response.bluff_raises if facing else 1.0))
        if not facing:
            shift(mix, call, bluff, share)
        return

    priced_in = max(hand.made, hand.draw) >= response.calling_worth * price_of(betting)
    bluffing = 1 - _above(hand.made, response.give_up_below)
    shift_bets(actions, mix, call if priced_in else fold_index(betting, actions), -push * bluffing)
    value_bet = sized_index(betting, actions, response.value_size)
    value = _above(hand.made, response.raise_above if facing else response.value_above)
    for index in range(call, value_bet):
        shift(mix, index, value_bet, -push * value)


@kernel(_nrt=False)
def _above(strength: float, threshold: float) -> float:
    return ramp(strength, threshold - _STRENGTH_BAND, threshold + _STRENGTH_BAND)
