"""Letting situations that are alike learn from each other.

A fine abstraction sees each situation rarely, so its regrets are mostly noise for a long time. Now and then
each situation's regrets move part of the way toward its neighbours'. The part shrinks as training goes on, so
the real differences between them remain.
"""

from math import log

import numpy as np

from engine.arrays import Floats
from engine.blueprint.abstraction import Abstraction
from engine.blueprint.file import LineEntries
from engine.blueprint.graph import Graph
from engine.kernel import kernel

_FIRST = 5000  # traversals before the first pooling
_SPACING = 1.08  # and the factor by which they grow until the next
_STRONGEST, _FADE = 0.5, 190  # the part is _FADE over the root of the traversals
_ACROSS_KINDS, _ACROSS_EQUITIES = 0.2, 0.4  # of the part, which applies in full across textures


def is_due(before: int, after: int) -> bool:
    return after > _FIRST and int(log(max(before, 1), _SPACING)) < int(log(after, _SPACING))


def pool_regrets(
    regrets: Floats, graph: Graph, abstraction: Abstraction, blocks: list[LineEntries], traversals: int
) -> None:
    part = min(_STRONGEST, _FADE / traversals**0.5)
    for (entries, (memories, textures, _, width), street), paces in zip(blocks, _paces(graph), strict=True):
        line, kinds = regrets[entries], abstraction.kind_counts[street]
        if textures > 1:
            _blend(line.reshape(memories, textures, -1, width), paces, part, False)
        if kinds > 1:
            _blend(line.reshape(-1, kinds, 1, width), paces, part * _ACROSS_KINDS, False)
        if street:
            _blend(line.reshape(memories * textures, -1, kinds, width), paces, part * _ACROSS_EQUITIES, True)


def _paces(graph: Graph) -> Floats:
    """[line, slot], with the lines in the order of their entries."""
    rows, lines = np.unique(graph.nodes["row"], return_inverse=True)
    paces = np.ones((len(rows), graph.nodes["width"].max()), np.float32)
    paces[np.repeat(lines, graph.nodes["edge_count"]), graph.edges["slot"]] = graph.edges["pace"]
    return paces


@kernel
def _blend(regrets: Floats, paces: Floats, part: float, only_adjacent: bool) -> None:
    """Along the second axis of [any, situation, any, slot]. A slot that was never tried stays at zero."""
    outer, count, inner, width = regrets.shape
    # The column after the slots holds the largest regret, or zero.
    before, mean, after = np.empty((count, width + 1)), np.empty(width + 1), np.empty(width + 1)
    for first in range(outer):
        for last in range(inner):
            alike = regrets[first, :, last]
            for slot in range(width + 1):
                mean[slot] = 0
            for situation in range(count):
                before[situation, width] = 0
                for slot in range(width):
                    before[situation, slot] = alike[situation, slot] / paces[slot]
                    before[situation, width] = max(before[situation, width], before[situation, slot])
                for slot in range(width + 1):
                    mean[slot] += before[situation, slot] / count
            if mean[width] == 0:
                continue
            for situation in range(count):
                below, above, largest = max(situation - 1, 0), min(situation + 1, count - 1), -np.inf
                for slot in range(width + 1):
                    target = (before[below, slot] + before[above, slot]) / 2 if only_adjacent else mean[slot]
                    after[slot] = (1 - part) * before[situation, slot] + part * target
                    if slot < width and after[slot] != 0:
                        largest = max(largest, after[slot])
                # Neighbours that disagree would leave no regret positive, and so an even mix.
                lift = max(after[width] - largest, 0.0)
                for slot in range(width):
                    alike[situation, slot] = (after[slot] + lift) * paces[slot] if after[slot] != 0 else 0.0
