"""Kuhn and Leduc poker, whose values are known. They prove the trainer that makes the real blueprints."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from engine.arrays import Doubles, Floats, Ints
from engine.blueprint.graph import AVERAGE, FOLDED, SHOWDOWN, Deals, Edge, GraphBuilder, Layout, empty_deals

_RANKS = 3


@dataclass(frozen=True)
class ToyRules:
    suits: int
    bet_sizes: tuple[int, ...]  # one for each round; a board card is dealt before the second
    max_bets: int


TOY_RULES = {"kuhn": ToyRules(1, (1,), 1), "leduc": ToyRules(2, (2, 4), 2)}


class ToyGame:
    average_power = 1  # as in the regrets, which makes exploitability fall fastest

    def __init__(self, rules: ToyRules) -> None:
        self._rules = rules
        self._builder = GraphBuilder()
        self._root = self._add_node(("",), (1, 1))
        # A situation has only one past here, so pasts need no weighing.
        self.graph = self._builder.build(np.zeros((2, 1), np.uint8), least_played=1.0)

        deck = range(_RANKS * rules.suits)
        ranks = np.array(list(permutations(deck, 3))) % _RANKS
        groups, strengths = _describe(ranks[:, :2], ranks[:, 2:])
        self._groups, self._winners = groups.swapaxes(0, 1), np.sign(strengths[:, 0] - strengths[:, 1])
        self._shuffles = np.array(list(permutations(deck))) % _RANKS

    def deal(self, count: int, seed: int, holdings: int) -> Deals:
        """The last card is the board. A seat holds up to two of the others, or in Kuhn the same twice."""
        cards = np.random.default_rng(seed).choice(self._shuffles, count)
        holes = cards[:, [[0, 1], [2, 3]] if self._rules.suits > 1 else [[0, 0], [1, 1]]]
        lanes = min(holdings, 2)
        groups, strengths = _describe(holes[..., :lanes], cards[:, -1:, None])
        deals = empty_deals(np.full((count, 2), self._root, np.int32), streets=2, holdings=lanes)
        deals.shares[..., :lanes] = 1 / lanes
        deals.groups[:] = np.moveaxis(groups, 0, 2)
        deals.leads[..., :lanes] = np.sign(strengths[:, :, None] - strengths[:, ::-1, :, None])
        return deals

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
            edges.append(Edge(self._add_node((*rounds[:-1], "c"), spent), len(edges)))
        elif len(rounds) < len(self._rules.bet_sizes):
            edges.append(Edge(self._add_node((*rounds[:-1], line + "c", ""), (level, level)), len(edges)))
        else:
            edges.append(Edge(SHOWDOWN, len(edges)))
        if line.count("b") < self._rules.max_bets:
            raised = level + self._rules.bet_sizes[street]
            child = self._add_node((*rounds[:-1], line + "b"), (level, raised) if actor else (raised, level))
            edges.append(Edge(child, len(edges)))
        return self._builder.add(
            rounds, actor, street, level, Layout(_RANKS ** (street + 1)), len(edges), edges
        )

    def _values(self, state: Floats, index: int, reach: Doubles, responder: int | None) -> Doubles:
        """[deal]: seat 0's value, times the chance that whoever is not responding plays to this node."""
        node = self.graph.nodes[index]
        groups = self._groups[:, node["street"], node["actor"]]
        sums = (
            state[AVERAGE][node["row"] + node["width"] * groups + np.arange(node["width"])[:, None]] + 1e-20
        )
        mixes = np.ones_like(sums) if node["actor"] == responder else sums / sums.sum(axis=0)

        edges = self.graph.edges[node["first_edge"] :][: node["edge_count"]]
        values = np.empty(sums.shape)
        for slot, (child, amount, *_) in enumerate(edges):
            if child < 0:
                won = amount if child == FOLDED else node["stake"] * self._winners
                values[slot] = reach * mixes[slot] * won
            else:
                values[slot] = self._values(state, child, reach * mixes[slot], responder)
        if node["actor"] != responder:
            return np.asarray(values.sum(axis=0))
        by_group = np.array([np.bincount(groups, row) for row in values])
        best = by_group.argmin(axis=0) if responder else by_group.argmax(axis=0)
        return np.asarray(values[best[groups], np.arange(len(groups))])


def _describe(holes: Ints, board: Ints) -> tuple[Ints, Ints]:
    """The card groups, with the street first, and the strengths."""
    return np.array([holes, holes * _RANKS + board]), holes + _RANKS * (holes == board)
