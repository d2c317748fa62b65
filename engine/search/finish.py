"""From a solved mix to the one that is played, for every holding at once."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints
from engine.blueprint.guards import RAREST_PLAYED, finish_mix
from engine.cards.deck import mask_of
from engine.cards.equity_table import EquityTable, equity_against_random, load_equity_table
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from engine.game.mix import RangeMix
from engine.game.rules import CALL, Betting, pot_after_call, to_call
from engine.kernel import kernel
from engine.solver.equity import compatible_weight, net_wins, runouts_per_pair
from engine.solver.runouts import Cards

AIR = 0.5  # equity against a random hand, below which a holding is air
HOPELESS = 0.5  # of the equity that a call needs


def finish_range_mix(mix: RangeMix, betting: Betting, board: Cards, other: Floats) -> RangeMix:
    """`other` is the other player's range. A holding that the board blocks gets zeros."""
    probabilities = mix.probabilities.copy()
    _pool_rare_sizes(probabilities[mix.actions.index(CALL) + 1 :])
    hopeless = _hopeless_calls(betting, board, other)
    _finish_all(load_equity_table(), betting, mask_of(board), np.array(mix.actions), hopeless, probabilities)
    return RangeMix(mix.actions, probabilities)


def _pool_rare_sizes(raises: Floats) -> None:
    """A bluff spread thinly over five sizes would be dropped whole, so it moves to its likeliest size."""
    if len(raises):
        likeliest, rare = raises.argmax(axis=0), raises * (raises < RAREST_PLAYED)
        raises -= rare
        raises[likeliest, np.arange(HOLDING_COUNT)] += rare.sum(axis=0)


def _hopeless_calls(betting: Betting, board: Cards, other: Floats) -> NDArray[np.bool_]:
    """[holding]: whether a call of a raise is far short of the odds.

    Lines with raises count for too little in a solve's accuracy to have settled when it stops. No equilibrium
    makes such a call, so air that still does is only noise.
    """
    if betting.raises < 2:
        return np.zeros(HOLDING_COUNT, np.bool_)
    met = compatible_weight(other)
    won = (np.einsum("ij,j->i", showdown_edges(board), other) + met) / 2
    return np.asarray(won * pot_after_call(betting) < HOPELESS * to_call(betting) * met)


@lru_cache(maxsize=2)
def showdown_edges(board: Cards) -> Floats:
    """[holding, other holding]: the chance of winning less that of losing."""
    everyone = np.arange(HOLDING_COUNT)
    return net_wins(board, everyone, everyone) * np.float32(1 / runouts_per_pair(board))


@kernel
def _finish_all(
    table: EquityTable,
    betting: Betting,
    board_mask: int,
    actions: Ints,
    hopeless: NDArray[np.bool_],
    mixes: Floats,
) -> None:
    mix = np.empty(len(actions))
    for holding in range(HOLDING_COUNT):
        is_live = not HOLDING_MASKS[holding] & board_mask
        for index in range(len(actions)):
            mix[index] = mixes[index, holding] * is_live
        if is_live:
            equity = equity_against_random(table, holding, board_mask)
            finish_mix(betting, holding, board_mask, equity, actions, mix)
            if hopeless[holding] and equity < AIR:  # last, since it is no live hand even against a sliver
                mix[0], mix[1] = mix[0] + mix[1], 0.0
        for index in range(len(actions)):
            mixes[index, holding] = mix[index]
