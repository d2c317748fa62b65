"""External-sampling Monte Carlo CFR (Lanctot et al., 2009), with pruning as in Pluribus.

A traversal deals one holding to each seat. It tries every action of the learner, and samples one action
wherever the other player acts. An action's regret then grows by how much more it won than the learner's mix.

Numba cannot cache recursion, so the walk is a queue of visits: down it to explore, and back up to learn.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.blueprint.graph import AVERAGE, FOLDED, REGRET, Deals, Graph, locate_row
from engine.blueprint.prefetch import prefetch
from engine.game.dice import derive_seed, pick, roll
from engine.game.rules import BIG_BLIND
from engine.kernel import inlined, kernel

# An action is hopeless when its regret is below this many chips, less so many times the positive regret.
_HOPELESS_CHIPS, _HOPELESS_RATIO = -300 * BIG_BLIND, 3
_PRUNING_SHARE = 0.95  # of traversals skip hopeless actions; the rest try them, so that they can recover

_SAMPLED = -1
_VISIT = np.dtype(
    [
        ("node", "i4"),  # or below zero where the hand has ended
        ("parent", "u4"),  # the visit whose action led here
        ("entry", "i4"),  # that action's place in the learning state, or _SAMPLED if it was not the learner's
        ("probability", "f4"),  # of that action in the learner's mix, or 1 if it was sampled
        ("value", "f4"),  # chips to the learner
        ("row", "u4"),  # where the entries of the actor's situation start
        ("past", "u4"),
        ("scale", "f4"),  # chips per unit of the node's amounts
    ],
    align=True,
)


class VisitQueue(NamedTuple):
    """One thread's working memory."""

    visits: np.ndarray  # _VISIT records, every parent before its children
    mix: Floats  # [action] at the visit in hand


class SampledHand(NamedTuple):
    """What stays fixed during one traversal."""

    deal: int
    learner: int
    regret_weight: float
    average_weight: float
    prunes: bool
    seed: int


def new_queue(graph: Graph) -> VisitQueue:
    return VisitQueue(np.empty(_most_visits(graph), _VISIT), np.empty(graph.nodes["width"].max(), np.float32))


@kernel
def _most_visits(graph: Graph) -> int:
    """The longest that the queue can get. A graph lists children before their parents."""
    most = np.ones((len(graph.nodes), 2), np.int64)  # [node, learner]
    for index, node in enumerate(graph.nodes):
        for learner in range(2):
            below = 0
            for edge in graph.edges[node.first_edge : node.first_edge + node.edge_count]:
                visits = most[edge.child, learner] if edge.child >= 0 else 1
                below = below + visits if node.actor == learner else max(below, visits)
            most[index, learner] += below
    return int(most.max())


@kernel(_nrt=False)
def learn(
    graph: Graph, state: Floats, queue: VisitQueue, deals: Deals, weights: tuple[float, float], seed: int
) -> None:
    """Traverse each deal once for each player. Threads may share `state`: a rare lost update does no harm."""
    for deal in range(len(deals.roots)):
        for learner in range(2):
            dice = derive_seed(seed, 2 * deal + learner)
            prunes = roll(dice, 0) < _PRUNING_SHARE
            hand = SampledHand(deal, learner, weights[REGRET], weights[AVERAGE], prunes, dice)
            visit_count = _explore(graph, state, queue, deals, hand)
            _update_regrets(state[REGRET], queue.visits[:visit_count], hand.regret_weight)


@inlined
def _explore(graph: Graph, state: Floats, queue: VisitQueue, deals: Deals, hand: SampledHand) -> int:
    """Going down: queue every visit, and add to the other player's average. Returns the number of visits."""
    visits, mix = queue
    root = visits[0]
    root.node, root.past, root.scale, root.value = deals.roots[hand.deal, hand.learner], 0, 1, 0
    root.row = _locate_situation(graph, deals, hand.deal, root)
    index, queued = -1, 1
    while (index := index + 1) < queued:
        visit = visits[index]
        if visit.node < 0:
            continue
        node = graph.nodes[visit.node]
        edges = graph.edges[node.first_edge : node.first_edge + node.edge_count]
        positive = _match_regrets(state[REGRET][visit.row :], edges, mix)

        if node.actor == hand.learner:
            hopeless = _HOPELESS_CHIPS * hand.regret_weight - _HOPELESS_RATIO * positive
            for action, edge in enumerate(edges):
                entry, ends_hand = visit.row + edge.slot, edge.child < 0
                if hand.prunes and mix[action] == 0 and not ends_hand and state[REGRET, entry] < hopeless:
                    continue
                child = visits[queued]
                child.parent, child.entry, child.probability = index, entry, mix[action]
                _follow(graph, state, deals, hand, visit, edge, child)
                queued += 1
        else:
            # Sampling brings us here as often as this player would come, so no reach need weigh the mix.
            for action, edge in enumerate(edges):
                state[AVERAGE, visit.row + edge.slot] += hand.average_weight * mix[action]
            child = visits[queued]
            child.parent, child.entry, child.probability = index, _SAMPLED, 1
            sampled = edges[pick(mix[: len(edges)], roll(hand.seed, queued))]  # type: ignore[arg-type]
            _follow(graph, state, deals, hand, visit, sampled, child)
            queued += 1
    return queued


@inlined
def _match_regrets(regrets: Floats, edges: np.ndarray, mix: Floats) -> float:
    """Play each action in proportion to its positive regret, or evenly. Returns the sum of those regrets."""
    total = 0.0
    for action, edge in enumerate(edges):
        mix[action] = max(regrets[edge.slot], 0)
        total += mix[action]
    for action in range(len(edges)):
        mix[action] = mix[action] / total if total > 0 else 1 / len(edges)
    return total


@inlined
def _follow(
    graph: Graph, state: Floats, deals: Deals, hand: SampledHand, visit: Any, edge: Any, child: Any
) -> None:
    """Fill in the visit that an action leads to: a situation, or the end of the hand and its value."""
    child.node = edge.child
    if edge.child >= 0:
        child.past, child.scale, child.value = visit.past + edge.ending, visit.scale * edge.amount, 0
        child.row = _locate_situation(graph, deals, hand.deal, child)
        prefetch(state, child.row)  # waiting for memory is most of the cost
    elif edge.child == FOLDED:
        child.value = (-edge.amount if hand.learner else edge.amount) * visit.scale
    else:
        child.value = deals.leads[hand.deal, hand.learner, 0, 0] * graph.nodes[visit.node].stake * visit.scale


@inlined
def _locate_situation(graph: Graph, deals: Deals, deal: int, visit: Any) -> int:
    node = graph.nodes[visit.node]
    group = deals.groups[deal, node.actor, node.street, 0]
    return int(locate_row(graph, deals.textures[deal], visit.node, visit.past) + node.width * group)


@inlined
def _update_regrets(regrets: Floats, visits: np.ndarray, weight: float) -> None:
    """Going up: value each visit by its children, and then credit each action with what it would gain."""
    for child in visits[:0:-1]:
        visits[child.parent].value += child.probability * child.value
    for child in visits[1:]:
        if child.entry != _SAMPLED:
            regrets[child.entry] += weight * (child.value - visits[child.parent].value)
