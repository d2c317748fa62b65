"""The two passes of the preflop solver: down the tree for reach, and up it for values.

Arrays are float32 [node, starting hand]. In a strategy, a node's row is the action that leads to it.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.cards.holdings import STARTING_HAND_COUNT
from engine.kernel import inner, kernel
from engine.solver.passes import LEAST_REACH
from engine.solver.tables import LEARN, RESPOND, Records

# A decision, parents first. Its children are the nodes from `first` on.
NODE = np.dtype([("number", "u4"), ("actor", "u4"), ("first", "u4"), ("actions", "u4"), ("folds", "u4")])
HANDS = STARTING_HAND_COUNT
_ZERO, _ONE = np.float32(0), np.float32(1)
_TINY = np.float32(1e-20)  # keeps halved regrets clear of slow subnormal numbers


class Strategy(NamedTuple):
    regrets: Floats
    average: Floats  # the weighted sum of past mixes
    locks: Floats  # the part of the mix that is given
    mixes: Floats  # as last played, locks included


@kernel(fastmath={"contract"})
def against(matrix: Floats, reach: Floats, chips: Floats) -> Floats:
    """[end, hand]: each end's chips times the reach there, through a matrix of [other's hand, hand]."""
    sums = np.zeros((len(reach), HANDS), np.float32)
    for end in range(len(reach)):
        if chips[end] == 0:
            continue
        for other in range(HANDS):
            weight = reach[end, other] * chips[end]
            if weight != 0:
                for hand in range(HANDS):
                    sums[end, hand] += weight * matrix[other, hand]
    return sums


@inner
def _match(table: Floats, first: int, actions: int, shares: Floats, totals: Floats) -> None:
    """Each action in proportion to its positive entry; evenly when none has any."""
    totals[:] = 0
    for action in range(actions):
        for hand in range(HANDS):
            shares[action, hand] = max(table[first + action, hand], _ZERO)
            totals[hand] += shares[action, hand]
    even = _ONE / np.float32(actions)
    for action in range(actions):
        for hand in range(HANDS):
            shares[action, hand] = shares[action, hand] / totals[hand] if totals[hand] > _TINY else even


@kernel
def spread_reach(
    nodes: Records, strategy: Strategy, reach: Floats, seat: int, mode: int, weight: float
) -> None:
    """Take a player's reach from the root to the ends, and add their mix to the average."""
    shares, free = np.empty_like(reach), np.empty(HANDS, np.float32)
    for node in nodes:
        here, rows = reach[node.number], range(node.first, node.first + node.actions)
        if node.actor != seat:
            for row in rows:
                for hand in range(HANDS):
                    reach[row, hand] = here[hand]
            continue
        _match(
            strategy.regrets if mode == LEARN else strategy.average, node.first, node.actions, shares, free
        )
        free[:] = 1
        for row in rows:
            for hand in range(HANDS):
                free[hand] -= strategy.locks[row, hand]
        for row in rows:
            for hand in range(HANDS):
                share = shares[row - node.first, hand]
                strategy.average[row, hand] += weight * max(here[hand], np.float32(LEAST_REACH)) * share
                strategy.mixes[row, hand] = strategy.locks[row, hand] + max(free[hand], _ZERO) * share
                reach[row, hand] = here[hand] * strategy.mixes[row, hand]


@inner
def _favour_mixing(node: Any, shares: Floats, values: Floats, smoothing: float) -> None:
    """Charge each way to play on for how much it is used, so that ways of nearly equal value are mixed.

    The charges average zero over the mix, which leaves alone a fold that `node.folds` sets apart.
    """
    for hand in range(HANDS):
        playing, squares = _TINY, _ZERO
        for action in range(node.folds, node.actions):
            playing += shares[action, hand]
        for action in range(node.folds, node.actions):
            squares += (shares[action, hand] / playing) ** 2
        for action in range(node.folds, node.actions):
            values[node.first + action, hand] -= smoothing * (shares[action, hand] / playing - squares)


@kernel
def gather_values(
    nodes: Records,
    strategy: Strategy,
    values: Floats,
    seat: int,
    mode: int,
    factors: Floats,
    smoothing: Floats,
) -> None:
    """Take a player's values from the ends to the root, and update their regrets.

    `smoothing` is [node], in the unit of the values.
    """
    shares, chosen = np.empty_like(values), np.empty(HANDS, np.float32)
    for node in nodes[::-1]:
        here, rows = values[node.number], range(node.first, node.first + node.actions)
        here[:] = 0
        if node.actor != seat:
            for row in rows:
                for hand in range(HANDS):
                    here[hand] += values[row, hand]
            continue
        # What the part of the mix that is not locked earns.
        _match(
            strategy.regrets if mode == LEARN else strategy.average, node.first, node.actions, shares, chosen
        )
        if mode == LEARN:
            _favour_mixing(node, shares, values, smoothing[node.number])
        chosen[:] = -np.inf if mode == RESPOND else 0
        for row in rows:
            for hand in range(HANDS):
                mixed = chosen[hand] + shares[row - node.first, hand] * values[row, hand]
                chosen[hand] = max(chosen[hand], values[row, hand]) if mode == RESPOND else mixed
        for row in rows:
            for hand in range(HANDS):
                regret = values[row, hand] - chosen[hand]
                here[hand] += strategy.locks[row, hand] * regret
                if mode == LEARN:
                    past = strategy.regrets[row, hand]
                    strategy.regrets[row, hand] = (
                        past * (factors[0] if past > 0 else factors[1]) + regret - _TINY
                    )
        for hand in range(HANDS):
            here[hand] += chosen[hand]
