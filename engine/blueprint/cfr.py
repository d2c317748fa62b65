"""Vector CFR with public chance sampling (Johanson et al., 2012).

A traversal plays a sample of the learner's holdings against a sample of the other player's on one board,
with one holding to a SIMD lane. It tries every action of the learner and samples the other player's. Where
an action is not sampled, a showdown stands in for it, as the baseline of Schmid et al. (2019).
The walk is depth first, on a stack of frames, since Numba cannot cache recursion.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats, Int32s
from engine.blueprint.graph import AVERAGE, FOLDED, REGRET, SHOWDOWN, Deals, Graph, locate_row
from engine.blueprint.prefetch import prefetch
from engine.game.dice import derive_seed, roll
from engine.kernel import inlined, kernel
from engine.lanes import (
    BLOCK,
    Lanes,
    aligned_zeros,
    exceeds,
    fill_block,
    gather_block,
    lane_sum,
    larger,
    load_block,
    store,
)

_BREADTH = np.float32(1.3)  # the other player's action is sampled this many times as often as it is played
_AVERAGED_EVERY = 4  # deals; the average needs fewer samples than the regrets
_DEEPEST, _WIDEST = 40, 16  # actions in a hand, and at a node
_NO_REGRET = np.float32(1e-20)

_FRAME = np.dtype(
    [
        ("node", "u4"),
        ("row", "u4"),  # where the entries for this past and this board start
        ("past", "u4"),
        ("action", "u4"),  # the one being explored
        ("scale", "f4"),  # chips per unit of the node's amounts
    ],
    align=True,
)

_at = np.uint64  # an unsigned index spares Numba's check for counting from the end


class Stack(NamedTuple):
    """One thread's working memory. A branch is `depth * _WIDEST + action`."""

    frames: np.ndarray  # [depth] of _FRAME
    offsets: Int32s  # [depth, holding]: from the row to the entries of the actor's holding
    reach: Floats  # [depth, holding] of the other player
    own_reach: Floats  # [depth, holding] of the learner
    arrival: Floats  # [depth, holding]: the learner's reach when the street began
    value: Floats  # [depth, holding] of the learner
    mixes: Floats  # [branch, holding]: the learner's mix, or the other player's reach after the action
    values: Floats  # [branch, holding]
    explored: np.ndarray  # [branch] of bool
    spare: Floats  # [holding]


class Traversal(NamedTuple):
    """What stays fixed during one traversal. The arrays are one deal's."""

    learner: int
    shares: Floats
    groups: Int32s
    textures: Int32s
    leads: Floats
    regret_weight: np.float32
    average_weight: np.float32
    seed: int


def new_stack() -> Stack:
    branches = _DEEPEST * _WIDEST
    return Stack(
        frames=np.zeros(_DEEPEST, _FRAME),
        offsets=aligned_zeros(_DEEPEST, BLOCK).view(np.int32),
        reach=aligned_zeros(_DEEPEST, BLOCK),
        own_reach=aligned_zeros(_DEEPEST, BLOCK),
        arrival=aligned_zeros(_DEEPEST, BLOCK),
        value=aligned_zeros(_DEEPEST, BLOCK),
        mixes=aligned_zeros(branches, BLOCK),
        values=aligned_zeros(branches, BLOCK),
        explored=np.zeros(branches, np.bool_),
        spare=aligned_zeros(BLOCK),
    )


@kernel(_nrt=False)
def learn(
    graph: Graph, state: Floats, stack: Stack, deals: Deals, weights: tuple[float, float], seed: int
) -> None:
    """Traverse each deal once for each player. Threads may share `state`: a rare lost update does no harm."""
    for deal in range(len(deals.roots)):
        for learner in range(2):
            current = Traversal(
                learner,
                deals.shares[deal],
                deals.groups[deal],
                deals.textures[deal],
                deals.leads[deal, learner],
                np.float32(weights[REGRET]),
                np.float32(weights[AVERAGE] * (deal % _AVERAGED_EVERY == 0)),
                derive_seed(seed, 2 * deal + learner),
            )
            _traverse(graph, state, stack, current, deals.roots[deal, learner])


@inlined
def _traverse(graph: Graph, state: Floats, stack: Stack, current: Traversal, root: int) -> None:
    top = stack.frames[0]
    top.node, top.past, top.scale = root, 0, 1
    top.row = locate_row(graph, current.textures, top.node, 0)
    store(stack.reach, 0, load_block(current.shares, 1 - current.learner))
    store(stack.own_reach, 0, load_block(current.shares, current.learner))
    store(stack.arrival, 0, load_block(current.shares, current.learner))
    depth, visits, is_new = 0, 0, True
    while depth >= 0:
        frame = stack.frames[_at(depth)]
        node = graph.nodes[frame.node]
        if is_new:
            visits += 1
            frame.action = 0
            _match_regrets(graph, state, stack, current, depth)
            if node.actor == current.learner:
                _open_own(graph, stack, current, depth)
            else:
                _open_other(graph, state, stack, current, depth, roll(current.seed, visits))
            _prefetch_children(graph, state, stack, current, depth)
        while frame.action < node.edge_count and not stack.explored[_at(depth * _WIDEST + frame.action)]:
            frame.action += 1
        is_new = frame.action < node.edge_count
        if is_new:
            _descend(graph, stack, current, depth)
            depth += 1
        else:
            if node.actor == current.learner:
                _update_regrets(graph, state, stack, current, depth)
            depth -= 1
            if depth >= 0:
                _ascend(graph, stack, current, depth)


@inlined
def _edge(graph: Graph, node: Any, action: int) -> Any:
    return graph.edges[_at(node.first_edge) + _at(action)]


@inlined
def _match_regrets(graph: Graph, state: Floats, stack: Stack, current: Traversal, depth: int) -> None:
    """Play each action in proportion to its positive regret, or evenly."""
    frame, offsets, first = stack.frames[_at(depth)], stack.offsets[_at(depth)], depth * _WIDEST
    node = graph.nodes[frame.node]
    count, groups, width = np.int64(node.edge_count), current.groups[node.actor, node.street], node.width
    for holding in range(len(groups)):
        offsets[holding] = groups[holding] * width
    total = fill_block(0)
    for action in range(count):
        positive = larger(gather_block(state, frame.row + _edge(graph, node, action).slot, offsets), 0)
        store(stack.mixes, first + action, positive)
        total += positive
    evenly = exceeds(_NO_REGRET, total)
    factor = 1 / (total + evenly * count)
    for branch in range(first, first + count):
        store(stack.mixes, branch, (load_block(stack.mixes, branch) + evenly) * factor)


@inlined
def _open_own(graph: Graph, stack: Stack, current: Traversal, depth: int) -> None:
    """Value the learner's actions that end the hand, and mark the rest for exploring."""
    frame, reach, value = stack.frames[_at(depth)], load_block(stack.reach, depth), fill_block(0)
    node = graph.nodes[frame.node]
    for action in range(np.int64(node.edge_count)):
        edge, branch = _edge(graph, node, action), depth * _WIDEST + action
        stack.explored[_at(branch)] = edge.child >= 0
        if edge.child == FOLDED:
            worth = fill_block(_fold_value(current, edge) * frame.scale * lane_sum(reach))
        elif edge.child == SHOWDOWN:
            worth = _showdown(stack, current, reach) * (node.stake * frame.scale)
        else:
            continue
        store(stack.values, branch, worth)
        value += load_block(stack.mixes, branch) * worth
    store(stack.value, depth, value)


@inlined
def _open_other(
    graph: Graph, state: Floats, stack: Stack, current: Traversal, depth: int, uniform: float
) -> None:
    """Add to the other player's average, and sample its actions by how much of its range takes them."""
    frame, reach = stack.frames[_at(depth)], load_block(stack.reach, depth)
    node = graph.nodes[frame.node]
    folded, shown_down = np.float32(0), fill_block(0)
    weight = current.average_weight * lane_sum(load_block(stack.arrival, depth))
    for action in range(np.int64(node.edge_count)):
        edge, branch = _edge(graph, node, action), depth * _WIDEST + action
        taken = load_block(stack.mixes, branch) * reach
        mass, boost = lane_sum(taken), np.float32(0)
        if weight > 0 and mass > 0:
            _add(state[AVERAGE], stack, current, depth, edge.slot, taken * weight)
        if edge.child >= 0:
            chance = min(mass * _BREADTH, np.float32(1))
            uniform -= float(chance)
            if uniform < 0:
                uniform, boost = uniform + 1, np.float32(1) / chance
                store(stack.mixes, branch, taken * boost)
        stack.explored[_at(branch)] = boost > 0
        if edge.child == FOLDED:
            folded = _fold_value(current, edge) * mass
        else:
            shown_down += taken * (np.float32(1) - boost)  # zero on average, unless the hand ends here
    store(stack.value, depth, (_showdown(stack, current, shown_down) * node.stake + folded) * frame.scale)


@inlined
def _fold_value(current: Traversal, edge: Any) -> np.float32:
    return np.float32(-edge.amount if current.learner else edge.amount)


@inlined
def _showdown(stack: Stack, current: Traversal, reach: Lanes) -> Lanes:
    """The reach that each of the learner's holdings beats, less the reach that beats it."""
    store(stack.spare, 0, reach)
    leads, even, odd = current.leads, fill_block(0), fill_block(0)
    for pair in range(len(leads) // 2):  # two sums hide the delay of an addition
        even += load_block(leads, 2 * pair) * stack.spare[_at(2 * pair)]
        odd += load_block(leads, 2 * pair + 1) * stack.spare[_at(2 * pair + 1)]
    return even + odd


@inlined
def _prefetch_children(graph: Graph, state: Floats, stack: Stack, current: Traversal, depth: int) -> None:
    frame = stack.frames[_at(depth)]
    node = graph.nodes[frame.node]
    for action in range(np.int64(node.edge_count)):
        if stack.explored[_at(depth * _WIDEST + action)]:
            edge = _edge(graph, node, action)
            child, row = (
                graph.nodes[_at(edge.child)],
                locate_row(graph, current.textures, edge.child, frame.past + edge.ending),
            )
            prefetch(graph.edges, child.first_edge)
            groups, width = current.groups[child.actor, child.street], child.width
            for holding in range(len(groups)):
                prefetch(state, row + groups[holding] * width + 1)


@inlined
def _descend(graph: Graph, stack: Stack, current: Traversal, depth: int) -> None:
    frame, below = stack.frames[_at(depth)], stack.frames[_at(depth + 1)]
    node = graph.nodes[frame.node]
    edge = _edge(graph, node, frame.action)
    below.node, below.past, below.scale = edge.child, frame.past + edge.ending, frame.scale * edge.amount
    below.row = locate_row(graph, current.textures, below.node, below.past)
    mix, own = load_block(stack.mixes, depth * _WIDEST + frame.action), load_block(stack.own_reach, depth)
    if node.actor == current.learner:
        own *= larger(mix, graph.least_played)
        store(stack.reach, depth + 1, load_block(stack.reach, depth))
    else:
        store(stack.reach, depth + 1, mix)
    store(stack.own_reach, depth + 1, own)
    ends_street = graph.nodes[below.node].street != node.street
    store(stack.arrival, depth + 1, own if ends_street else load_block(stack.arrival, depth))


@inlined
def _ascend(graph: Graph, stack: Stack, current: Traversal, depth: int) -> None:
    """Take up the value of the action just explored."""
    frame, worth = stack.frames[_at(depth)], load_block(stack.value, depth + 1)
    if graph.nodes[frame.node].actor == current.learner:
        branch = depth * _WIDEST + frame.action
        store(stack.values, branch, worth)
        worth *= load_block(stack.mixes, branch)
    store(stack.value, depth, load_block(stack.value, depth) + worth)
    frame.action += 1


@inlined
def _update_regrets(graph: Graph, state: Floats, stack: Stack, current: Traversal, depth: int) -> None:
    node, value = graph.nodes[stack.frames[_at(depth)].node], load_block(stack.value, depth)
    weights = load_block(stack.arrival, depth) * current.regret_weight
    for action in range(np.int64(node.edge_count)):
        edge, gains = _edge(graph, node, action), load_block(stack.values, depth * _WIDEST + action) - value
        _add(state[REGRET], stack, current, depth, edge.slot, gains * weights * edge.pace)


@inlined
def _add(entries: Floats, stack: Stack, current: Traversal, depth: int, slot: int, amounts: Lanes) -> None:
    """One by one, since holdings may share a card group."""
    start, offsets = _at(stack.frames[_at(depth)].row + slot), stack.offsets[_at(depth)]
    store(stack.spare, 0, amounts)
    for holding in range(len(current.leads)):
        entries[start + _at(offsets[holding])] += stack.spare[holding]
