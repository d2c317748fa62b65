"""Dynamic sizing at the table: the searching player bets one size, chosen for the street in hand."""

import math
from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.cards.holdings import HOLDING_COUNT
from engine.game.rules import BIG_BLIND_SEAT, CALL
from engine.search.menus import Sizes
from engine.search.resolve import check_deadline
from engine.search.subgame import Subgame
from engine.solver.equity import holding_strengths
from engine.solver.runouts import Cards
from engine.solver.subsets import Effort, SizingNode, compare_subsets

CANDIDATES = (0.25, 0.5, 0.75, 1.25, 2.0)  # of the pot
SAMPLED_HOLDINGS = 128  # of each range, on which the sizes are compared
EFFORT = Effort(accuracy=0.2, iterations=120)
BUDGET_LEFT = 0.6  # of a street's budget, once the size is chosen


def with_chosen_size(subgame: Subgame, seat: int, deadline: float = math.inf) -> Subgame:
    """The other player keeps the whole menu, and raises keep the blueprint's sizes."""
    first, second = (_sample(weights, subgame.board) for weights in subgame.ranges)
    sizes, line = subgame.sizes, () if seat == BIG_BLIND_SEAT else (CALL,)
    assert isinstance(sizes, Sizes)
    node = SizingNode(subgame.board, subgame.start, (first, second), sizes.max_bets, subgame.leaves, line)
    chosen = compare_subsets(node, CANDIDATES, 1, EFFORT, on_solve=lambda _: check_deadline(deadline)).chosen
    bets = tuple(chosen if bettor == seat else own for bettor, own in enumerate(sizes.bets))
    return replace(subgame, sizes=sizes._replace(bets=bets), budget=subgame.budget * BUDGET_LEFT)


def _sample(weights: Floats, board: Cards) -> Floats:
    """Holdings at even steps of weight from the weakest to the strongest, which keeps the range's shape."""
    order = np.argsort(holding_strengths([board], np.arange(HOLDING_COUNT))[:, 0], kind="stable")
    running = np.cumsum(weights[order], dtype=np.float64)
    steps = (np.arange(SAMPLED_HOLDINGS) + 0.5) * running[-1] / SAMPLED_HOLDINGS
    return np.bincount(order[np.searchsorted(running, steps)], minlength=HOLDING_COUNT).astype(np.float32)
