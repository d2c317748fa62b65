import numpy as np
import pytest

from engine.blueprint.export import export_blueprint
from engine.blueprint.file import read_blueprint, write_blueprint
from engine.blueprint.training import (
    load_checkpoint,
    open_game,
    save_checkpoint,
    start_training,
    train_locally,
)
from engine.errors import InputError


def train(training, until, threads=1):
    for _ in train_locally(training, threads, until):
        pass
    return training


@pytest.mark.parametrize(("game", "value", "reached"), [("kuhn", -1 / 18, 0.003), ("leduc", -0.0856, 0.02)])
def test_the_trainer_finds_the_known_value_as_exploitability_falls(game, value, reached):
    training, toy = start_training(game, seed=3), open_game(game)
    gaps = [toy.exploitability(train(training, until).state) for until in (2000, 50_000, 1_000_000)]
    assert gaps[0] > gaps[1] > gaps[2] >= 0
    assert gaps[2] < reached
    assert toy.value(training.state) == pytest.approx(value, abs=0.002)


@pytest.mark.parametrize(("game", "known"), [("kuhn", 11 / 24), ("leduc", 2.373611)])
def test_playing_evenly_is_as_exploitable_as_is_known(game, known):
    assert open_game(game).exploitability(start_training(game, 0).state) == pytest.approx(known, abs=1e-5)


def test_a_resumed_run_ends_exactly_where_an_unbroken_one_does(tmp_path):
    broken = start_training("v2", seed=5)
    next(train_locally(broken, 1, 8000))
    save_checkpoint(broken, tmp_path / "run")
    resumed = train(load_checkpoint(tmp_path / "run", "v2"), 8000)
    assert np.array_equal(resumed.state, train(start_training("v2", seed=5), 8000).state)
    assert not np.array_equal(resumed.state, train(start_training("v2", seed=6), 8000).state)


def test_a_checkpoint_of_another_game_is_refused(tmp_path):
    save_checkpoint(start_training("kuhn", 0), tmp_path / "run")
    with pytest.raises(InputError, match="checkpoint of kuhn, not of v2"):
        load_checkpoint(tmp_path / "run", "v2")


def test_a_blueprint_trained_on_two_threads_survives_its_file(tmp_path):
    blueprint = export_blueprint(train(start_training("v2", 1), 4000, threads=2), "brief")
    write_blueprint(blueprint, tmp_path / "brief")
    again = read_blueprint(tmp_path / "brief")
    assert again.description == blueprint.description
    assert np.array_equal(again.strategy, blueprint.strategy)
    assert (again.iterations, again.abstraction.version) == (4000, 2)
    assert again.situations > 10_000
