import numpy as np
import pytest

from engine.drills.rating import FEWEST, NOISE_AT_START, POINTS_TO_HALVE, START, WINDOW, Form, RatedDecision

POT = 100  # one big blind, so that a loss in pots is one in the rating's own unit


def model_player(points, count, seed, widest_gap=1.5):
    """Chooses between a fold and a call as the model of that rating does."""
    dice, noise = np.random.default_rng(seed), NOISE_AT_START * 0.5 ** ((points - START) / POINTS_TO_HALVE)
    gaps = dice.uniform(0.02, widest_gap, count)
    errs = dice.random(count) < 1 / (1 + np.exp(gaps / noise))
    return [
        RatedDecision((-1, 0), (0, gap * POT), 1, POT, gap * POT * err)
        for gap, err in zip(gaps, errs, strict=True)
    ]


@pytest.mark.parametrize("points", [1300, 1500, 1900])
def test_the_margin_covers_a_players_true_rating_about_as_often_as_it_claims(points):
    ratings = [Form(model_player(points, 300, seed)).rating() for seed in range(40)]
    assert np.mean([abs(one.points - points) <= one.margin for one in ratings]) >= 0.85
    assert np.mean([one.margin for one in ratings]) < 3 * np.std([one.points for one in ratings])


def test_easier_decisions_do_not_raise_a_rating():
    easy, hard = (model_player(1700, WINDOW, 0, widest_gap) for widest_gap in (4, 0.8))
    assert sum(one.loss for one in hard) > 2 * sum(one.loss for one in easy)
    assert Form(easy).rating().points == pytest.approx(Form(hard).rating().points, abs=60)


def test_decisions_with_nothing_to_lose_say_nothing():
    run, level = model_player(1900, 100, 0), RatedDecision((-1, 0), (0, 0.5), 1, POT, 0)
    assert Form(run + [level] * 200).rating()[:2] == Form(run).rating()[:2]


def test_a_rating_waits_for_a_few_decisions_and_forgets_old_ones():
    old, new = model_player(900, 500, 0), model_player(2000, WINDOW, 1)
    form = Form(old + new)
    assert Form([]).rating() is form.rating(FEWEST - 1) is None
    assert form.rating() == Form(new).rating()
    assert form.rating(500) == Form(old).rating()
