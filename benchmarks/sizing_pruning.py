"""The older way to choose sizes, as a baseline: start from all of them, and alternate solving with pruning.

It solves as accurately as dynamic sizing does, and sees the whole tree, which dynamic sizing never does.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.game.sizes import sized_action
from engine.game.tree import Line, Node, Tree, build_tree
from engine.solver.equity import compatible_weight
from engine.solver.solver import Solver
from engine.solver.spot import Spot
from engine.solver.subsets import DEFAULT_EFFORT, Sizes


class ScoreWeights(NamedTuple):
    """What each measure of a size counts for, once it is scaled from 0 to 1 among the sizes of its node."""

    frequency: float
    value: float  # what the size earns for the holdings that use it
    regret: float  # what those holdings would lose by their next best action


# The best of those tried on spots from another seed.
WEIGHTS = ScoreWeights(frequency=0.2, value=1, regret=0.2)


def restricted_tree(spot: Spot, sizes: Mapping[Line, Sizes]) -> Tree:
    """The spot's tree, with only the given sizes at the given nodes."""
    menu = spot.menus[0]
    menus = {line: replace(menu, bets=kept, raises=kept) for line, kept in sizes.items()}
    return build_tree(spot.start, lambda _betting, line: menus.get(line, menu))


def prune(spot: Spot, seat: int, weights: ScoreWeights = WEIGHTS) -> dict[Line, Sizes]:
    """One size for each of a player's nodes. After each solve, every node loses its lowest scorer."""
    sizes: dict[Line, Sizes] = {}
    while True:
        tree = restricted_tree(spot, sizes)
        crowded = [
            node
            for node in tree.decisions()
            if node.betting.actor == seat and sum(action > 0 for action in node.actions) > 1
        ]
        if not crowded:
            return sizes
        solver = Solver(tree, spot.board, spot.ranges)
        solver.solve(DEFAULT_EFFORT.iterations, DEFAULT_EFFORT.accuracy)
        for node in crowded:
            worst = _lowest_scorer(solver, node, weights)
            left = sizes.get(node.line, spot.menus[0].sizes(node.betting))
            sizes[node.line] = tuple(size for size in left if sized_action(node.betting, size) != worst)


def _lowest_scorer(solver: Solver, node: Node, weights: ScoreWeights) -> int:
    seat, ranges = node.betting.actor, solver.ranges(node.line)
    values = solver.action_values(node.line)
    played = solver.mix(node.line).probabilities * (ranges[seat] * compatible_weight(ranges[1 - seat]))
    bets = [index for index, action in enumerate(node.actions) if action > 0]
    measures = []
    for index in bets:
        frequency, next_best = played[index].sum(), np.delete(values, index, axis=0).max(axis=0)
        regret = (played.sum(axis=0) * np.maximum(values[index] - next_best, 0)).sum()
        measures.append((frequency, (played[index] * values[index]).sum(), regret))
    spread = np.array(measures) - np.min(measures, axis=0)
    scores = spread / np.maximum(spread.max(axis=0), 1e-300) @ np.array(weights)
    return node.actions[bets[int(scores.argmin())]]
