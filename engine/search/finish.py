"""From a solved mix to the one that is played, for every holding at once."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.blueprint.guards import RAREST_PLAYED, finish_mix
from engine.cards.equity_table import EquityTable, equity_against_random, load_equity_table
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from engine.game.mix import RangeMix
from engine.game.rules import CALL, Betting
from engine.kernel import kernel


def finish_range_mix(mix: RangeMix, betting: Betting, board_mask: int) -> RangeMix:
    """The same guards as the blueprint's mixes pass through. A holding that the board blocks gets zeros."""
    probabilities = mix.probabilities.copy()
    _pool_rare_sizes(probabilities[mix.actions.index(CALL) + 1 :])
    _finish_all(load_equity_table(), betting, board_mask, np.array(mix.actions), probabilities)
    return RangeMix(mix.actions, probabilities)


def _pool_rare_sizes(raises: Floats) -> None:
    """A bluff spread thinly over five sizes would be dropped whole, so it moves to its likeliest size."""
    if len(raises):
        likeliest, rare = raises.argmax(axis=0), raises * (raises < RAREST_PLAYED)
        raises -= rare
        raises[likeliest, np.arange(HOLDING_COUNT)] += rare.sum(axis=0)


@kernel
def _finish_all(table: EquityTable, betting: Betting, board_mask: int, actions: Ints, mixes: Floats) -> None:
    mix = np.empty(len(actions))
    for holding in range(HOLDING_COUNT):
        is_live = not HOLDING_MASKS[holding] & board_mask
        for index in range(len(actions)):
            mix[index] = mixes[index, holding] * is_live
        if is_live:
            equity = equity_against_random(table, holding, board_mask)
            finish_mix(betting, holding, board_mask, equity, actions, mix)
        for index in range(len(actions)):
            mixes[index, holding] = mix[index]
