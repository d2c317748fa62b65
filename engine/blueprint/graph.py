"""A two-player game as flat arrays: all that the trainer knows of hold'em, Kuhn or Leduc."""

from collections.abc import Hashable
from typing import NamedTuple, Protocol

import numpy as np

from engine.arrays import Bytes, Floats, Int32s

FOLDED, SHOWDOWN = -1, -2

# Records rather than parallel arrays, so that visiting a node touches few cache lines.
# Indexes are unsigned, which spares Numba's check for counting from the end.
NODE = np.dtype(
    [
        ("row", "u4"),
        ("first_edge", "u4"),
        ("memory_stride", "u2"),
        ("texture_stride", "u2"),
        ("edge_count", "u1"),
        ("width", "u1"),
        ("actor", "u1"),
        ("street", "u1"),
    ],
    align=True,
)
EDGE = np.dtype([("child", "i4"), ("amount", "f4"), ("slot", "u2"), ("ending", "u2")], align=True)


class Edge(NamedTuple):
    """An action. `amount` is what seat 0 wins if FOLDED, the stake at a SHOWDOWN, or the child's scale."""

    child: int
    slot: int
    amount: float
    ending: int = 0  # what it adds to the hand's past


class Layout(NamedTuple):
    """A node's situations: how many, and how far apart those of two memories or two textures are."""

    situations: int
    memory_stride: int = 0
    texture_stride: int = 0


class Pruning(NamedTuple):
    """How far below zero an action's regret must be before most traversals skip it: the sum of two terms."""

    stacks: float  # times the stack, at the present weight
    noise: float  # times the situation's positive regret, which grows with the sampling noise


class Graph(NamedTuple):
    """A node's learning state for its situation s is the `width` entries from `row + s * width`."""

    nodes: np.ndarray  # NODE records
    edges: np.ndarray  # EDGE records
    memories: Bytes  # [street, past]
    entry_count: int
    most_branches: int  # that one traversal can take
    pruning: Pruning


class Deals(NamedTuple):
    roots: Int32s  # [deal]: the node where it starts
    groups: Int32s  # [deal, seat, street]
    textures: Int32s  # [deal, street]
    winners: Floats  # [deal]: 1 if seat 0 wins a showdown, -1 if seat 1 does, 0 for a split
    stacks: Floats  # [deal]: the most that can be lost, which is the scale for pruning


class GraphBuilder:
    """Collects nodes, children first. Nodes that share a key share their learning state."""

    def __init__(self) -> None:
        self.rows: dict[Hashable, int] = {}
        self._nodes: list[tuple[int, ...]] = []
        self._edges: list[Edge] = []
        self._entry_count = 0
        self._most_branches: dict[int, tuple[int, ...]] = {FOLDED: (0, 0), SHOWDOWN: (0, 0)}  # by learner

    def add(
        self, key: Hashable, actor: int, street: int, layout: Layout, width: int, edges: list[Edge]
    ) -> int:
        if key not in self.rows:
            self.rows[key] = self._entry_count
            self._entry_count += layout.situations * width
        self._nodes.append((self.rows[key], len(self._edges), *layout[1:], len(edges), width, actor, street))
        self._edges += edges
        node = len(self._nodes) - 1
        self._most_branches[node] = tuple(
            len(edges)
            + (sum if learner == actor else max)(self._most_branches[edge.child][learner] for edge in edges)
            for learner in range(2)
        )
        return node

    def build(self, memories: Bytes, pruning: Pruning) -> Graph:
        nodes = np.array(self._nodes, NODE)
        edges = np.array([(edge.child, edge.amount, edge.slot, edge.ending) for edge in self._edges], EDGE)
        most_branches = max(map(max, self._most_branches.values()))
        return Graph(nodes, edges, memories, self._entry_count, most_branches, pruning)


class Game(Protocol):
    graph: Graph

    def deal(self, count: int, seed: int) -> Deals: ...
