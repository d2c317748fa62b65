"""The rules from the flop on."""

import math
from typing import NamedTuple

from engine.cards.draws import flush_draw, straight_draw
from engine.cards.equity import holds_nuts
from engine.cards.equity_table import EquityTable
from engine.cards.evaluator import STRAIGHT, category, evaluate
from engine.cards.holdings import HOLDING_MASKS
from engine.game.rules import (
    BIG_BLIND_SEAT,
    BUTTON,
    CALL,
    FLOP,
    FOLD,
    NOBODY,
    RIVER,
    Betting,
    all_in_to,
    can_raise,
    pot_after_call,
    stake,
    to_call,
)
from engine.kernel import kernel
from engine.opponents import reasons
from engine.opponents.standing import standing_on_board
from engine.opponents.tendencies import Tendencies
from engine.opponents.verdicts import Verdicts, fire, sized, within

_WIDE_POT = 5.0  # big blinds on the flop; a larger pot means that fewer starting hands are likely
_STARTING_SHARE_POWER = 0.7
_FLUSH_OUTS, _OUTS_PER_RANK, _STRONG_DRAW_OUTS, _UNSEEN_CARDS = 9, 4, 8, 46
_MONSTER = 0.09  # share
_WEAK = 0.62  # the standing past which a hand is only good for bluffing
_OVERBET_SIZE = 1.4
_BLUFF_OVERBETS = 0.5  # bluffs overbet this much less often than the best hands, which are fewer
_AIR_PER_DRAW_RAISE = 0.25
_POT_BET_DEFENCE = 0.5  # share
_ANY_TWO_PRICE = 0.06  # part of the final pot at which every hand calls


class Holding(NamedTuple):
    standing: float  # 0 for the nuts; above 1 for a hand worse than any that is still likely
    outs: int  # to a flush or a straight
    nuts: bool


@kernel
def size_up(
    style: Tendencies, table: EquityTable, holding: int, board_mask: int, betting: Betting, flop_pot: int
) -> Holding:
    """The more chips have gone in, the fewer hands are likely, and the worse the same cards stand."""
    starting_share = min(math.pow(_WIDE_POT * betting.big_blind / flop_pot, _STARTING_SHARE_POWER), 1.0)
    still_likely = math.pow(flop_pot / (2 * stake(betting)), style.respect)
    if betting.street > FLOP and betting.previous_aggressor == NOBODY:
        still_likely *= style.pounces
    hole_mask, outs = HOLDING_MASKS[holding], 0
    if betting.street < RIVER and category(evaluate(hole_mask | board_mask)) < STRAIGHT:
        outs = _FLUSH_OUTS * min(flush_draw(hole_mask, board_mask), 1)
        outs += _OUTS_PER_RANK * straight_draw(hole_mask, board_mask)
    standing = standing_on_board(table, holding, board_mask, starting_share) / still_likely
    return Holding(standing, outs, holds_nuts(holding, board_mask))


@kernel
def weigh_betting(
    verdicts: Verdicts, style: Tendencies, hand: Holding, betting: Betting, gear: float
) -> None:
    """With no bet to face."""
    left, monster = 1.0, within(hand.standing, _MONSTER, style.whim)
    if betting.actor == BIG_BLIND_SEAT and betting.previous_aggressor == BUTTON:
        left = fire(verdicts, left, reasons.RESPECT_THE_BETTOR, CALL, 1 - style.leads)
    if betting.actor == BIG_BLIND_SEAT or betting.street < RIVER:
        left = fire(verdicts, left, reasons.TRAP, CALL, style.traps * monster)

    overbets, overbet = style.overbets * (betting.street > FLOP), sized(betting, _OVERBET_SIZE)
    overbets *= overbet > pot_after_call(betting)
    value_size, bluff_size = style.value_size, style.bluff_size
    continuing = betting.street == FLOP and betting.previous_aggressor == betting.actor
    if continuing:
        # One size for every hand, unless the style's sizes give it away.
        value_size, bluff_size = style.continuation_size, style.continuation_size * bluff_size / value_size
    value_bet, bluff = sized(betting, value_size), sized(betting, bluff_size)

    left = fire(verdicts, left, reasons.VALUE_OVERBET, overbet, overbets * monster)
    stabs = style.stabs if betting.actor == BUTTON else 1.0
    value_share = style.value_bets * stabs * (style.thin_value if betting.street == RIVER else 1.0)
    left = fire(verdicts, left, reasons.VALUE_BET, value_bet, within(hand.standing, value_share, style.whim))
    left = fire(verdicts, left, reasons.SEMI_BLUFF, bluff, style.semi_bluffs * gear * _draw_strength(hand))
    if continuing:
        left = fire(verdicts, left, reasons.CONTINUATION_BET, bluff, style.continuation_bets * gear)
    weak = 1 - within(hand.standing, _WEAK, style.whim)
    bluffs = min((style.river_bluffs if betting.street == RIVER else style.bluffs) * gear * stabs, 1.0) * weak
    left = fire(verdicts, left, reasons.BLUFF_OVERBET, overbet, bluffs * overbets * _BLUFF_OVERBETS)
    left = fire(verdicts, left, reasons.BLUFF, bluff, bluffs * (1 - overbets * _BLUFF_OVERBETS))
    fire(verdicts, left, reasons.GIVE_UP if hand.standing > _WEAK else reasons.POT_CONTROL, CALL, 1.0)


@kernel
def weigh_facing(verdicts: Verdicts, style: Tendencies, hand: Holding, betting: Betting, gear: float) -> None:
    """Facing a bet or a raise."""
    left, price = 1.0, to_call(betting) / pot_after_call(betting)
    # The share that leaves a bluff of this size no profit: the pot before the bet, over the pot with it.
    defence = (1 - 2 * price) / (1 - price)
    stickiness = style.river_calls if betting.street == RIVER else style.calls
    calls = within(hand.standing, defence * stickiness, style.whim)
    if can_raise(betting):
        action = sized(betting, style.raise_size)
        traps = style.traps * within(hand.standing, _MONSTER, style.whim) * (betting.street < RIVER)
        left = fire(verdicts, left, reasons.TRAP, CALL, traps)
        value = within(hand.standing, style.value_raises * defence / _POT_BET_DEFENCE, style.whim)
        left = fire(verdicts, left, reasons.VALUE_RAISE, action, value)
        bluffs = style.bluff_raises * gear / betting.raises
        left = fire(verdicts, left, reasons.SEMI_BLUFF_RAISE, action, bluffs * _draw_strength(hand))
        if action < all_in_to(betting) and calls == 0 and hand.outs == 0 and not hand.nuts:
            left = fire(verdicts, left, reasons.BLUFF_RAISE, action, bluffs * _AIR_PER_DRAW_RAISE)
    left = fire(verdicts, left, reasons.CALL_DOWN, CALL, calls)
    left = fire(verdicts, left, reasons.UNBEATEN, CALL, 1.0 * hand.nuts)
    # Against an all-in there is nothing more to win, but a call sees every card.
    cards_counted = style.chases if can_raise(betting) else 1.0 * (RIVER - betting.street)
    hopes = hand.outs * cards_counted / _UNSEEN_CARDS
    left = fire(verdicts, left, reasons.CHASE, CALL, within(price, hopes, style.whim))
    left = fire(verdicts, left, reasons.PRICED_IN, CALL, 1.0 * (price <= _ANY_TWO_PRICE))
    fire(verdicts, left, reasons.LET_GO, FOLD, 1.0)


@kernel
def _draw_strength(hand: Holding) -> float:
    return min(hand.outs / _STRONG_DRAW_OUTS, 1.0)
