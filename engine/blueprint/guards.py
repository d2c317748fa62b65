"""What turns a raw mix into one fit to play: no howlers, and no rare actions.

A mix here is two arrays of one length: distinct legal actions in ascending order, and their probabilities.
"""

import numpy as np

from engine.arrays import Doubles, Floats, Ints
from engine.cards.equity import holds_nuts
from engine.cards.equity_table import EquityTable, equity_against_random
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from engine.game.rules import FOLD, RIVER, Betting, pot_after_call, to_call
from engine.kernel import kernel

RAREST_PLAYED = 0.05  # probability; anything rarer is mostly sampling noise
SLIVER_ODDS = 10  # to one, or better
# Equities against a random hand. The nuts have at least a half, and exactly that when the board plays.
_MAY_BE_NUTS, _BEATS_SOMETHING = 0.49, 0.51


@kernel(_nrt=False)
def finish_mix(
    betting: Betting, holding: int, board_mask: int, equity: float, actions: Ints, mix: Doubles
) -> None:
    """In place. `equity` is against a random hand."""
    if actions[0] == FOLD:
        nuts = (
            equity > _MAY_BE_NUTS
            and (mix[0] > 0 or betting.street == RIVER)
            and holds_nuts(holding, board_mask)
        )
        if nuts or (equity > 0 and is_sliver(betting)):
            mix[0], mix[1] = 0.0, mix[1] + mix[0]
        if nuts and betting.street == RIVER and equity > _BEATS_SOMETHING and len(actions) > 2:
            _raise_instead_of_calling(mix)
    drop_rare_actions(mix)


@kernel
def guard_range(table: EquityTable, betting: Betting, board_mask: int, actions: Ints, mixes: Floats) -> None:
    """In place, for [action, holding]. A holding that the board blocks gets zeros."""
    mix = np.empty(len(actions))
    for holding in range(HOLDING_COUNT):
        is_live = not HOLDING_MASKS[holding] & board_mask
        for index in range(len(actions)):
            mix[index] = mixes[index, holding] * is_live
        if is_live:
            finish_mix(
                betting, holding, board_mask, equity_against_random(table, holding, board_mask), actions, mix
            )
        for index in range(len(actions)):
            mixes[index, holding] = mix[index]


@kernel(_nrt=False)
def is_sliver(betting: Betting) -> bool:
    return to_call(betting) * (SLIVER_ODDS + 1) <= pot_after_call(betting)


@kernel(_nrt=False)
def _raise_instead_of_calling(mix: Doubles) -> None:
    """By the sizes that the mix already likes, or all-in if it hardly raises at all."""
    raising = 1.0 - mix[1]
    if raising < RAREST_PLAYED:
        mix[-1] += mix[1]
    mix[1] = 0.0


@kernel(_nrt=False)
def drop_rare_actions(mix: Doubles) -> None:
    """Renormalises too. The likeliest action always stays."""
    total = likeliest = 0.0
    for probability in mix:
        total += probability
        likeliest = max(likeliest, probability)
    kept = 0.0
    for index in range(len(mix)):
        if mix[index] < min(RAREST_PLAYED * total, likeliest):
            mix[index] = 0.0
        kept += mix[index]
    for index in range(len(mix)):
        mix[index] /= kept
