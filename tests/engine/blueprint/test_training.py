from itertools import islice

import numpy as np
import pytest
from pydantic import RootModel

from engine.blueprint.export import export_blueprint
from engine.blueprint.file import read_blueprint, write_blueprint
from engine.blueprint.mixes import holding_mix
from engine.blueprint.training import (
    load_checkpoint,
    open_game,
    save_checkpoint,
    start_training,
    train_locally,
    train_on_cluster,
)
from engine.cards.deck import parse_cards
from engine.errors import InputError
from engine.game.rules import CALL, FOLD
from engine.game.view import Public, View
from engine.jobs.executor import open_executor
from engine.tensor_file import write_tensor_file

each_method = pytest.mark.parametrize("method", ["vector", "mccfr"])


def train(training, until, threads=1):
    for _ in train_locally(training, threads, until):
        pass
    return training


@each_method
@pytest.mark.parametrize(("game", "value", "reached"), [("kuhn", -1 / 18, 0.003), ("leduc", -0.0856, 0.02)])
def test_the_trainer_finds_the_known_value_as_exploitability_falls(method, game, value, reached):
    training, toy = start_training(game, 3, method), open_game(game)
    gaps = [toy.exploitability(train(training, until).state) for until in (2000, 50_000, 1_000_000)]
    assert gaps[0] > gaps[1] > gaps[2] >= 0
    assert gaps[2] < reached
    assert toy.value(training.state) == pytest.approx(value, abs=0.002)


@pytest.mark.parametrize(("game", "known"), [("kuhn", 11 / 24), ("leduc", 2.373611)])
def test_playing_evenly_is_as_exploitable_as_is_known(game, known):
    assert open_game(game).exploitability(start_training(game, 0).state) == pytest.approx(known, abs=1e-5)


def test_mccfr_converges_when_workers_learn_on_copies():
    training = start_training("leduc", 1, "mccfr")
    with open_executor(2, threads=True) as executor:
        for _ in train_on_cluster(training, executor, 1_000_000):
            pass
    assert open_game("leduc").exploitability(training.state) < 0.025


def test_mccfr_learns_which_hands_call_a_shove_and_says_how_it_learned():
    blueprint = export_blueprint(train(start_training("v2", 1, "mccfr"), 150_000, threads=1), "brief")
    shoved = Public((10_000, 10_000), (), (10_000,))
    for hole, action in (("AsAd", CALL), ("KsKd", CALL), ("7c2d", FOLD), ("8c3d", FOLD)):
        actions, mix = holding_mix(blueprint, View(parse_cards(hole), shoved), 0)
        assert dict(zip(actions, mix, strict=True))[action] > 0.9
    assert blueprint.description.method.startswith("External-sampling MCCFR")


@each_method
def test_a_resumed_run_ends_exactly_where_an_unbroken_one_does(method, tmp_path):
    broken = start_training("v2", 5, method)
    list(islice(train_locally(broken, 1, 6000), 3))
    save_checkpoint(broken, tmp_path / "run")
    resumed = train(load_checkpoint(tmp_path / "run", "v2", method), 6000)
    assert np.array_equal(resumed.state, train(start_training("v2", 5, method), 6000).state)
    assert not np.array_equal(resumed.state, train(start_training("v2", 6, method), 6000).state)


def test_a_checkpoint_of_another_game_is_refused(tmp_path):
    save_checkpoint(start_training("kuhn", 0), tmp_path / "run")
    with pytest.raises(InputError, match="checkpoint of kuhn, not of v2"):
        load_checkpoint(tmp_path / "run", "v2")


def test_a_checkpoint_that_names_no_method_goes_on_by_vector_cfr_alone(tmp_path):
    state = train(start_training("kuhn", 4), 1000).state
    stored = {"game": "kuhn", "seed": 4, "iterations": 1000, "seconds": 0.1, "core_seconds": 0.1}
    write_tensor_file(tmp_path / "run", "checkpoint", 2, RootModel(stored), {"state": state})

    resumed = load_checkpoint(tmp_path / "run", "kuhn")
    assert (resumed.progress.method, resumed.progress.iterations) == ("vector", 1000)
    assert np.array_equal(resumed.state, state)
    with pytest.raises(InputError, match="trained with --method vector, not mccfr"):
        load_checkpoint(tmp_path / "run", "kuhn", "mccfr")


def test_a_blueprint_trained_on_two_threads_survives_its_file(tmp_path):
    blueprint = export_blueprint(train(start_training("v2", 1), 4000, threads=2), "brief")
    write_blueprint(blueprint, tmp_path / "brief")
    again = read_blueprint(tmp_path / "brief")
    assert again.description == blueprint.description
    assert np.array_equal(again.strategy, blueprint.strategy)
    assert (again.iterations, again.abstraction.version) == (4000, 2)
    assert again.situations > 10_000
