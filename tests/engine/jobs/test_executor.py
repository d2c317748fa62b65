import itertools
import operator
import os
import time

import psutil
import pytest

from engine.jobs.executor import open_executor, run_jobs

KINDS = {"inline": (1, False), "threads": (2, True), "processes": (2, False)}


@pytest.fixture(params=KINDS.values(), ids=KINDS, scope="module")
def executor(request):
    workers, threads = request.param
    with open_executor(workers, threads=threads) as opened:
        yield opened


def test_results_come_in_order_from_an_endless_supply_of_jobs(executor):
    results = run_jobs(executor, operator.mul, ((number, number) for number in itertools.count()))
    assert list(itertools.islice(results, 30)) == [number**2 for number in range(30)]


def test_a_failing_job_raises_in_the_caller(executor):
    with pytest.raises(ZeroDivisionError):
        list(run_jobs(executor, operator.truediv, [(1, 1), (1, 0)]))


def test_prepare_reaches_every_worker(tmp_path):
    with open_executor(2) as executor:
        executor.prepare(os.chdir, tmp_path)
        busy = executor.submit(time.sleep, 0.2)
        folders = set(run_jobs(executor, os.getcwd, [()] * 20))
        busy.result()
        folders |= set(run_jobs(executor, os.getcwd, [()] * 20))
    assert folders == {str(tmp_path.resolve())}


def test_what_a_worker_prints_stays_out_of_standard_output(capfd):
    with open_executor(2) as executor:
        executor.submit(print, "thinking").result()
    assert tuple(capfd.readouterr()) == ("", "thinking\n")


def test_closing_ends_a_worker_in_the_middle_of_a_job():
    with open_executor(2) as executor:
        worker = psutil.Process(executor.submit(os.getpid).result())
        executor.submit(time.sleep, 3600)
        executor.submit(time.sleep, 3600)
    assert not worker.is_running()
