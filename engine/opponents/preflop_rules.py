"""The rules before the flop."""

import math

from engine.cards.holdings import HOLDINGS
from engine.game.rules import (
    BUTTON,
    CALL,
    FOLD,
    Betting,
    all_in_to,
    can_raise,
    effective_stack,
    pot_after_call,
    to_call,
)
from engine.kernel import kernel
from engine.opponents import reasons
from engine.opponents.standing import PREFLOP_STANDING
from engine.opponents.tendencies import Tendencies
from engine.opponents.verdicts import Verdicts, fire, sized, within

_SHORT_STACK = 12  # big blinds
_SHOVES_PER_OPEN = 0.8  # a short stack shoves this part of the hands it would open
_PREMIUM = 0.04  # share
_ANY_TWO_PRICE = 0.24  # part of the final pot at which every hand calls
_DEFENCE_SIZES = (2.5, 9.0, 24.0, 100.0)  # big blinds; one for each share that a style names
_SMALLER_AFTER_THREE_BET = 0.6  # scales the size of a fourth bet
_FOUR_BETS_PER_THREE_BET = 0.8


@kernel
def _defended_share(style: Tendencies, big_blinds: float) -> float:
    """The share that plays on against a raise, by a power law between the sizes that the style names."""
    shares = (style.defends, style.calls_three_bets, style.calls_four_bets, style.stacks_off)
    low = 0
    while low < 2 and big_blinds > _DEFENCE_SIZES[low + 1]:
        low += 1
    along = math.log(big_blinds / _DEFENCE_SIZES[low]) / math.log(
        _DEFENCE_SIZES[low + 1] / _DEFENCE_SIZES[low]
    )
    return shares[low] * math.pow(shares[low + 1] / shares[low], along)


@kernel
def weigh_unraised(
    verdicts: Verdicts, style: Tendencies, holding: int, betting: Betting, gear: float
) -> None:
    """First in on the button, or in the big blind after a limp."""
    standing, left, on_button = PREFLOP_STANDING[holding], 1.0, betting.actor == BUTTON
    if can_raise(betting):
        raised = (style.opens if on_button else style.isolates) * math.sqrt(gear)
        if effective_stack(betting) <= _SHORT_STACK * betting.big_blind:
            shoves = within(standing, raised * _SHOVES_PER_OPEN, style.whim)
            left = fire(verdicts, left, reasons.SHORT_SHOVE, all_in_to(betting), shoves)
        else:
            left = fire(verdicts, left, reasons.TRAP, CALL, style.traps * (standing < _PREMIUM))
            rule = reasons.OPEN if on_button else reasons.ISOLATE
            action = sized(betting, style.open_size if on_button else style.reraise_size)
            left = fire(verdicts, left, rule, action, within(standing, raised, style.whim))
    if to_call(betting) == 0:
        fire(verdicts, left, reasons.FREE_FLOP, CALL, 1.0)
    else:
        left = fire(verdicts, left, reasons.LIMP, CALL, within(standing, style.plays, style.whim))
        fire(verdicts, left, reasons.OPEN_FOLD, FOLD, 1.0)


@kernel
def weigh_raised(verdicts: Verdicts, style: Tendencies, holding: int, betting: Betting, gear: float) -> None:
    standing, left, final_pot = PREFLOP_STANDING[holding], 1.0, pot_after_call(betting)
    defended = _defended_share(style, final_pot / (2 * betting.big_blind))
    plays_on = within(standing, defended, style.whim)
    if can_raise(betting):
        part, size = style.reraises * gear, style.reraise_size
        if betting.raises > 1:
            part, size = part * _FOUR_BETS_PER_THREE_BET, size * _SMALLER_AFTER_THREE_BET
        action = sized(betting, size)
        share = max(defended * part, style.stacks_off * min(gear, 1.0))
        left = fire(verdicts, left, reasons.TRAP, CALL, style.traps * (standing < _PREMIUM) * plays_on)
        left = fire(verdicts, left, reasons.RERAISE, action, within(standing, share, style.whim))
        if HOLDINGS[holding, 0] & 3 == HOLDINGS[holding, 1] & 3 and action < all_in_to(betting):
            chance = style.light_reraises * gear * plays_on / betting.raises
            left = fire(verdicts, left, reasons.LIGHT_RERAISE, action, chance)
    left = fire(verdicts, left, reasons.DEFEND, CALL, plays_on)
    left = fire(
        verdicts, left, reasons.PRICED_IN, CALL, 1.0 * (to_call(betting) <= _ANY_TWO_PRICE * final_pot)
    )
    fire(verdicts, left, reasons.PREFLOP_FOLD, FOLD, 1.0)
