"""Kuhn and Leduc poker, whose values are known. They prove the trainer that makes the real blueprints."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from engine.arrays import Doubles, Floats
from engine.blueprint.graph import FOLDED, SHOWDOWN, Deals, Edge, GraphBuilder, Layout, Pruning
from engine.blueprint.mccfr import AVERAGE

_RANKS = 3
# Gentler than in hold'em: these games are solved to a precision at which an action's slow recovery shows.
_PRUNING = Pruning(stacks=300.0, noise=30.0)


@dataclass(frozen=True)
class ToyRules:
    suits: int
    bet_sizes: tuple[int, ...]  # one for each round; a board card is dealt before the second
    max_bets: int


TOY_RULES = {"kuhn": ToyRules(1, (1,), 1), "leduc": ToyRules(2, (2, 4), 2)}


class ToyGame:
    def __init__(self, rules: ToyRules) -> None:
        self._rules = rules
        self._builder = GraphBuilder()
        self._root = self._add_node(("",), (1, 1))
        self.graph = self._builder.build(np.zeros((2, 1), np.uint8), _PRUNING)

        ranks = np.array(list(permutations(range(_RANKS * rules.suits), 3))) % _RANKS
        holes, board = ranks[:, :2], ranks[:, 2:]
        strengths = holes + _RANKS * (holes == board)
        self._groups = np.stack([holes, holes * _RANKS + board], axis=2).astype(np.int32)
        self._winners = np.sign(strengths[:, 0] - strengths[:, 1]).astype(np.float32)

    def deal(self, count: int, seed: int) -> Deals:
        picks = np.random.default_rng(seed).integers(len(self._winners), size=count)
        stacks = np.full(count, 1 + self._rules.max_bets * sum(self._rules.bet_sizes), np.float32)
        roots, textures = np.full(count, self._root, np.int32), np.zeros((count, 2), np.int32)
        return Deals(roots, self._groups[picks], textures, self._winners[picks], stacks)

    def value(self, state: Floats, responder: int | None = None) -> float:
        """The first player's exact value under the average strategy, or with one seat best-responding."""
        return float(self._values(state, self._root, np.ones(len(self._winners)), responder).mean())

    def exploitability(self, state: Floats) -> float:
        """What a best responder wins per hand, averaged over the two seats."""
        return (self.value(state, responder=0) - self.value(state, responder=1)) / 2

    def _add_node(self, rounds: tuple[str, ...], spent: tuple[int, int]) -> int:
        street, line = len(rounds) - 1, rounds[-1]
        actor, level = len(line) % 2, max(spent)
        edges: list[Edge] = []
        if spent[actor] < level:
            edges.append(Edge(FOLDED, len(edges), spent[1] if actor else -spent[0]))
        if not line:
            edges.append(Edge(self._add_node((*rounds[:-1], "c"), spent), len(edges), 1))
        elif len(rounds) < len(self._rules.bet_sizes):
            edges.append(Edge(self._add_node((*rounds[:-1], line + "c", ""), (level, level)), len(edges), 1))
        else:
            edges.append(Edge(SHOWDOWN, len(edges), level))
        if line.count("b") < self._rules.max_bets:
            raised = level + self._rules.bet_sizes[street]
            child = self._add_node((*rounds[:-1], line + "b"), (level, raised) if actor else (raised, level))
            edges.append(Edge(child, len(edges), 1))
        return self._builder.add(rounds, actor, street, Layout(_RANKS ** (street + 1)), len(edges), edges)

    def _values(self, state: Floats, index: int, reach: Doubles, responder: int | None) -> Doubles:
        """[deal]: seat 0's value, times the chance that whoever is not responding plays to this node."""
        node = self.graph.nodes[index]
        groups = self._groups[:, node["actor"], node["street"]]
        sums = (
            state[AVERAGE::2][node["row"] + node["width"] * groups + np.arange(node["width"])[:, None]]
            + 1e-20
        )
        mixes = np.ones_like(sums) if node["actor"] == responder else sums / sums.sum(axis=0)

        edges = self.graph.edges[node["first_edge"] :][: node["edge_count"]]
        values = np.empty(sums.shape)
        for slot, (child, amount, *_) in enumerate(edges):
            if child < 0:
                values[slot] = reach * mixes[slot] * amount * (1 if child == FOLDED else self._winners)
            else:
                values[slot] = self._values(state, child, reach * mixes[slot], responder)
        if node["actor"] != responder:
            return np.asarray(values.sum(axis=0))
        by_group = np.array([np.bincount(groups, row) for row in values])
        best = by_group.argmin(axis=0) if responder else by_group.argmax(axis=0)
        return np.asarray(values[best[groups], np.arange(len(groups))])
