import math

import pytest

from engine.bot.dial_costs import dial_costs
from engine.bot.dial_preview import preview_dials
from engine.bot.dials import CENTRED, Dials, checked_dials
from engine.bot.request import DecideRequest, answer_request
from engine.errors import InputError
from engine.game.rules import CALL
from tests.engine.bot.reading import OPEN_CALL, changes, spot

CHECKED_TO, FACING_A_BET = spot(*OPEN_CALL, CALL), spot(*OPEN_CALL, CALL, 500)
WEAK, STRONG = (0, 0.45), (0.75, 1)


def test_aggression_bets_more_and_chiefly_with_strong_hands(blueprint):
    weak, strong = (
        changes(blueprint, FACING_A_BET, dials=Dials(1.0, 0.0), equities=band) for band in (WEAK, STRONG)
    )
    assert strong["bet"] > 0.02
    assert strong["bet"] > 2 * weak["bet"]
    assert strong["fold"] == weak["fold"] == 0


def test_less_aggression_starts_with_the_bluffs(blueprint):
    weak, strong = (
        changes(blueprint, CHECKED_TO, dials=Dials(-1.0, 0.0), equities=band) for band in (WEAK, STRONG)
    )
    assert weak["bet"] < 2 * strong["bet"] <= 0


def test_looseness_calls_with_medium_hands_but_not_with_nothing(blueprint):
    loose = Dials(0.0, 1.0)
    assert changes(blueprint, FACING_A_BET, dials=loose)["call"] > 0.05
    assert changes(blueprint, FACING_A_BET, dials=loose)["bet"] == 0
    river = spot(*OPEN_CALL, CALL, CALL, CALL, CALL, 500)
    assert changes(blueprint, river, dials=loose, equities=(0, 0.15))["call"] == 0


def test_looseness_does_not_call_off_a_stack_with_a_medium_hand(blueprint):
    all_in = spot(*OPEN_CALL, CALL, 9750)
    assert changes(blueprint, all_in, dials=Dials(0.0, 1.0), equities=(0.5, 0.7))["call"] == 0


def test_tightness_folds_weak_hands_and_keeps_strong_ones(blueprint):
    tight = Dials(0.0, -1.0)
    assert changes(blueprint, FACING_A_BET, dials=tight)["fold"] > 0.02
    assert changes(blueprint, FACING_A_BET, dials=tight, equities=(0.85, 1))["fold"] == 0


@pytest.mark.parametrize(("dial", "kind"), [("aggression", "bet"), ("looseness", "fold")])
def test_a_dial_moves_steadily_from_end_to_end(blueprint, dial, kind):
    settings = [Dials(**{dial: setting}) for setting in (-1.0, -0.5, 0.0, 0.5, 1.0)]
    moved = [changes(blueprint, FACING_A_BET, dials=dials)[kind] for dials in settings]
    assert moved[2] == 0
    assert moved == sorted(set(moved), reverse=kind == "fold")


@pytest.mark.parametrize("value", [1.01, -2, math.nan, math.inf])
def test_a_value_out_of_range_is_refused_by_name(value):
    with pytest.raises(InputError, match="aggression must be from -1 to 1"):
        checked_dials(value, 0)
    with pytest.raises(InputError, match="looseness"):
        checked_dials(0, value)


def test_a_request_turns_the_dials(blueprint):
    def folds(looseness):
        requests = [
            DecideRequest(hole=hole, actions=["raise 4"], seed=1, looseness=looseness)
            for hole in ("Qh4d", "Th6d", "Kh7d", "Jh8d", "8h6h", "Ah2d")
        ]
        options = [option for request in requests for option in answer_request(request, blueprint).options]
        return sum(option.probability for option in options if option.action == "fold")

    assert folds(-1) > folds(0) > folds(1)


def test_the_preview_shows_what_the_dials_do(blueprint):
    assert all(view["plain"] == view["adjusted"] for view in preview_dials(blueprint, CENTRED))
    betting, facing = preview_dials(blueprint, Dials(1.0, 1.0))
    assert betting["adjusted"]["bet"] > betting["plain"]["bet"]
    assert facing["adjusted"]["fold"] < facing["plain"]["fold"]
    assert len(facing["cells"]) == 169
    for cell in facing["cells"]:
        assert cell["weight"] == 0 or sum(cell["adjusted"]) == pytest.approx(1, abs=0.002)


def test_both_ends_of_each_dial_have_a_cost_against_three_opponents():
    assert len({(cost["dial"], cost["setting"], cost["opponent"]) for cost in dial_costs()}) == 12
