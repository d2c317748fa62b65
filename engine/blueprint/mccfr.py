"""External-sampling Monte Carlo CFR (Lanctot et al.), with linear weighting and pruning as in Pluribus.

A traversal tries every action of the learner and samples one for the other player. It runs as two loops over
a queue, down and then up. Working breadth first lets each node's regrets load while earlier nodes are
handled, and waiting for memory is most of the cost.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.blueprint.graph import FOLDED, Deals, Graph
from engine.blueprint.prefetch import prefetch
from engine.game.dice import roll
from engine.kernel import kernel

# The learning state is one flat float32 array with these two numbers for each entry, side by side.
REGRET, AVERAGE = 0, 1

PRUNED_SHARE = 0.95  # of traversals; the rest try every action, so that a pruned one can recover

_VISIT = np.dtype(
    [
        ("node", "u4"),
        ("row", "u4"),  # where its entries start in the learning state
        ("result", "u4"),  # the branch that receives its value
        ("branches", "u4"),  # where its own branches start; 0 unless the learner acts
        ("past", "u4"),
        ("scale", "f4"),  # chips per unit of its amounts
    ],
    align=True,
)


class Scratch(NamedTuple):
    """One thread's working memory."""

    visits: np.ndarray  # _VISIT records
    mixes: Floats  # [branch]; -1 marks a pruned branch
    values: Floats  # [branch]


class Pass(NamedTuple):
    """What stays fixed during one traversal."""

    deal: int
    learner: int
    weight: np.float32
    prune_below: float
    seed: int


def new_scratch(graph: Graph) -> Scratch:
    size = graph.most_branches + 1
    return Scratch(np.zeros(size, _VISIT), np.zeros(size, np.float32), np.zeros(size, np.float32))


def new_state(graph: Graph) -> Floats:
    return np.zeros(2 * graph.entry_count, np.float32)


@kernel(_nrt=False)
def learn(graph: Graph, state: Floats, scratch: Scratch, deals: Deals, weight: float, seed: int) -> None:
    """Traverse each deal once for each player. Threads may share `state`: a rare lost update does no harm."""
    for deal in range(len(deals.roots)):
        for learner in range(2):
            uniform = roll(seed, 2 * deal + learner)
            prune_below = (
                -graph.pruning.stacks * deals.stacks[deal] * weight if uniform < PRUNED_SHARE else -np.inf
            )
            current = Pass(deal, learner, np.float32(weight), prune_below, int(uniform * 2.0**53))
            _update_regrets(graph, state, scratch, current, _explore(graph, state, scratch, deals, current))


@kernel(_nrt=False, forceinline=True)
def _explore(graph: Graph, state: Floats, scratch: Scratch, deals: Deals, current: Pass) -> int:
    """Going down: queue every node to visit, and give each branch that ends the hand its value."""
    visits, mixes, values = scratch
    root = visits[0]
    root.node, root.result, root.past, root.scale = deals.roots[current.deal], 0, 0, 1
    root.row = _locate(graph, deals, current.deal, root.node, root.past)
    sign = 1 - 2 * current.learner
    visited, queued, branches = 0, 1, 1
    while visited < queued:
        visit = visits[visited]
        node = graph.nodes[visit.node]
        visited += 1
        positive = _match_regrets(graph, state, visit.node, visit.row, mixes, branches)
        prune_below = current.prune_below - graph.pruning.noise * positive

        learns = node.actor == current.learner
        visit.branches = branches if learns else 0
        first, last = 0, int(np.int64(node.edge_count))
        if not learns:
            uniform = roll(current.seed, visited)
            for action in range(last):
                entry = visit.row + 2 * graph.edges[node.first_edge + action].slot
                state[entry + AVERAGE] += current.weight * mixes[branches + action]
                uniform -= mixes[branches + action]
                first += uniform >= 0
            first = min(first, last - 1)
            last = first + 1

        for action in range(first, last):
            edge = graph.edges[np.uint32(node.first_edge + action)]
            result = np.uint32(branches + action if learns else visit.result)
            if edge.child < 0:
                outcome = 1.0 if edge.child == FOLDED else deals.winners[current.deal]
                values[result] = sign * outcome * edge.amount * visit.scale
            elif learns and mixes[result] == 0 and state[visit.row + 2 * edge.slot] < prune_below:
                mixes[result] = -1
            else:
                child = visits[queued]
                queued += 1
                child.node, child.result, child.scale = edge.child, result, visit.scale * edge.amount
                child.past = visit.past + edge.ending
                child.row = _locate(graph, deals, current.deal, edge.child, child.past)
                prefetch(state, child.row)
                prefetch(state, child.row + 2 * graph.nodes[edge.child].width - 1)
                prefetch(graph.edges, graph.nodes[edge.child].first_edge)
        branches += last if learns else 0
    return queued


@kernel(_nrt=False, forceinline=True)
def _locate(graph: Graph, deals: Deals, deal: int, node_index: int, past: int) -> int:
    node = graph.nodes[node_index]
    situation = (
        np.int64(node.memory_stride * graph.memories[node.street, past])
        + node.texture_stride * deals.textures[deal, node.street]
        + deals.groups[deal, node.actor, node.street]
    )
    return int(2 * (node.row + node.width * situation))


@kernel(_nrt=False, forceinline=True)
def _match_regrets(
    graph: Graph, state: Floats, node_index: int, row: int, mixes: Floats, start: int
) -> float:
    """Play each action in proportion to its positive regret, or evenly. Returns the sum of those regrets."""
    node = graph.nodes[node_index]
    total = np.float32(0)
    for action in range(node.edge_count):
        positive = max(state[row + 2 * graph.edges[node.first_edge + action].slot + REGRET], np.float32(0))
        mixes[np.uint32(start + action)] = positive
        total += positive
    for action in range(node.edge_count):
        mixes[start + action] = (
            mixes[start + action] / total if total > 0 else np.float32(1 / node.edge_count)
        )
    return float(total)


@kernel(_nrt=False, forceinline=True)
def _update_regrets(graph: Graph, state: Floats, scratch: Scratch, current: Pass, visit_count: int) -> None:
    """Going up: value each of the learner's nodes, and add what each action would have gained."""
    visits, mixes, values = scratch
    for index in range(visit_count - 1, -1, -1):
        visit = visits[index]
        if visit.branches == 0:
            continue
        node = graph.nodes[visit.node]
        value = np.float32(0)
        for branch in range(visit.branches, visit.branches + node.edge_count):
            value += max(mixes[branch], np.float32(0)) * values[branch]
        for action in range(node.edge_count):
            if mixes[visit.branches + action] >= 0:
                entry = visit.row + 2 * graph.edges[node.first_edge + action].slot
                state[entry + REGRET] += current.weight * (values[visit.branches + action] - value)
        values[visit.result] = value
