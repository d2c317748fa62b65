import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from benchmarks.rig.services import Dask
from engine.cards.deck import parse_cards
from engine.errors import InputError
from play.compute import capacity as module
from play.compute.capacity import Capacity, Priority
from tests.play.compute.remote_jobs import count_until_stopped, hang_unless_in
from tests.waiting import PATIENCE, wait_for

capacity = Capacity(2)
compute = partial(capacity.run, Priority.PAGE)


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    until = threading.Event()
    with (
        Dask(tmp_path_factory.mktemp("dask")) as cluster,
        ThreadPoolExecutor() as threads,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(module, "_is_the_engines", lambda function: True)
        threads.submit(capacity.stay_linked, cluster.address, until)
        try:
            wait_for(lambda: compute(os.getpid) == cluster.workers[0].pid)
            yield cluster
        finally:
            until.set()


def test_a_call_runs_on_the_worker_and_its_error_comes_through(dask):
    assert compute(os.getpid) == dask.workers[0].pid
    with pytest.raises(InputError):
        compute(parse_cards, "Zz")


def test_progress_comes_back_and_the_order_to_stop_gets_there(dask):
    heard = []
    pid, count = compute(count_until_stopped, watch=lambda count: heard.append(count) or count < 20)
    assert pid == dask.workers[0].pid
    assert heard == sorted(heard)
    assert 20 <= heard[-1] <= count


@pytest.mark.parametrize("part", ["worker", "scheduler"])
def test_a_call_that_the_cluster_loses_runs_here_until_it_is_back(dask, tmp_path, part):
    lost = [dask.workers[0]] if part == "worker" else [dask.scheduler, dask.workers[0]]
    with ThreadPoolExecutor() as threads:
        call = threads.submit(compute, hang_unless_in, os.getpid(), tmp_path / "began")
        wait_for((tmp_path / "began").exists)
        lost[0].kill()
        assert call.result(PATIENCE) == os.getpid()
    assert compute(count_until_stopped, watch=lambda count: count < 3) == (os.getpid(), 3)
    for process in lost:
        process.kill()
        process.start()
    wait_for(lambda: compute(os.getpid) == dask.workers[0].pid)
