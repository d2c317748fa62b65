import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from play.compute import turns as module
from play.compute.capacity import Capacity
from play.compute.turns import BusyError, Priority, Turn, Turns
from tests.play.compute.remote_jobs import count_until_stopped
from tests.waiting import PATIENCE, wait_for


def starts(turns, turn):
    try:
        turns.begin(turn, 0)
    except BusyError:
        return False
    return True


def join(turns, priority, **kind):
    turns.join(turn := Turn(priority, **kind))
    return turn


def test_a_free_core_goes_to_the_most_urgent():
    turns = Turns(1)
    page, running = join(turns, Priority.PAGE), join(turns, Priority.TABLE)
    waiting = [join(turns, priority) for priority in reversed(Priority)]
    turns.end(page)
    order = []
    while waiting:
        turns.end(running)
        (running,) = [turn for turn in reversed(waiting) if starts(turns, turn)][:1]
        order.append(running.priority)
        waiting.remove(running)
        if running.priority == Priority.TABLE:  # a page never waits for tables alone
            assert [starts(turns, turn) for turn in waiting] == [False, False, True]
    assert order == list(Priority)


def test_a_table_never_waits_for_less_urgent_work():
    turns = Turns(2)
    for priority in (Priority.BACKGROUND, Priority.API, Priority.PAGE):
        assert starts(turns, join(turns, priority))
    assert [starts(turns, join(turns, Priority.TABLE)) for _ in range(3)] == [True, True, False]
    assert starts(turns, join(turns, Priority.TABLE, brief=True))


def test_a_full_line_refuses_at_once_and_one_that_leaves_makes_room():
    turns = Turns(1)
    *_, last = (join(turns, Priority.TABLE) for _ in range(3))
    with pytest.raises(BusyError):
        join(turns, Priority.TABLE)
    turns.end(last)
    join(turns, Priority.TABLE)


def test_swamped_tables_do_not_wait_and_leave_a_core_for_dealing():
    turns = Turns(2)
    turns._asked = 100
    assert starts(turns, join(turns, Priority.TABLE))
    with pytest.raises(BusyError):
        join(turns, Priority.TABLE)


def test_background_work_waits_while_tables_are_crowded_but_not_for_ever():
    turns = Turns(2)
    turns._asked = 20
    turn = join(turns, Priority.BACKGROUND)
    assert not starts(turns, turn)
    turn.since -= module._OVERDUE
    assert starts(turns, turn)


def test_a_long_call_gives_way_and_its_limit_counts_only_its_own_time(monkeypatch):
    monkeypatch.setattr("play.compute.capacity._SLICE", 0.02)
    capacity, heard = Capacity(1), []
    with ThreadPoolExecutor() as threads:
        long = threads.submit(
            capacity.run,
            Priority.BACKGROUND,
            count_until_stopped,
            watch=lambda n: not heard.append(n),
            limit=0.3,
        )
        wait_for(lambda: heard)
        capacity.run(Priority.BACKGROUND, time.sleep, 0.4)
        meanwhile = len(heard)
        assert long.result(PATIENCE)[1] > meanwhile
