from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from play.compute import queue
from play.compute.runner import TaskRunner, runner

pytestmark = pytest.mark.django_db

STEPS = {}


@task()
def perform(name):
    return STEPS[name].pop(0)()


@pytest.fixture
def plan(monkeypatch):
    def enqueue(name, *steps):
        monkeypatch.setitem(STEPS, name, list(steps))
        perform.enqueue(name)

    return enqueue


def test_asking_twice_does_the_work_once(plan):
    plan("a", lambda: 5)
    perform.enqueue("a")
    assert queue.find(perform, "a") == ("waiting", None, None)
    runner.run_all()
    assert queue.find(perform, "a") == ("done", None, 5)


def test_asking_while_it_runs_has_it_run_once_more_and_never_alongside(plan):
    def ask():
        perform.enqueue("a")
        perform.enqueue("a")
        assert not TaskRunner().run_one()

    plan("a", ask, lambda: "second")
    runner.run_all()
    assert queue.find(perform, "a").result == "second"


def test_a_task_with_more_to_do_lets_the_others_go_first(plan):
    order = []
    plan("a", lambda: order.append("a") or queue.AGAIN, lambda: order.append("a"))
    plan("b", lambda: order.append("b"))
    runner.run_all()
    assert order == ["a", "b", "a"]


def test_progress_is_seen_until_the_task_is_cancelled(plan):
    seen = []

    def work():
        seen.extend([queue.report({"share": 0.5}), queue.find(perform, "a")])
        queue.cancel(perform, "a")
        seen.append(queue.report({"share": 0.6}))
        return queue.AGAIN

    plan("a", work)
    runner.run_all()
    assert seen == [True, ("running", {"share": 0.5}, None), False]
    assert queue.find(perform, "a") is None


def test_a_task_is_taken_back_from_a_dead_runner_but_not_from_a_live_one(plan):
    plan("a", lambda: 5)
    other = TaskRunner()
    other._claim()
    runner.tidy()
    assert queue.find(perform, "a").state == "running"
    other._lock.release()  # as its death would
    runner.tidy()
    runner.run_all()
    assert queue.find(perform, "a").result == 5


def test_a_fault_fails_one_task_and_a_database_that_is_down_only_delays_one(plan):
    def down():
        raise OperationalError

    plan("broken", lambda: 1 / 0)
    plan("unlucky", down, lambda: 5)
    runner.run_all()
    assert [queue.find(perform, name).state for name in ("broken", "unlucky")] == ["failed", "waiting"]
    DBTaskResult.objects.update(run_after=timezone.now())
    assert queue.wait_for(perform, "unlucky", seconds=60).result == 5


def test_old_results_are_dropped(plan):
    plan("a", lambda: 5)
    runner.run_all()
    DBTaskResult.objects.update(finished_at=timezone.now() - timedelta(hours=2))
    runner.tidy()
    assert queue.find(perform, "a") is None
