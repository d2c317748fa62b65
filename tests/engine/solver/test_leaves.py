import numpy as np
import pytest

from engine.cards.deck import parse_cards
from engine.cards.range_text import parse_range
from engine.game.rules import CALL, TURN, is_over, pot, start_street
from engine.game.tree import Menu, build_tree
from engine.solver.equity import compatible_weight
from engine.solver.leaves import Leaves
from engine.solver.solver import Solver

BOARD, RANGES = parse_cards("Td9d6hQc"), (parse_range("22+,A2s+,KJo"), parse_range("55-99,A9o+,K7s+"))


class PositionPays(Leaves):
    """The button gains a tenth of every pot that has betting to come."""

    def estimator(self, board, ends):
        gains = np.array([0 if is_over(end) else pot(end) / 10 for end in ends])[:, None]

        def estimate(seat, own, other):
            self.seen[seat] = own, other
            return (2 * seat - 1) * gains * np.array([compatible_weight(reach) for reach in other])

        return estimate

    seen = {}


def solved(menu, leaves):
    solver = Solver(build_tree(start_street(TURN, 1000, 3000), [menu]), BOARD, RANGES, leaves)
    solver.solve(300)
    return solver


def test_an_estimate_adds_to_the_exact_showdown():
    plain, estimated = (solved(Menu(max_bets=0), leaves) for leaves in (Leaves(), PositionPays()))
    assert estimated.value(1) == pytest.approx(plain.value(1) + 100, abs=0.1)


def test_a_solve_converges_on_estimated_leaves_that_see_both_players_reach():
    solver = solved(Menu(bets=(0.5,), max_bets=2), PositionPays())
    assert solver.value(0) + solver.value(1) == pytest.approx(1000, abs=0.1)
    assert solver.exploitability() < 0.1
    own, other = PositionPays.seen[1]
    checks = solver.ranges((CALL,))[0], solver.ranges((CALL,))[1] * solver.mix((CALL,)).chances(CALL)
    assert any(np.allclose(pair, checks, atol=1e-5) for pair in zip(other, own, strict=True))
