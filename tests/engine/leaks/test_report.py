import math

import pytest

from benchmarks.leaks.planted import Plant, true_cost
from benchmarks.leaks.sessions import hidden
from engine.cards.deck import parse_cards
from engine.game.rules import BIG_BLIND, CALL, FOLD
from engine.game.view import Public, View
from engine.leaks.pricing import largest_all_in
from engine.leaks.report import find_leaks
from engine.leaks.response import BestResponse, SolvedStreet
from engine.leaks.versus import grade_against
from engine.modelling.choices import CALLS, FOLDS, SPOTS
from engine.modelling.fitting import fit_player
from engine.preflop.charts import button_value
from tests.engine.leaks.players import FOLDS_BLINDS, FOLDS_RIVERS, hands_of

DEALT = Public((10_000, 10_000))


def test_a_big_blind_who_always_folds_loses_the_blind(blueprint):
    street = SolvedStreet(blueprint, DEALT, seat=0)
    locks = street.locks(SPOTS.index("vs-open"), lambda _betting, _features, sound: 0 * sound + (1, 0, 0), 0)
    gain = BestResponse(street, locks).gain
    # Only aces and the like do better, by limping.
    assert BIG_BLIND - 1 < gain + button_value(blueprint, DEALT) < BIG_BLIND + 25


@pytest.mark.parametrize(
    ("plant", "count"), [(FOLDS_BLINDS, 300), (FOLDS_RIVERS, 500)], ids=lambda one: str(one)[:25]
)
def test_a_planted_leak_is_found_and_priced_within_the_margin(blueprint, plant, count):
    hands = hands_of(plant, count=count)
    (leak,) = find_leaks(blueprint, hands).report["leaks"]
    assert leak["spot"] == plant.spot
    cost, unsure = true_cost(plant, hands, 24, seed=9)
    assert abs(leak["bb_per_100"] - cost) < math.hypot(leak["margin"], unsure)
    assert leak["description"].startswith("You fold ")
    assert ", up from " in leak["description"]
    assert {example["played"] for example in leak["examples"]} == {"fold"}


def test_bluffr_itself_has_no_leak(blueprint):
    for hands in (hands_of(count=600), hidden(hands_of(count=600))):
        report = find_leaks(blueprint, hands).report
        assert (report["leaks"], report["more_hands_needed"]) == ([], 0)


def test_calling_raises_says_nothing_of_calling_a_shove(blueprint):
    spot, street = SPOTS.index("vs-open"), SolvedStreet(blueprint, DEALT, seat=0)
    calls = Plant("vs-open", FOLDS, CALLS).moves
    assert [
        lock.line for lock in street.locks(spot, calls, largest_all_in(hands_of(FOLDS_BLINDS), spot))
    ] == [(250,)]


def test_folding_the_worst_hand_loses_against_one_who_folds_more(blueprint):
    model, view = fit_player(blueprint, hands_of(FOLDS_BLINDS)).model, View(parse_cards("7h2c"), DEALT)
    folded, raised = (grade_against(view, action, blueprint, model) for action in (FOLD, 250))
    assert folded.loss > 0.3 * BIG_BLIND
    assert raised.loss == 0


def test_a_river_bluff_wins_the_pot_from_one_who_never_calls(blueprint):
    model = fit_player(blueprint, hands_of(FOLDS_RIVERS, count=500)).model
    river = Public((10_000, 10_000), parse_cards("Ks9d7h3c2s"), (250, *[CALL] * 6))
    grade = grade_against(View(parse_cards("5h4d"), river), CALL, blueprint, model)
    assert grade.played.value < 10
    assert 250 < grade.loss < 500
