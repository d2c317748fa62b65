"""Playing whole ranges through the earlier streets, to the start of the street that is being hardened."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.blueprint.graph import Graph, locate_row
from engine.blueprint.hardening.boards import Board
from engine.game.dice import pick, roll
from engine.kernel import kernel

_EVENNESS = 0.6  # a line is sampled by this power of how often it is played, so that rare ones come up


class Arrival(NamedTuple):
    node: int
    past: int
    weight: float  # the line's pot and how often it is played, over how often it is sampled; 0 for no line
    ranges: Floats  # [seat, holding], each adding up to 1
    loose_ranges: Floats  # the same, if every holding takes every action at least now and then


@kernel
def arrive(graph: Graph, strategy: Floats, board: Board, root: int, seed: int) -> Arrival:
    ranges = np.full((2, len(board.masks)), 1 / len(board.masks), np.float32)
    loose_ranges = ranges.copy()
    index, past, weight, step = int(np.int64(root)), 0, 1.0, 0
    while graph.nodes[index].street < board.street:
        node = graph.nodes[index]
        edges = graph.edges[node.first_edge : node.first_edge + node.edge_count]
        row, groups = locate_row(graph, board.textures, index, past), board.groups[node.street]
        reach, loose = ranges[node.actor], loose_ranges[node.actor]

        played = np.zeros(len(edges))
        for group, mass in enumerate(np.bincount(groups, reach)):
            for action, edge in enumerate(edges):
                if edge.child >= 0:
                    played[action] += mass * strategy[row + group * node.width + edge.slot]
        if not played.any():
            return Arrival(index, past, 0.0, ranges, loose_ranges)
        sampled = played**_EVENNESS / (played**_EVENNESS).sum()
        action = pick(sampled, roll(seed, step))
        edge = edges[action]

        for holding, group in enumerate(groups):
            chance = strategy[row + group * node.width + edge.slot]
            reach[holding] *= chance / played[action]
            loose[holding] *= max(chance, graph.least_played)
        loose /= loose.sum()
        weight *= edge.amount * played[action] / sampled[action]
        index, past, step = int(np.int64(edge.child)), past + edge.ending, step + 1
    return Arrival(index, past, weight, ranges, loose_ranges)
