"""Dynamic sizing at the table: the searching player bets one size, chosen for the street in hand."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.cards.holdings import HOLDING_COUNT
from engine.game.rules import BIG_BLIND_SEAT, CALL
from engine.search.leaves import leaves_for
from engine.search.street import Street, check_deadline
from engine.solver.equity import holding_strengths
from engine.solver.runouts import Cards
from engine.solver.subsets import Effort, SizingNode, compare_subsets

CANDIDATES = (0.25, 0.5, 0.75, 1.25, 2.0)  # of the pot
SAMPLED_HOLDINGS = 128  # of each range, on which the sizes are compared
EFFORT = Effort(accuracy=0.2, iterations=120)
BUDGET_LEFT = 0.6  # of a street's budget, once the size is chosen


def with_chosen_size(street: Street, seat: int, deadline: float | None = None) -> Street:
    """The other player keeps the whole menu, and raises keep the blueprint's sizes."""
    first, second = (_sample(weights, street.board) for weights in street.ranges)
    leaves = leaves_for(street.board, street.later_betting)
    line = () if seat == BIG_BLIND_SEAT else (CALL,)
    situation = SizingNode(street.board, street.start, (first, second), street.sizes.max_bets, leaves, line)
    chosen = compare_subsets(
        situation, CANDIDATES, 1, EFFORT, on_solve=lambda _: check_deadline(deadline)
    ).chosen
    bets = tuple(chosen if bettor == seat else own for bettor, own in enumerate(street.sizes.bets))
    return replace(street, sizes=street.sizes._replace(bets=bets), budget=street.budget * BUDGET_LEFT)


def _sample(weights: Floats, board: Cards) -> Floats:
    """Holdings at even steps of weight from the weakest to the strongest, which keeps the range's shape."""
    order = np.argsort(holding_strengths([board], np.arange(HOLDING_COUNT))[:, 0], kind="stable")
    running = np.cumsum(weights[order], dtype=np.float64)
    steps = (np.arange(SAMPLED_HOLDINGS) + 0.5) * running[-1] / SAMPLED_HOLDINGS
    return np.bincount(order[np.searchsorted(running, steps)], minlength=HOLDING_COUNT).astype(np.float32)
