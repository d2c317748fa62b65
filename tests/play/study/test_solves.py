import json
from datetime import timedelta

import numpy as np
import pytest
from django.test import Client
from django.utils import timezone

from engine.cards.deck import mask_of, parse_cards
from engine.cards.holdings import any_two
from engine.cards.range_text import parse_range
from engine.solver.solver import Solver
from engine.solver.spot import parse_spot
from play.compute import queue
from play.compute.runner import runner
from play.study import jobs
from play.study.models import Study
from play.study.views import answers, solves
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


def test_the_full_strategy_can_be_read_at_once_before_the_simplified_one_is_ready(signed_in, pool):
    study = start(signed_in)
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
    assert river["aggressor"] == "oop"
    live = any_two(mask_of(parse_cards(TURN["board"])))
    for name, weights in zip(("oop_range", "ip_range"), end["ranges"], strict=True):
        assert parse_range(river[name]) * live == pytest.approx(weights, abs=0.001)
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
        ({"ip_bets": "2.5x"}, "ip_bets", "it is for raises"),
        ({"rake": "51"}, "rake", "less than or equal to 50"),
        ({"locks": '[{"lines": "check", "scale": {}}]'}, "locks", "the key 'lines' is ignored"),
        ({"locks": "[{"}, "locks", "not valid JSON"),
        (
            {"locks": '[{"line": "bet 7", "scale": {}}]'},
            "locks",
            "choices are: check, bet 2.5, bet 5, bet 10",
        ),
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
    replies = []

    def report_and_cancel(status):
        replies.append(report(status))
        if replies[-1]:
            assert signed_in.get(study).json()["status"]["iterations"] > 0
            signed_in.post(f"{study}cancel/")
        return replies[-1]

    report = queue.report
    monkeypatch.setattr(queue, "report", report_and_cancel)
    monkeypatch.setattr(jobs, "QUICK_BUDGETS", dict.fromkeys(jobs.QUICK_BUDGETS, 0))
    study = start(signed_in)
    pool.run()
    assert (replies, signed_in.get(study).json()["state"]) == ([True, False], "cancelled")
    assert [result["quick"] for result in signed_in.get(study).json()["results"].values()] == [True]


def test_a_second_tab_leaves_the_first_solving_and_a_solved_spot_is_not_solved_again(signed_in, pool):
    first, second = start(signed_in, pot="11"), start(signed_in)
    pool.run()
    assert [signed_in.get(study).json()["state"] for study in (first, second)] == ["done", "done"]
    assert (start(signed_in), pool.waiting) == (second, [])


def test_a_solve_that_is_left_or_crowded_out_says_why(signed_in, monkeypatch):
    monkeypatch.setattr(jobs, "STUDIES_UNDER_WAY", 2)
    oldest, left = start(signed_in, pot="11"), start(signed_in, pot="12")
    start(signed_in, pot="13", replaces=left.split("/")[-2])
    assert "another tab left it" in signed_in.get(left).json()["error"]
    assert signed_in.get(oldest).json()["state"] == "waiting"
    start(signed_in, pot="14")
    assert "you can have 2 under way" in signed_in.get(oldest).json()["error"]
    exact = start(signed_in, TURN, exact="1")
    start(signed_in, TURN, exact="1", pot="11", replaces=exact.split("/")[-2])
    assert "another exact one" in signed_in.get(exact).json()["error"]


def test_a_quick_answer_is_refined_and_an_exact_solve_starts_from_it(signed_in, pool, monkeypatch):
    monkeypatch.setattr(jobs, "QUICK_BUDGETS", dict.fromkeys(jobs.QUICK_BUDGETS, 0))
    spot = TURN | {"simplify": "none", "accuracy": "0.2", "later_bets": "a"}
    study = start(signed_in, spot)
    quick = signed_in.get(study).json()["results"]["full"]
    pool.run()
    refined = signed_in.get(study).json()["results"]["full"]
    assert (quick["quick"], refined["quick"], refined["exact"]) == (True, False, False)
    assert refined["exploitability"] <= 0.2 < quick["exploitability"]

    study = start(signed_in, spot, exact="1")
    assert signed_in.get(study).json()["results"]["full"]["oop_value"] == refined["oop_value"]
    pool.run()
    exact = signed_in.get(study).json()["results"]["full"]
    fields = {"pot": 1000, "stack": 4000, "bets": [0.5, 1], "river_bets": ["a"], "all_in": False}
    whole = parse_spot({name: spot[name] for name in ("board", "oop_range", "ip_range")} | fields)
    solver = Solver(whole.tree(), whole.board, whole.ranges)
    solver.solve(1000, 0.2)
    assert (exact["exact"], exact["groups"], exact["oop_value"]) == (True, 0, pytest.approx(solver.value(0)))


def test_a_lock_is_drafted_over_the_solve_and_then_solved_beside_it_with_rake(signed_in, pool):
    spot = POLARISED | {"bets": "a", "simplify": "none", "rake": "5", "rake_cap": "1"}
    locks = json.dumps([{"line": "all-in", "strategy": {"fold": "middle pocket pair"}}])
    draft = signed_in.post(f"{start(signed_in, spot)}full/?at=1000", {"locks": locks}).json()
    assert draft["trail"][1]["options"][0]["probability"] == 1
    assert (draft["lockedSteps"], draft["unlocked"]) == ([False, True], None)

    study = start(signed_in, spot, locks=locks)
    pool.run()
    root, results = signed_in.get(f"{study}full/").json(), signed_in.get(study).json()["results"]
    assert mean(root, root["mix"][1], "43o") == pytest.approx(1, abs=0.01)
    # Unlocked, a bluff-catcher is laid 1,000 to 1,900 by the capped rake.
    assert mean(root, root["unlocked"]["mix"][1], "43o") == pytest.approx(3 / 1.9 / 12, abs=0.01)
    assert results["full"]["oop_value"] == pytest.approx(950, abs=1)


def test_sizes_are_each_players_own_or_the_usual_and_equal_chips_are_one_choice(signed_in, pool):
    def names(study):
        trail = signed_in.get(f"{study}full/", {"at": "0"}).json()["trail"]
        return [[option["name"] for option in step["options"][1:]] for step in trail]

    spot = TURN | {"simplify": "none"}
    assert names(start(signed_in, spot, aggressor="ip", donk_bets="none", ip_bets="e")) == [[], ["bet 100%"]]
    assert names(start(signed_in, spot, aggressor="ip", bets="")) == [
        ["bet 33%"],
        ["bet 33%", "bet 75%", "bet 150%"],
    ]
    short = start(signed_in, stack="3", bets="20, 50, 100, 200")
    pool.run()
    subsets = signed_in.get(f"{short}full/").json()["sizing"]["subsets"]
    assert [subset["sizes"] for subset in subsets] == [["all-in"], [0.2]]


def test_solves_are_limited_by_the_hour_and_old_ones_are_dropped_unless_named(
    signed_in, stranger, monkeypatch
):
    stranger.studies.create(spot={}, updated_at=timezone.now() - timedelta(days=2))
    monkeypatch.setattr(solves, "SOLVES_PER_HOUR", 5)
    monkeypatch.setattr(answers, "HOUR", 10**10)
    monkeypatch.setattr(jobs, "KEPT_STUDIES", 2)
    spot = POLARISED | {"simplify": "none", "accuracy": "1"}
    named = start(signed_in, spot)
    signed_in.post(f"{named}name/", {"name": "Polar", "address": "at="})
    Study.objects.update(updated_at=timezone.now() - timedelta(days=2))
    statuses = [signed_in.post("/study/solves/", spot | {"pot": pot}).status_code for pot in range(11, 16)]
    assert statuses == [200] * 4 + [429]
    assert sorted(study.spot["pot"] for study in Study.objects.all()) == ["10", "13", "14"]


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
        assert {client.post(study + part).status_code for part in ("cancel/", "full/", "name/")} == {404}
