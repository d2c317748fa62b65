"""The two dials, which pick a style of play. Each runs from -1 to 1, and 0 changes nothing."""

from typing import NamedTuple

from engine.arrays import Doubles, Ints
from engine.bot.shifts import call_index, fold_index, shift, shift_bets, usual_index
from engine.bot.strength import Strength, price_of, ramp
from engine.errors import InputError
from engine.game.rules import FOLD, Betting, to_call
from engine.kernel import kernel

# The share of an action's probability that a dial at its end moves, for the hands that it moves most.
_MORE_BETS, _FEWER_BETS, _MORE_CALLS, _FEWER_CALLS = 0.9, 1.0, 1.0, 0.8
# The part of that which aggression moves for every other hand.
_BETS_WITH_ANYTHING, _CHECKS_WITH_ANYTHING = 0.2, 0.1
# Strengths at which a hand begins to count as a bet for value, and counts fully.
_VALUE = (0.35, 0.6)
# Strengths, as multiples of the price of a call, at which a hand begins to be moved, and is moved fully.
_WORTH_A_LOOSE_CALL, _WORTH_A_TIGHT_FOLD = (0.18, 0.5), (1.5, 0.9)
# Big blinds that a loose call is expected to lose, at which a hand begins to be moved, and is moved fully.
_AFFORDABLE_LOSS = (6.0, 3.0)
_STRONG_DRAW = 0.28  # equity
_NEW_BET = 0.7  # fraction of the pot, for a hand that would not have bet at all


class Dials(NamedTuple):
    aggression: float = 0.0
    looseness: float = 0.0


CENTRED = Dials()


def checked_dials(aggression: float, looseness: float) -> Dials:
    for name, value in zip(Dials._fields, (aggression, looseness), strict=True):
        if not -1 <= value <= 1:
            raise InputError(f"{name} must be from -1 to 1, not {value}")
    return Dials(float(aggression), float(looseness))


@kernel(_nrt=False)
def turn_dials(dials: Dials, betting: Betting, hand: Strength, actions: Ints, mix: Doubles) -> None:
    call, value = call_index(actions), ramp(hand.made, _VALUE[0], _VALUE[1])
    if dials.aggression > 0:
        fit = max(value, min(hand.draw / _STRONG_DRAW, 1.0), _BETS_WITH_ANYTHING)
        shift(mix, call, usual_index(betting, actions, mix, _NEW_BET), dials.aggression * _MORE_BETS * fit)
    elif not hand.nuts:
        shift_bets(
            actions, mix, call, -dials.aggression * _FEWER_BETS * max(1 - value, _CHECKS_WITH_ANYTHING)
        )

    if actions[0] == FOLD and not hand.nuts:
        worth = max(hand.made, hand.draw) / price_of(betting)
        if dials.looseness > 0:
            loss = (1 - worth) * to_call(betting) / betting.big_blind
            fit = ramp(worth, _WORTH_A_LOOSE_CALL[0], _WORTH_A_LOOSE_CALL[1])
            fit *= ramp(loss, _AFFORDABLE_LOSS[0], _AFFORDABLE_LOSS[1])
            shift(mix, 0, call, dials.looseness * _MORE_CALLS * fit)
        else:
            fit = ramp(worth, _WORTH_A_TIGHT_FOLD[0], _WORTH_A_TIGHT_FOLD[1])
            shift(mix, call, fold_index(betting, actions), -dials.looseness * _FEWER_CALLS * fit)
