import numpy as np
import pytest

from engine.game.rake import Rake
from engine.game.rules import CALL, FOLD, start_hand
from engine.game.tree import Menu
from engine.search.preflop_menus import PreflopSizes
from engine.solver.leaves import Leaves
from engine.solver.preflop import PreflopSolver
from tests.engine.solver.brute_force import BruteForce
from tests.engine.solver.test_solver import POT, SMALL, WIDE, always, random_ranges, solved

RAKE = Rake(0.1, cap=170)


@pytest.mark.parametrize(
    ("board", "menus", "holdings"),
    [("Td9d6hQc2s", [WIDE], 60), ("Td9d6hQc", [SMALL, Menu()], 20), ("Td9d6h", [SMALL], 6)],
)
def test_raked_values_and_exploitability_match_brute_force(board, menus, holdings):
    solver = solved(board, menus, random_ranges(holdings), leaves=Leaves(rake=RAKE))
    slow = BruteForce(solver, RAKE)
    values = [slow.value(seat) for seat in range(2)]
    assert [solver.value(0), solver.value(1)] == pytest.approx(values, abs=0.01)
    gains = sum(slow.value(seat, best=True) for seat in range(2)) - sum(values)
    assert solver.exploitability() == pytest.approx(50 * gains / POT, abs=0.01)
    assert solver.holding_values(0, [CALL]) == pytest.approx(slow.holding_values(0, [CALL]), abs=0.05)


def push_or_fold(rake, reply=None):
    solver = PreflopSolver(PreflopSizes("push-fold").tree(start_hand((1000, 1000)), ()), Leaves(rake=rake))
    if reply is not None:
        solver.lock((), always(1000))
        solver.lock((1000,), always(reply))
    solver.solve(300)
    return solver


def test_before_the_flop_only_a_called_pot_is_raked():
    assert push_or_fold(RAKE, FOLD).value(1) == pytest.approx(100, abs=0.01)
    assert push_or_fold(RAKE, CALL).value(1) == pytest.approx(-170 / 2, abs=0.01)


def test_rake_tightens_the_call_of_a_shove_and_the_solve_still_converges():
    plain, raked = push_or_fold(Rake()), push_or_fold(RAKE)
    assert np.mean(raked.mix([1000]).chances(CALL)) < np.mean(plain.mix([1000]).chances(CALL)) - 0.03
    assert 0 < raked.exploitability() < 0.05
