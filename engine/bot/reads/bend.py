"""Bending a mix by a read.

The leans that bear on a spot add up to two pushes, one on calls and one on bluffs. A harder push reaches more
holdings, and the exploit weight scales the probability that each of them moves.
"""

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
from engine.bot.reads.state import LEANS, firmness
from engine.bot.shifts import call_index, fold_index, shift, shift_bets, sized_index
from engine.bot.strength import Strength, price_of, ramp
from engine.game.rules import BUTTON, RIVER, TURN, Betting
from engine.kernel import kernel

_SLACK = 0.12  # strength; how far short of its full reach the faintest push stops
_STRENGTH_BAND, _WORTH_BAND = 0.04, 0.15  # on each side of a threshold, within which a holding moves in part
_BIGGEST_VALUE = 0.25  # strength above the threshold for value at which the bet reaches its largest size


@kernel(_nrt=False)
def call_push(response: Response, state: Doubles, betting: Betting) -> float:
    """From -1 to 1. Above 0, call this bet with more hands; below 0, with fewer."""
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
    return min(max(float(push), -1.0), 1.0)


@kernel(_nrt=False)
def bluff_push(state: Doubles, betting: Betting) -> float:
    """From -1 to 1. Above 0, bluff more; below 0, bluff less and bet weaker hands for value."""
    push = state[LEANS + general_rate(betting) + FOLDS_TO]
    spot = spot_to_bet(betting)
    if spot != NO_SPOT:
        push += state[LEANS + spot + FOLDS_TO]
    if _gave_up_the_turn(betting):
        push -= min(state[LEANS + BARRELS], 0.0)
    return min(max(float(push), -1.0), 1.0)


@kernel(_nrt=False)
def _gave_up_the_turn(betting: Betting) -> bool:
    """The opponent bet the flop, and has now checked."""
    checked_to = betting.actor == BUTTON and betting.raises == 0
    return betting.street == TURN and checked_to and betting.previous_aggressor == 1 - BUTTON


@kernel(_nrt=False)
def bend_calls(
    response: Response,
    push: float,
    weight: float,
    betting: Betting,
    hand: Strength,
    actions: Ints,
    mix: Doubles,
) -> None:
    if push == 0 or hand.nuts:
        return
    worth, call = max(hand.made, hand.draw) / price_of(betting), call_index(actions)
    share = weight * firmness(push)
    if push > 0:
        needed = response.calls_above / (1 + push**response.calls_caution * response.calls_further)
        shift(mix, 0, call, share * _worth_more(worth, needed))
    else:
        needed = response.folds_below * (1 - push * response.folds_further)
        shift(mix, call, fold_index(betting, actions), share * (1 - _worth_more(worth, needed)))


@kernel(_nrt=False)
def bend_bluffs(
    response: Response,
    push: float,
    weight: float,
    betting: Betting,
    hand: Strength,
    actions: Ints,
    mix: Doubles,
) -> None:
    if push == 0 or hand.nuts:
        return
    call, facing = call_index(actions), betting.raises > 0
    share, slack = weight * firmness(push), _SLACK * (1 - abs(push))
    if push > 0:
        bluff = sized_index(betting, actions, response.bluff_size)
        share *= 1 - _stronger(hand.made, response.bluffs_below - slack)
        if facing:
            share *= push * response.bluff_raises if betting.raises == 1 else 0.0
        for index in range(call + 1):
            shift(mix, index, bluff, share)
        return

    priced_in = max(hand.made, hand.draw) >= response.folds_below * price_of(betting)
    bluffing = 1 - _stronger(hand.made, response.gives_up_below - slack)
    shift_bets(actions, mix, call if priced_in else fold_index(betting, actions), share * bluffing)
    threshold = (response.raises_above if facing else response.bets_above) + slack
    surplus = ramp(hand.made, threshold, threshold + _BIGGEST_VALUE)
    value_bet = sized_index(
        betting, actions, response.thin_size + surplus * (response.value_size - response.thin_size)
    )
    for index in range(call, value_bet):
        shift(mix, index, value_bet, share * _stronger(hand.made, threshold))


@kernel(_nrt=False)
def _stronger(strength: float, threshold: float) -> float:
    return ramp(strength, threshold - _STRENGTH_BAND, threshold + _STRENGTH_BAND)


@kernel(_nrt=False)
def _worth_more(worth: float, needed: float) -> float:
    return ramp(worth, needed * (1 - _WORTH_BAND), needed * (1 + _WORTH_BAND))
