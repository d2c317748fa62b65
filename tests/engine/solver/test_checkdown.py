import numpy as np
import pytest

from engine.cards.deck import mask_of, parse_cards
from engine.cards.holdings import HOLDING_COUNT, any_two
from engine.cards.range_text import parse_range
from engine.game.rules import FLOP, start_street
from engine.game.tree import Menu, build_tree
from engine.solver.equity import range_equities
from engine.solver.solver import Solver
from engine.solver.symmetry import find_symmetry

POT = 1000
RANGES = {
    "any two, whose sums come nearest to overflowing": any_two(),
    "one hand and a trace of the rest": parse_range("JJ") + np.float32(1e-5),
    "weights of every size": np.exp(np.random.default_rng(0).normal(0, 3, HOLDING_COUNT), dtype=np.float32),
    "an odd number of holdings": parse_range("AsAh,Th9h,8c8d"),
}


@pytest.mark.parametrize("board", ["AdKdQd", "7s7h2c", "Ks8d3c"])
@pytest.mark.parametrize("name", RANGES)
def test_a_flop_without_bets_is_worth_each_holdings_equity(board, name):
    flop = parse_cards(board)
    ranges = any_two(mask_of(flop)), RANGES[name] * any_two(mask_of(flop))
    tree = build_tree(start_street(FLOP, POT, 5 * POT), [Menu(all_in=False)])
    solver = Solver(tree, flop, ranges, symmetry=find_symmetry(flop, *ranges))
    solver.solve(1)
    for seat in range(2):
        held = ranges[seat] > 0
        expected = POT * range_equities(flop, ranges[1 - seat])
        np.testing.assert_allclose(solver.holding_values(seat)[held], expected[held], atol=1e-5 * POT)
