from collections import Counter

import numpy as np
import pytest

from benchmarks.styles import street_shares
from engine.game.dealer import choose
from engine.game.rules import CALL, FOLD, is_legal
from engine.opponents.choices import choice_actions, choice_of, open_choices
from engine.opponents.model_file import load_network
from engine.opponents.reggie import Clone
from engine.opponents.self_play import self_play
from engine.opponents.training import forward
from tests.engine.opponents.spots import erratic_hands, erratic_views, view


@pytest.fixture(scope="module")
def reggie():
    return Clone(load_network())


def test_he_gives_every_legal_choice_a_chance_and_no_other(reggie):
    for spot in erratic_views(200):
        mix = reggie.act(spot, 0)
        assert len(mix) == sum(open_choices(spot.betting))
        assert all(is_legal(spot.betting, action) for action in mix)
        assert sum(mix.values()) == pytest.approx(1)


def test_any_legal_action_is_an_open_choice_and_each_choice_is_its_own():
    for betting, action in (step for hand in erratic_hands(400) for step in hand.public.steps):
        legal = open_choices(betting)
        assert legal[choice_of(betting, action)]
        for choice, own in enumerate(choice_actions(betting)):
            assert not legal[choice] or choice_of(betting, own) == choice


def test_he_samples_his_mix_instead_of_taking_its_likeliest_action(reggie):
    spot = view("Jc8d")
    mix = reggie.act(spot, 0)
    drawn = Counter(choose(reggie, spot, seed)[0] for seed in range(3000))
    assert max(mix.values()) < 0.7
    assert {action: drawn[action] / 3000 for action in mix} == pytest.approx(mix, abs=0.03)


def test_he_folds_trash_calls_in_position_and_bets_good_hands(reggie):
    assert reggie.act(view("7c2d", "Ah Kd 9s", (250, CALL, 400)), 0)[FOLD] > 0.7
    assert reggie.act(view("9c8d", "Ah 9s 4d", (250, CALL, 300)), 0)[CALL] > 0.6
    assert reggie.act(view("AcQd", "Ah 9s 4d", (250, CALL, CALL)), 0)[CALL] < 0.4


def test_he_predicts_hands_that_he_never_saw(reggie):
    fresh = self_play(1200, seed=987)
    accuracy = np.mean(
        forward(reggie.network, fresh.features, fresh.legal)[1].argmax(axis=1) == fresh.choices
    )
    assert accuracy >= max(0.66, np.bincount(fresh.choices).max() / len(fresh.choices) + 0.05)


def test_in_play_his_frequencies_by_street_are_within_five_points_of_the_populations(reggie):
    assert np.abs(np.subtract(street_shares(reggie, 4000), street_shares(None, 4000))).max() < 5
