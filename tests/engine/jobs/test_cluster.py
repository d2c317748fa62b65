import socket
from threading import Timer

import numpy as np
import psutil
import pytest

from benchmarks.rig.services import Dask
from engine.arena.fields import bench_plans
from engine.arena.match import play_matches
from engine.arena.registry import parse_agent
from engine.blueprint.training import open_game, start_training, train_on_cluster
from engine.errors import InputError
from engine.jobs.executor import InlineExecutor, open_executor
from tests.engine.cli.running import report


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    pytest.importorskip("distributed")
    with Dask(tmp_path_factory.mktemp("dask"), workers=2) as started:
        yield started


@pytest.fixture
def doomed(cluster):
    """A worker for the test to kill."""
    if not psutil.pid_exists(cluster.workers[0].pid):
        cluster.workers[0].start()
    return cluster.workers[0]


def test_the_command_gives_the_same_result_on_a_cluster(cluster):
    match = ("match", "--agent", "reggie", "--opponent", "nit", "--deals", 150)
    remote, local = report(*match, "--cluster", cluster.address), report(*match, "--workers", 1)
    assert remote | {"seconds": 0} == local | {"seconds": 0}


def test_mccfr_trains_on_a_cluster(cluster):
    training = ("train", "--game", "kuhn", "--method", "mccfr", "--iterations", 10_000)
    assert report(*training, "--cluster", cluster.address)["exploitability"] < 0.05  # untrained, 0.46


def test_losing_a_worker_changes_no_match(cluster, doomed):
    plans = bench_plans(parse_agent("bluffr-blueprint"), hands=10_000, seed=3)[:4]
    local = play_matches(plans, InlineExecutor())
    with open_executor(cluster=cluster.address) as executor:
        assert executor.workers == 2
        remote = play_matches(plans, executor, lambda block: doomed.kill())
        assert executor.workers == 1
    for match in range(len(plans)):
        assert local.score(match).hands == 10_000
        np.testing.assert_array_equal(remote.chips(match), local.chips(match))


def test_training_converges_on_leduc_though_a_worker_is_lost(cluster, doomed):
    training = start_training("leduc", seed=1)
    with open_executor(cluster=cluster.address) as executor:
        for number, _ in enumerate(train_on_cluster(training, executor, 300_000)):
            if number == 20:
                Timer(0.02, doomed.kill).start()  # so that it dies inside a round
        assert executor.workers == 1
    leduc = open_game("leduc")
    assert leduc.exploitability(training.state) < 0.05
    assert leduc.value(training.state) == pytest.approx(-0.0856, abs=0.01)


def test_a_scheduler_that_is_not_there_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("engine.jobs.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{not_listening.getsockname()[1]}"
        with pytest.raises(InputError, match=f"cannot reach a Dask scheduler at {address}"):
            open_executor(cluster=address)
