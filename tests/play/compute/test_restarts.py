"""Real servers, killed in the middle of their work."""

import subprocess

import psutil
import pytest

from tests.play.client import TableClient
from tests.play.database import execute
from tests.play.study.spots import TURN
from tests.waiting import wait_for


def test_a_study_goes_on_after_a_kill_even_in_a_process_of_its_own(start_server):
    server = start_server()
    with TableClient(server.url) as guest:
        guest.post("/study/solves/", **TURN)
        wait_for(lambda: execute(server, "SELECT 1 FROM study_study WHERE state = 'running'"))
    server.kill()
    assert execute(server, "SELECT state FROM study_study") == [("running",)]
    command = [*server.program, "manage", "run_tasks"]
    with subprocess.Popen(command, env=server.environment, stdout=subprocess.DEVNULL) as tasks:
        try:
            wait_for(lambda: execute(server, "SELECT 1 FROM study_study WHERE state = 'done'"))
            children = psutil.Process(tasks.pid).children()
        finally:
            tasks.kill()
    wait_for(lambda: all(map(has_ended, children)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.usefixtures("ungraded")
def test_a_hand_is_searched_again_after_its_worker_is_killed(server):
    with TableClient(server.url) as table:
        table.send(type="prefer", depth=20)
        table.deal()
        server.workers[0].kill()
        table.call_down()
        table.deal()
        assert table.hand["range"]["source"] == "search"
    assert "starting another" in server.log
