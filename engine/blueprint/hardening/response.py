"""One street against a best response, as in CFR-BR (Johanson et al., 2012).

In self-play both players are blind to whatever the abstraction hides, so neither learns to guard it. Here the
opponent knows the exact board and its exact cards. Part of the time it plays the blueprint instead, as in a
restricted Nash response, or the blueprint would give up what it wins from ordinary players.
A street that ends before the river is valued as if it were checked down. That is good enough for the opponent
but would teach the blueprint to misplay, so there it learns only its answers to an all-in.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.blueprint.graph import FOLDED, SHOWDOWN, Graph, locate_row
from engine.blueprint.hardening.arrivals import Arrival
from engine.blueprint.hardening.boards import Board
from engine.blueprint.hardening.matchup import RangeMatchup
from engine.game.rules import RIVER
from engine.kernel import kernel
from engine.lanes import BLOCK, exceeds, fill_block, lane_sum, load_block, smaller, store

_TREMBLE = np.float32(1e-4)  # so that an action that is never taken still has a best response
_TINY = np.float32(1e-30)

_STEP = np.dtype(
    [
        ("node", "i8"),  # or FOLDED, or SHOWDOWN
        ("first", "i8"),  # its children are the steps from here
        ("end", "i8"),  # to before here
        ("entry", "i8"),  # of the action that led here, for the first card group
        ("width", "i8"),  # from one card group's entry to the next
        ("pace", "f4"),
        ("amount", "f4"),  # what the blueprint wins by a fold, or the stake of a showdown
        ("is_own", "?"),  # the blueprint acts
        ("is_learned", "?"),  # and the value of each of its actions is exact
    ],
    align=True,
)


class HardeningRegrets(NamedTuple):
    """The arrays are by entry. The present mix is in proportion to `leaning`."""

    strategy: Floats  # of self-play
    regrets: Floats
    noise: Floats  # the sum of the squares of a situation's regrets, the same in all its entries
    anchor: float  # the regret that outweighs self-play's mix, in standard errors
    responding: float  # how often the opponent plays its best response


@kernel(_nrt=False, forceinline=True)
def leaning(learning: HardeningRegrets, entry: int) -> np.float32:
    prior = np.float32(learning.anchor) * np.sqrt(learning.noise[entry] + _TINY)
    return max(learning.strategy[entry] * prior + learning.regrets[entry], np.float32(0))


@kernel
def face_response(
    graph: Graph, learning: HardeningRegrets, board: Board, arrival: Arrival, matchup: RangeMatchup
) -> float:
    """Learn from one matchup. Returns what the blueprint wins from the best response, weighted."""
    steps = _unfold(graph, board, arrival, matchup.seat)
    mixes, reach = _own_play(learning, steps, matchup.groups)
    worth = _worth_to_lanes(steps, matchup, reach)
    other_reach = _other_play(learning, steps, matchup, worth)
    _learn(learning, steps, matchup, mixes, other_reach, np.float32(arrival.weight))
    return float(arrival.weight * lane_sum(load_block(worth, 0) * load_block(matchup.loose_shares, 0)))


@kernel
def _unfold(graph: Graph, board: Board, arrival: Arrival, seat: int) -> np.ndarray:
    """The street's tree, parents first."""
    steps = np.zeros(256, _STEP)
    steps[0].node = arrival.node
    at, count = 0, 1
    while at < count:
        if steps[at].node >= 0:
            node = graph.nodes[steps[at].node]
            if count + node.edge_count > len(steps):
                steps = np.concatenate((steps, np.zeros(len(steps), _STEP)))
            step, row = steps[at], locate_row(graph, board.textures, steps[at].node, arrival.past)
            step.first, step.end, step.is_own = count, count + node.edge_count, node.actor == seat
            step.is_learned = step.is_own
            for edge in graph.edges[node.first_edge : node.first_edge + node.edge_count]:
                child = steps[count]
                step.is_learned &= node.street == RIVER or edge.child < 0
                ends_street = edge.child >= 0 and graph.nodes[edge.child].street != node.street
                child.node = SHOWDOWN if ends_street else edge.child
                child.entry, child.width, child.pace = row + edge.slot, node.width, edge.pace
                child.amount = edge.amount * (1 - 2 * seat) if edge.child == FOLDED else node.stake
                count += 1
        at += 1
    return steps[:count]


@kernel
def _own_play(learning: HardeningRegrets, steps: np.ndarray, groups: Ints) -> tuple[Floats, Floats]:
    """[step, group]: the blueprint's chance of the action that leads there, and of all its actions so far."""
    mixes, reach = (
        np.zeros((len(steps), len(groups)), np.float32),
        np.ones((len(steps), len(groups)), np.float32),
    )
    for at, step in enumerate(steps):
        for place, group in enumerate(groups):
            total = _TINY
            if step.is_own:
                for child in range(step.first, step.end):
                    mixes[child, place] = leaning(learning, steps[child].entry + group * steps[child].width)
                    total += mixes[child, place]
            for child in range(step.first, step.end):
                reach[child, place] = reach[at, place]
                if step.is_own:
                    mixes[child, place] /= total
                    reach[child, place] *= max(mixes[child, place], _TREMBLE)
    return mixes, reach


@kernel
def _worth_to_lanes(steps: np.ndarray, matchup: RangeMatchup, reach: Floats) -> Floats:
    """[step, lane]: what the blueprint wins from a holding that best responds from there on."""
    worth = np.empty((len(steps), BLOCK), np.float32)
    for at in range(len(steps) - 1, -1, -1):
        step = steps[at]
        if step.node < 0:
            table, total = matchup.meetings if step.node == FOLDED else matchup.leads, fill_block(0)
            for place in range(len(table)):
                total += load_block(table, place) * reach[at, place]
            total *= step.amount
        else:
            total = load_block(worth, step.first)
            for child in range(step.first + 1, step.end):
                option = load_block(worth, child)
                total = total + option if step.is_own else smaller(total, option)
        store(worth, at, total)
    return worth


@kernel
def _other_play(
    learning: HardeningRegrets, steps: np.ndarray, matchup: RangeMatchup, worth: Floats
) -> Floats:
    """[step, lane]: the opponent's reach. A best response may also have strayed on the earlier streets."""
    responding, usual = np.empty_like(worth), np.empty_like(worth)
    store(responding, 0, load_block(matchup.loose_shares, 0) * learning.responding)
    store(usual, 0, load_block(matchup.shares, 0) * (1 - learning.responding))
    for at, step in enumerate(steps):
        undecided = load_block(responding, at)
        for child in range(step.first, step.end):
            store(responding, child, undecided)
            store(usual, child, load_block(usual, at))
            if not step.is_own:
                undecided *= exceeds(load_block(worth, child), load_block(worth, at))
                store(responding, child, load_block(responding, child) - undecided)
                for lane, group in enumerate(matchup.lane_groups):
                    usual[child, lane] *= learning.strategy[steps[child].entry + group * steps[child].width]
    return responding + usual


@kernel
def _learn(
    learning: HardeningRegrets,
    steps: np.ndarray,
    matchup: RangeMatchup,
    mixes: Floats,
    other_reach: Floats,
    weight: np.float32,
) -> None:
    values = np.zeros_like(mixes)
    for at in range(len(steps) - 1, -1, -1):
        step, reach = steps[at], load_block(other_reach, at)
        if lane_sum(reach) == 0:
            continue
        table = matchup.meetings if step.node == FOLDED else matchup.leads
        for place, group in enumerate(matchup.groups):
            value = (
                lane_sum(load_block(table, place) * reach) * step.amount if step.node < 0 else np.float32(0)
            )
            for child in range(step.first, step.end):
                value += values[child, place] * (mixes[child, place] if step.is_own else np.float32(1))
            values[at, place] = value
            if step.is_learned:
                start, squares = group * steps[step.first].width, np.float32(0)
                for child in range(step.first, step.end):
                    regret = (values[child, place] - value) * steps[child].pace * weight
                    learning.regrets[steps[child].entry + start] += regret
                    squares += regret * regret
                for child in range(step.first, step.end):
                    learning.noise[steps[child].entry + start] += squares
