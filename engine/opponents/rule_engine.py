"""The one engine behind every style. Its arguments are the fair view, so no style can see another card."""

import numpy as np

from engine.arrays import Ints
from engine.cards.equity_table import EquityTable
from engine.game.dice import pick, roll
from engine.game.rules import CALL, FOLD, PREFLOP, Betting, apply, can_raise, pot, start_hand, to_call
from engine.kernel import kernel
from engine.opponents import reasons
from engine.opponents.postflop_rules import size_up, weigh_betting, weigh_facing
from engine.opponents.preflop_rules import weigh_raised, weigh_unraised
from engine.opponents.tendencies import Tendencies
from engine.opponents.verdicts import Verdicts, fire, sized

_LOW_GEAR, _HIGH_GEAR = 0.45, 1.9  # scale raising and bluffing
_BLIND_FOLDS = 0.3  # chance, for a player whose `calls` is 1


@kernel
def weigh_rules(
    style: Tendencies,
    table: EquityTable,
    holding: int,
    board_mask: int,
    betting: Betting,
    actions: Ints,
    hand_number: int,
) -> Verdicts:
    """Each rule's action and its chance of being the one that fires. `actions` are the hand's so far."""
    verdicts = Verdicts(np.zeros(reasons.RULE_COUNT, np.int64), np.zeros(reasons.RULE_COUNT, np.float64))
    gear = 1.0
    if style.gear_hands > 0:
        gear = _HIGH_GEAR if int(hand_number / style.gear_hands) % 2 else _LOW_GEAR

    if style.looks == 0:
        _weigh_unseen(verdicts, style, betting)
    elif betting.street == PREFLOP and betting.raises == 0:
        weigh_unraised(verdicts, style, holding, betting, gear)
    elif betting.street == PREFLOP:
        weigh_raised(verdicts, style, holding, betting, gear)
    else:
        hand = size_up(style, table, holding, board_mask, betting, _flop_pot(betting, actions))
        if to_call(betting) == 0:
            weigh_betting(verdicts, style, hand, betting, gear)
        else:
            weigh_facing(verdicts, style, hand, betting, gear)
    return verdicts


@kernel
def style_action(
    style: Tendencies,
    table: EquityTable,
    holding: int,
    board_mask: int,
    betting: Betting,
    actions: Ints,
    hand_number: int,
    seed: int,
) -> tuple[int, int]:
    """The action, and the rule that fired. `seed` is the player's dice for the whole hand."""
    verdicts = weigh_rules(style, table, holding, board_mask, betting, actions, hand_number)
    rule = pick(verdicts.chances, roll(seed, len(actions)))
    return verdicts.actions[rule], rule


@kernel
def _flop_pot(betting: Betting, actions: Ints) -> int:
    moment = start_hand((betting.stacks[0] + betting.spent[0], betting.stacks[1] + betting.spent[1]))
    for action in actions:
        if moment.street == PREFLOP:
            moment = apply(moment, action)
    return pot(moment)


@kernel
def _weigh_unseen(verdicts: Verdicts, style: Tendencies, betting: Betting) -> None:
    left = 1.0
    if can_raise(betting):
        chance = style.bluff_raises if betting.raises else style.bluffs
        left = fire(verdicts, left, reasons.BLIND_RAISE, sized(betting, style.bluff_size), chance)
    if to_call(betting) > 0:
        left = fire(verdicts, left, reasons.BLIND_FOLD, FOLD, _BLIND_FOLDS / style.calls)
    fire(verdicts, left, reasons.BLIND_CALL, CALL, 1.0)
