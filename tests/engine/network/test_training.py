from threading import Event

import numpy as np
import pytest

from engine.cli.leaf_training import train_network
from engine.game.dice import derive_seed
from engine.game.rules import TURN, start_street
from engine.jobs.executor import InlineExecutor
from engine.network.file import read_network
from engine.network.leaves import NetworkLeaves, ValueNetwork
from engine.network_training import fitting, rounds, samples
from engine.network_training.rounds import NetworkTraining, load_network_training
from engine.solver.equity import compatible_weight


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(samples, "TURNS_PER_FLOP", 2)
    monkeypatch.setattr(samples, "FLOP_ITERATIONS", 8)
    monkeypatch.setattr(fitting, "FEWEST_STEPS", 200)
    monkeypatch.setattr(rounds, "ROUNDS", rounds.ROUNDS._replace(first=3))


def test_a_stopped_run_resumes_and_its_network_knows_what_it_was_shown(small, tmp_path):
    out, checkpoint, stop = tmp_path / "network", tmp_path / "checkpoint", Event()
    stop.set()
    assert train_network(NetworkTraining(4), 3, out, checkpoint, InlineExecutor(), stop)["iterations"] == 1
    assert not out.exists()

    training = load_network_training(checkpoint)
    first = training.flops[0][0]
    assert np.array_equal(first.added, samples.solve_samples(ValueNetwork(), derive_seed(4, 0))[0].added)
    assert train_network(training, 3, out, checkpoint, InlineExecutor(), Event())["turn_solves"] == 6
    origin, weights = read_network(out)
    assert (origin.flops, origin.seed) == (3, 4)

    # Through the kernels that play, and averaged over all turns, it still has the sign of what it learned.
    flop, ranges = first.board[:3], first.ranges.astype(np.float32)
    end = start_street(TURN, 1000, round(1000 * first.stack_to_pot))
    estimate = NetworkLeaves(network=ValueNetwork(weights)).estimator(flop, [end])
    for seat in range(2):
        live = ranges[seat] > 0
        found = estimate(seat, ranges[[seat]], ranges[[1 - seat]])[0] / compatible_weight(ranges[1 - seat])
        assert np.corrcoef(found[live], first.added[seat][live])[0, 1] > 0.5
