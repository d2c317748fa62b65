from datetime import timedelta

import numpy as np
import pytest
from django.test import Client
from django.utils import timezone

from engine.cards.range_text import parse_range
from play.compute import queue
from play.compute.runner import runner
from play.study import jobs
from play.study.models import Study, StudyNode
from play.study.views import solves
from tests.play.study.spots import POLARISED, TURN

pytestmark = pytest.mark.django_db


class HeldQueue:
    """Tasks wait until the test runs them, on its own thread and so in its own transaction."""

    @property
    def waiting(self):
        return queue.unfinished(jobs.solve_study)

    def run(self, count=99):
        all(runner.run_one() for _ in range(count))


@pytest.fixture
def pool():
    return HeldQueue()


def start(client, spot=POLARISED, **changes):
    return f"/study/solves/{client.post('/study/solves/', spot | changes).json()['id']}/"


def mean(node, numbers, hands):
    return np.average(numbers, weights=parse_range(hands) * np.sum(node["ranges"], axis=0))


def test_the_nuts_or_air_match_the_closed_form(signed_in, pool):
    study = start(signed_in)
    pool.run()
    root = signed_in.get(f"{study}simplified/").json()
    assert [option["name"] for option in root["trail"][0]["options"]] == ["check", "all-in"]
    # Three sets of kings among fifteen combinations carry one and a half bluffs.
    assert mean(root, root["mix"][1], "KK") == pytest.approx(1, abs=0.01)
    assert mean(root, root["mix"][1], "43o") == pytest.approx(1.5 / 12, abs=0.01)
    assert mean(root, root["values"][0], "KK") == pytest.approx(1500, abs=30)
    assert mean(root, root["values"][1], "QQ") == pytest.approx(700, abs=5)
    assert mean(root, root["equities"][1], "QQ") == pytest.approx(0.8)
    subsets = root["sizing"]["subsets"]
    assert [subset["sizes"] for subset in subsets] == [["all-in"], [0.5], [0.25]]
    assert [subset["loss"] for subset in subsets] == pytest.approx([0, 30 - 80 / 3, 30 - 24], abs=0.15)

    facing = signed_in.get(f"{study}simplified/", {"at": "1000"}).json()
    assert facing["frequency"] == pytest.approx(0.3, abs=0.01)
    assert facing["trail"][1]["options"][1]["probability"] == pytest.approx(0.5, abs=0.03)
    assert mean(facing, facing["values"][1], "QQ") == pytest.approx(0, abs=10)


def test_the_full_strategy_can_be_read_before_the_simplified_one_is_ready(signed_in, pool):
    study = start(signed_in)
    assert signed_in.get(f"{study}full/").status_code == 404
    pool.run(1)
    assert len(signed_in.get(f"{study}full/").json()["mix"]) == 4
    assert signed_in.get(f"{study}simplified/").status_code == 404


@pytest.mark.parametrize(
    ("wanted", "line", "ending"),
    [("0,0", [0, 0], "showdown"), ("500,-1,0", [500, -1], "fold"), ("0,777", [0], None), ("<b>", [], None)],
)
def test_a_walk_goes_as_far_as_the_tree_allows(signed_in, pool, wanted, line, ending):
    study = start(signed_in)
    pool.run(1)
    node = signed_in.get(f"{study}full/", {"at": wanted}).json()
    assert (node["line"], node["ending"]) == (line, ending)


def test_the_next_street_starts_with_the_ranges_and_chips_that_reach_it(signed_in, pool):
    study = start(signed_in, TURN)
    pool.run(1)
    end = signed_in.get(f"{study}full/", {"at": "1000,0"}).json()
    river = signed_in.get(f"{study}full/next/", {"at": "1000,0", "card": "3h"}).json()
    assert (river["board"], river["pot"], river["stack"]) == ("Ks 9s 5d 2c 3h", "30", "30")
    for name, weights in zip(("oop_range", "ip_range"), end["ranges"], strict=True):
        assert parse_range(river[name]) == pytest.approx(weights, abs=0.001)
    for at, card in (("1000,0", "Ks"), ("1000,0", ""), ("1000", "3h"), ("1000,-1", "3h")):
        assert signed_in.get(f"{study}full/next/", {"at": at, "card": card}).status_code == 422


@pytest.mark.parametrize(
    ("changes", "field", "message"),
    [
        ({"board": "Ks 9s ks"}, "board", "The card Ks appears twice."),
        ({"board": "Ks 9s"}, "board", "three to five cards"),
        ({"oop_range": "KK, banana"}, "oop_range", "Cannot read 'banana'"),
        ({"ip_range": " "}, "ip_range", "This range is empty"),
        ({"ip_range": "KsQs"}, "ip_range", "empty on this board"),
        ({"oop_range": "AhQh", "ip_range": "AhJh"}, "ip_range", "cannot be dealt together"),
        ({"pot": "nan"}, "pot", "Enter a number"),
        ({"stack": "0"}, "stack", "greater than or equal"),
        ({"bets": "0.5"}, "bets", "'0.5' is not a size"),
        ({"raises": "10 20 30 40 50 60"}, "raises", "at most 5"),
        ({"keep_bets": "4"}, "keep_bets", "valid choice"),
        ({"stack": "999", "raises": "30 40 50 60", "max_bets": "5"}, "bets", "river is 600 decisions"),
        (TURN | {"bets": "10 20 30 40 50 60 70 80", "keep_bets": "3"}, "bets", "turn is 80 trial solves"),
    ],
)
def test_a_bad_or_oversized_spot_gets_a_message_at_its_field(signed_in, pool, changes, field, message):
    response = signed_in.post("/study/solves/", POLARISED | changes)
    assert (response.status_code, list(response.json()["fields"])) == (422, [field])
    assert message in response.json()["fields"][field]
    assert not pool.waiting


def test_cancelling_stops_a_running_solve(signed_in, pool, monkeypatch):
    answers = []

    def report_and_cancel(status):
        answers.append(report(status))
        if answers[-1]:
            assert signed_in.get(study).json()["status"]["iterations"] > 0
            signed_in.post(f"{study}cancel/")
        return answers[-1]

    report = queue.report
    monkeypatch.setattr(queue, "report", report_and_cancel)
    study = start(signed_in)
    pool.run()
    assert (answers, signed_in.get(study).json()["state"]) == ([True, False], "cancelled")
    assert not StudyNode.objects.exists()


def test_a_player_has_one_solve_at_a_time_and_a_solved_spot_is_not_solved_again(signed_in, pool):
    first, second = start(signed_in, pot="11"), start(signed_in)
    pool.run()
    assert [signed_in.get(study).json()["state"] for study in (first, second)] == ["cancelled", "done"]
    assert (start(signed_in), pool.waiting) == (second, [])


def test_solves_are_limited_by_the_hour_and_old_ones_are_dropped(signed_in, stranger, monkeypatch):
    stranger.studies.create(spot={}, updated_at=timezone.now() - timedelta(days=2))
    monkeypatch.setattr(solves, "SOLVES_PER_HOUR", 14)
    monkeypatch.setattr(solves, "HOUR", 10**10)
    statuses = [signed_in.post("/study/solves/", POLARISED).status_code for _ in range(15)]
    assert statuses == [200] * 14 + [429]
    assert Study.objects.count() == jobs.KEPT_STUDIES


def test_a_solve_that_runs_too_long_says_so(signed_in, pool, monkeypatch):
    monkeypatch.setattr(jobs, "TIME_LIMIT", 0)
    slow = start(signed_in)
    pool.run()
    assert "passed the limit" in signed_in.get(slow).json()["error"]


def test_a_study_that_an_earlier_release_left_running_is_taken_up(signed_in, player, pool):
    study = player.studies.create(spot=POLARISED, state="running")
    jobs.resume_studies()
    pool.run()
    assert signed_in.get(f"/study/solves/{study.pk}/").json()["state"] == "done"


def test_a_study_is_its_owners_alone(signed_in, stranger, pool):
    study, other = start(signed_in), Client()
    pool.run(1)
    other.force_login(stranger)
    for client in (other, Client()):
        assert {client.get(study + part).status_code for part in ("", "full/", "full/next/")} == {404}
        assert client.post(f"{study}cancel/").status_code == 404
