"""A two-player game as flat arrays: all that the trainer knows of hold'em, Kuhn or Leduc."""

from collections.abc import Hashable
from typing import NamedTuple, Protocol

import numpy as np

from engine.arrays import Bytes, Floats, Int32s
from engine.kernel import inlined
from engine.lanes import BLOCK, aligned_zeros

FOLDED, SHOWDOWN = -1, -2
REGRET, AVERAGE = 0, 1  # the learning state is float32 [these two, entry]

# Records rather than parallel arrays, so that visiting a node touches few cache lines.
# Indexes are unsigned, which spares Numba's check for counting from the end.
NODE = np.dtype(
    [
        ("row", "u4"),
        ("first_edge", "u4"),
        ("stake", "f4"),
        ("memory_stride", "u2"),
        ("texture_stride", "u2"),
        ("edge_count", "u1"),
        ("width", "u1"),
        ("actor", "u1"),
        ("street", "u1"),
    ],
    align=True,
)
EDGE = np.dtype(
    [("child", "i4"), ("amount", "f4"), ("pace", "f4"), ("slot", "u2"), ("ending", "u2")], align=True
)


class Edge(NamedTuple):
    """An action. `amount` is what seat 0 wins if it is a fold, or else the child's scale."""

    child: int
    slot: int
    amount: float = 1.0
    ending: int = 0  # what it adds to the hand's past
    pace: float = 1.0  # what its regret counts for


class Layout(NamedTuple):
    """A node's situations: how many, and how far apart those of two memories or two textures are."""

    situations: int
    memory_stride: int = 0
    texture_stride: int = 0


class Graph(NamedTuple):
    """From its row on, a node's entries are [memory, texture, card group, slot]."""

    nodes: np.ndarray  # NODE records
    edges: np.ndarray  # EDGE records
    memories: Bytes  # [street, past]
    entry_count: int
    # Each past of a situation counts by the learner's reach, with each action taken at least this often.
    least_played: float


def new_state(graph: Graph) -> Floats:
    return np.zeros((2, graph.entry_count), np.float32)


class Deals(NamedTuple):
    """A deal is a board, and for each seat a sample of holdings that share no card with the other seat's."""

    roots: Int32s  # [deal, learner]: the node where the traversal starts
    shares: Floats  # [deal, seat, lane]: the part of all holdings that each stands for
    groups: Int32s  # [deal, seat, street, holding]
    textures: Int32s  # [deal, street]
    leads: Floats  # [deal, seat, the other's holding, lane]: 1 if the seat wins a showdown, -1 if it loses


def empty_deals(roots: Int32s, streets: int, holdings: int) -> Deals:
    """For one holding to a seat, or an even number up to a block of lanes."""
    count = len(roots)
    return Deals(
        roots,
        aligned_zeros(count, 2, BLOCK),
        np.zeros((count, 2, streets, holdings), np.int32),
        np.zeros((count, streets), np.int32),
        aligned_zeros(count, 2, holdings, BLOCK),
    )


@inlined
def locate_row(graph: Graph, textures: Int32s, node_index: int, past: int) -> int:
    """Where a node's entries for one past and one board start. `textures` is by street."""
    node = graph.nodes[np.uint64(node_index)]
    memory, texture = graph.memories[node.street, np.uint64(past)], textures[node.street]
    return int(
        node.row + node.width * (np.int64(node.memory_stride * memory) + node.texture_stride * texture)
    )


class GraphBuilder:
    """Collects nodes, children first. Nodes that share a key share their learning state."""

    def __init__(self) -> None:
        self.rows: dict[Hashable, int] = {}
        self._nodes: list[tuple[float, ...]] = []
        self._edges: list[Edge] = []
        self._entry_count = 0

    def add(
        self,
        key: Hashable,
        actor: int,
        street: int,
        stake: int,
        layout: Layout,
        width: int,
        edges: list[Edge],
    ) -> int:
        """`stake` is what a showdown would be for, after a check or a call."""
        if key not in self.rows:
            self.rows[key] = self._entry_count
            self._entry_count += layout.situations * width
        self._nodes.append(
            (self.rows[key], len(self._edges), stake, *layout[1:], len(edges), width, actor, street)
        )
        self._edges += edges
        return len(self._nodes) - 1

    def build(self, memories: Bytes, least_played: float) -> Graph:
        nodes = np.array(self._nodes, NODE)
        edges = np.array(
            [(edge.child, edge.amount, edge.pace, edge.slot, edge.ending) for edge in self._edges], EDGE
        )
        return Graph(nodes, edges, memories, self._entry_count, least_played)


class TrainingGame(Protocol):
    graph: Graph
    average_power: int  # a traversal counts in the average by this power of its number

    def deal(self, count: int, seed: int, holdings: int) -> Deals:
        """With at most so many holdings to a seat."""
