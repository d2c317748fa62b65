import numpy as np
import pytest

from engine.errors import InputError
from engine.opponents.cloning import HoldOut, hold_back, make_clone
from engine.opponents.model_file import load_network
from engine.opponents.network import count_parameters, predict
from engine.opponents.self_play import self_play
from engine.opponents.training import forward, gradients, train


@pytest.fixture(scope="module")
def examples():
    return self_play(400, seed=5)


def test_training_and_play_compute_the_same_probabilities(examples):
    network = load_network()
    rows = zip(examples.features, examples.legal.tolist(), strict=True)
    one_by_one = [predict(network, features, tuple(legal)) for features, legal in rows]
    assert np.allclose(one_by_one, forward(network, examples.features, examples.legal)[1])


def test_gradients_match_finite_differences(examples):
    network, targets = load_network(), np.eye(4)[examples.choices]
    slopes = gradients(network, examples.features, examples.legal, targets)

    def loss():
        return -np.log((forward(network, examples.features, examples.legal)[1] * targets).sum(axis=1)).mean()

    for part, slope in zip(network, slopes, strict=True):
        for place in range(0, part.size, 23):
            before = loss()
            part.flat[place] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(slope.flat[place], abs=1e-5)


def test_the_seed_decides_the_network(examples):
    first, again, other = (train(examples, seed).hidden_weights for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).all()


@pytest.mark.parametrize("unit", list(HoldOut))
def test_no_hand_or_player_is_on_both_sides_of_the_split(examples, unit):
    owners, held = getattr(examples, unit.value), hold_back(examples, 0, unit)
    assert not set(owners[held]) & set(owners[~held])
    assert len(set(owners[held])) == len(set(owners)) // 5


def test_the_report_adds_up_and_the_clone_beats_guessing(examples):
    network, report = make_clone(examples, seed=0)
    assert count_parameters(network) == 628
    assert np.sum(report.confusion) == report.held_out_decisions < report.decisions / 3
    assert sum(street.decisions for street in report.streets.values()) == report.held_out_decisions
    assert report.accuracy > report.majority_accuracy + 0.05
    assert report.log_loss < report.baseline_log_loss


def test_held_out_decisions_teach_nothing(examples):
    held = hold_back(examples, 0, HoldOut.HANDS)
    altered = examples._replace(choices=np.where(held, 1, examples.choices))
    assert (make_clone(examples, 0)[0].hidden_weights == make_clone(altered, 0)[0].hidden_weights).all()


def test_too_little_to_learn_from_is_refused(examples):
    with pytest.raises(InputError, match="cloning needs 20"):
        make_clone(examples.where(examples.hands == 0), 0)
    with pytest.raises(InputError, match="players needs at least two"):
        make_clone(examples.where(examples.players == 0), 0, HoldOut.PLAYERS)
