import os
import signal

import pytest

from engine.cards.deck import parse_cards
from engine.errors import InputError
from play.compute.capacity import Capacity, Priority, WorkerLostError
from tests.play.compute import remote_jobs
from tests.play.compute.remote_jobs import count_until_stopped, hang_once
from tests.waiting import PATIENCE, wait_for


@pytest.fixture(scope="module")
def capacity():
    capacity = Capacity(2)
    capacity.start_workers(2, f"{remote_jobs.__name__}.prepare")
    wait_for(lambda: len({pid_of(capacity, key) for key in (0, None)}) == 2)
    return capacity


def pid_of(capacity, key):
    return capacity.run(Priority.PAGE, os.getpid, key=key)


def test_a_key_keeps_to_one_other_process_apart_from_calls_without_one(capacity):
    assert pid_of(capacity, 7) == pid_of(capacity, 7) != pid_of(capacity, None) != os.getpid()


def test_an_error_comes_through_with_its_place(capacity):
    with pytest.raises(InputError, match="Zz") as raised:
        capacity.run(Priority.PAGE, parse_cards, "Zz")
    assert "parse_cards" in raised.value.__notes__[0]


def test_progress_comes_back_and_the_order_to_stop_gets_there(capacity):
    heard = []
    _, count = capacity.run(Priority.PAGE, count_until_stopped, watch=lambda n: heard.append(n) or n < 1)
    assert heard == [0, count]


def test_a_watch_that_fails_leaves_the_worker_fit_for_use(capacity):
    with pytest.raises(ZeroDivisionError):
        capacity.run(Priority.PAGE, count_until_stopped, watch=lambda n: 1 / n)
    assert capacity.run(Priority.PAGE, abs, -2) == 2


def test_a_dead_worker_costs_a_table_one_call_and_others_nothing(capacity, tmp_path):
    doomed, signs = pid_of(capacity, None), [tmp_path / "table", tmp_path / "page"]
    table, page = map(capacity.submit, (Priority.TABLE, Priority.PAGE), [hang_once] * 2, signs)
    wait_for(lambda: all(sign.exists() for sign in signs))
    os.kill(doomed, signal.SIGKILL)
    assert isinstance(table.exception(PATIENCE), WorkerLostError)
    assert doomed not in (page.result(PATIENCE), capacity.run(Priority.TABLE, os.getpid))
    wait_for(lambda: pid_of(capacity, 0) != pid_of(capacity, None))
