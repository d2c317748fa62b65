import json

import numpy as np
import pytest

from benchmarks.leaks.prediction import PREDICTORS, log_losses
from benchmarks.leaks.sessions import hidden, session
from engine.cards.deck import parse_cards
from engine.cards.holdings import holding_index
from engine.errors import InputError
from engine.game.rules import CALL, FOLD
from engine.game.view import Public
from engine.modelling.choices import FOLDS
from engine.modelling.evidence import SeenHand, gather_evidence
from engine.modelling.features import STRENGTH
from engine.modelling.fitting import fit_player
from engine.modelling.player import EVERY_HOLDING, ModelledPlayer, PlayerModel
from engine.modelling.prior import prior_mean
from engine.modelling.reference import reference_at
from engine.modelling.straying import likelihood_of
from engine.opponents.self_play import play_seeded
from engine.opponents.styles import STYLES
from tests.engine.leaks.players import FOLDS_BLINDS, hands_of

OPENED = Public((10_000, 10_000), actions=(250,))


@pytest.fixture(scope="module")
def folder(blueprint):
    return fit_player(blueprint, hidden(hands_of(FOLDS_BLINDS))).model


def test_the_slope_is_that_of_the_likelihood_with_hidden_cards(blueprint):
    choices = gather_evidence(blueprint, hidden(hands_of(FOLDS_BLINDS))[:40]).choices
    weights, direction = np.random.default_rng(0).normal(size=(2, *prior_mean().shape))
    above, below = (
        likelihood_of(weights + step * direction, choices).logarithms.sum() for step in (1e-5, -1e-5)
    )
    assert (likelihood_of(weights, choices).slope * direction).sum() == pytest.approx(
        (above - below) / 2e-5, 1e-4
    )


def test_folds_are_learned_although_no_folded_hand_is_shown(blueprint, folder):
    features, sound, _ = reference_at(blueprint, OPENED, EVERY_HOLDING)
    true = FOLDS_BLINDS.moves(OPENED.betting, features, sound)[:, FOLDS]
    folds = folder.mix(blueprint, OPENED).chances(FOLD)
    assert true.mean() > sound[:, FOLDS].mean() + 0.25
    assert folds.mean() == pytest.approx(true.mean(), abs=0.08)
    assert folds[holding_index(*parse_cards("AsAh"))] == 0


def test_a_few_hands_leave_the_model_near_bluffr(blueprint):
    model = fit_player(blueprint, hidden(hands_of(FOLDS_BLINDS))[:4]).model
    sound = reference_at(blueprint, OPENED, EVERY_HOLDING).moves
    assert np.abs(model.chances(blueprint, OPENED)[0] - sound).mean() < 0.08


def test_it_predicts_a_style_better_than_bluffr_and_the_clone_do():
    losses = dict(zip(PREDICTORS, log_losses(session(STYLES["nit"], 300, seed=1)), strict=True))
    assert losses["model"] < min(losses["Bluffr"], losses["clone"])
    assert losses["model, cards hidden"] < min(losses["Bluffr"], losses["clone, cards hidden"])


def test_cards_shown_unasked_are_not_believed(blueprint):
    boasts = [
        hand if number % 9 else hands_of(FOLDS_BLINDS)[number]
        for number, hand in enumerate(hidden(hands_of(FOLDS_BLINDS))[:60])
    ]
    evidence, plain = (gather_evidence(blueprint, one) for one in (boasts, hidden(boasts)))
    assert boasts != hidden(boasts)
    assert np.array_equal(evidence.choices.features, plain.choices.features)


def test_a_mucked_hand_lost(blueprint):
    checked_down = Public((10_000, 10_000), parse_cards("Ks9d7h3c2s"), (CALL,) * 8)
    hand = SeenHand(checked_down, 0, other=parse_cards("Ah4d"))
    mucked, unknown = (
        gather_evidence(blueprint, [one]).choices for one in (hand._replace(mucked=True), hand)
    )
    assert mucked.features[mucked.row_starts[-2] :, STRENGTH].max() < 0.2
    assert unknown.features[unknown.row_starts[-2] :, STRENGTH].max() > 0.8


@pytest.mark.parametrize("depth", [2, 7, 100])
def test_a_model_plays_legally_at_any_depth(blueprint, folder, depth):
    agents = ModelledPlayer(folder, blueprint), STYLES["maniac"]
    hands = [play_seeded(agents[:: 1 - 2 * (seed % 2)], seed, depth) for seed in range(40)]
    assert any(len(mix) > 1 for hand in hands for mix in hand.mixes.values())


def test_a_stored_model_plays_as_it_did(blueprint, folder):
    stored = json.loads(json.dumps(folder.to_json()))
    before, after = (model.mix(blueprint, OPENED) for model in (folder, PlayerModel.from_json(stored)))
    assert after.actions == before.actions
    assert after.probabilities == pytest.approx(before.probabilities, abs=0.02)
    with pytest.raises(InputError, match="only version 1"):
        PlayerModel.from_json(stored | {"version": 2})


def test_one_size_that_was_rounded_to_the_chip_in_several_pots_stays_one_size(blueprint):
    lines = [(to, CALL, round(0.75 * 2 * to), FOLD) for to in (201, 203, 215, 233, 250, 277)]
    hands = [SeenHand(Public((10_000, 10_000), parse_cards("Ks7d2c"), line), 0) for line in lines]
    assert [set(own) for own in fit_player(blueprint, hands).model.sizes.values()] == [{0.75}]
