import threading
import time

import pytest

from engine.jobs.pool import Pool, PoolFullError, Priority

PATIENCE = 30


def occupy(pool, priority):
    """Hold a worker until the returned event is set."""
    started, release = threading.Event(), threading.Event()
    pool.submit(priority, lambda: (started.set(), release.wait(PATIENCE)))
    assert started.wait(PATIENCE)
    return release


def test_results_and_errors_reach_the_caller():
    pool = Pool(3)
    assert pool.submit(Priority.BACKGROUND, pow, 2, 5).result(PATIENCE) == 32
    with pytest.raises(ZeroDivisionError):
        pool.submit(Priority.API, divmod, 1, 0).result(PATIENCE)


def test_lesser_work_leaves_a_worker_for_a_table():
    pool = Pool(3)
    held = [occupy(pool, Priority.BACKGROUND), occupy(pool, Priority.API)]
    waiting = [pool.submit(Priority.BACKGROUND, int), pool.submit(Priority.API, int)]
    assert pool.submit(Priority.TABLE, str, 1).result(PATIENCE) == "1"
    assert not any(future.running() or future.done() for future in waiting)
    for release in held:
        release.set()
    assert [future.result(PATIENCE) for future in waiting] == [0, 0]


def test_a_table_goes_before_work_that_has_waited_longer():
    pool, order = Pool(3), []
    held = [occupy(pool, Priority.TABLE) for _ in range(3)]
    futures = {priority: pool.submit(priority, order.append, priority) for priority in reversed(Priority)}
    for release, priority in zip(held, Priority, strict=True):
        release.set()
        futures[priority].result(PATIENCE)
    assert order == list(Priority)


def test_a_full_pool_says_so_and_a_cancelled_job_makes_room():
    pool, ran = Pool(3), []
    held = [occupy(pool, Priority.TABLE) for _ in range(3)]
    waiting = [pool.submit(Priority.TABLE, ran.append, number) for number in range(6)]
    with pytest.raises(PoolFullError, match="6 table jobs"):
        pool.submit(Priority.TABLE, int)
    assert waiting[0].cancel()
    last = pool.submit(Priority.TABLE, ran.append, 6)
    held[0].set()
    last.result(PATIENCE)
    assert ran == [1, 2, 3, 4, 5, 6]
    for release in held:
        release.set()


def test_the_pool_grows_with_a_cluster_and_shrinks_when_it_goes():
    pool = Pool(3)
    pool.fit_to(4)
    held = [occupy(pool, Priority.TABLE) for _ in range(5)]
    pool.fit_to(0)
    waiting = pool.submit(Priority.TABLE, int)
    held[0].set()
    held[1].set()
    with pytest.raises(TimeoutError):
        waiting.result(0.1)
    for release in held:
        release.set()
    assert waiting.result(PATIENCE) == 0


def test_held_background_work_waits_while_a_table_goes_first_and_then_starts_by_itself():
    pool, started = Pool(3), time.monotonic()
    pool.hold_background(0.3)
    background = pool.submit(Priority.BACKGROUND, time.monotonic)
    assert pool.submit(Priority.TABLE, int).result(30) == 0
    assert background.result(30) >= started + 0.3
