"""Drill this, from Study and from Review."""

import io
import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from engine.game.rules import CALL, FOLD
from engine.histories.pokerstars_writer import write_hand
from play.compute.runner import runner
from play.review import importing
from play.study.models import Study
from play.train.models import Mistake, StoredLesson
from tests.engine.histories.samples import six_max_record
from tests.play.study.spots import POLARISED
from tests.play.train.conftest import grade_all

NEVER_BLUFFS = json.dumps([{"line": "", "strategy": {"check": "43o", "all-in": "KK"}}])


def solved(client, **changes):
    spot = POLARISED | {"bets": "all in", "simplify": "none"} | changes
    number = client.post("/study/solves/", spot).json()["id"]
    runner.run_all()
    return number


def test_a_study_node_is_drilled_with_its_own_ranges_and_locks(trainee, signed_in, player, pass_days):
    free = trainee.answer(trainee.deal(f"study={solved(signed_in)}&at=1000"), CALL)
    assert free["mark"] == "Best"
    assert re.search("equity against Bluffr's range, (about|just .*) the 33%", free["why"])

    drill = trainee.deal(f"study={solved(signed_in, locks=NEVER_BLUFFS)}&at=1000")
    assert [line["text"] for line in drill["scene"]["log"]] == ["River", "Bluffr bets 10, all-in"]
    assert (drill["scene"]["pot"], [card[0] for card in drill["scene"]["seats"][1]["cards"]]) == (
        1000,
        ["Q", "Q"],
    )
    locked = trainee.answer(drill, CALL)
    assert (locked["mark"], locked["loss"]) == ("Blunder", pytest.approx(1000, abs=10))
    assert parse_qs(urlsplit(locked["study"]).fragment)["locks"] == [NEVER_BLUFFS]

    Study.objects.all().delete()
    pass_days(1)
    returned = trainee.answer(trainee.deal("set=mistakes"), FOLD)
    assert (returned["mark"], returned["study"]) == ("Best", None)
    player.delete()
    assert not StoredLesson.objects.exists()


def test_a_study_address_must_name_a_decision_in_a_solve_of_ones_own(trainee, signed_in, stranger):
    number = solved(signed_in)
    for line in ("1000,0", "777"):
        assert "no decision there" in trainee.post(f"deal/?study={number}&at={line}")["error"]
    Study.objects.update(player=stranger)
    assert "no solve" in trainee.post(f"deal/?study={number}")["error"]


def test_a_played_mistake_returns_even_if_its_drill_is_answered_rightly(
    trainee, signed_in, player, finished_hand
):
    hand = finished_hand(player, stacks=[1000, 1000], seat=0, actions=[1000, FOLD], board="", net=-100)
    grade_all()
    graded = player.entries.get().graded.get()
    drill = trainee.deal(f"hand={hand.pk}&decision=1", first="")
    assert trainee.answer(drill, CALL)["returnsIn"] == 1
    assert trainee.answer(drill, FOLD)["loss"] == pytest.approx(graded.loss)
    assert Mistake.objects.get().wrong == FOLD
    assert "yours are 1" in trainee.post(f"deal/?hand={hand.pk}&decision=0")["error"]
    assert 'href="/train/drill/?kind=vs-open"' in signed_in.get("/hands/results/").text


def test_a_hand_from_a_bigger_table_is_drilled_from_its_flop_and_assumed_ranges(trainee, player):
    record = six_max_record()
    importing.wait_for(importing.accept(player, io.BytesIO(write_hand(record).encode()), "six.txt", ""), 60)
    drill = trainee.deal(f"hand={player.entries.get().pk}&decision=3", first="")
    assert ([line["text"] for line in drill["scene"]["log"]], drill["scene"]["pot"]) == (
        ["Flop", "Bluffr checks"],
        650,
    )
    feedback = trainee.answer(drill, CALL)
    assert sum(weight > 0.5 for weight in feedback["range"]["weights"]) < 169 / 2
    assert parse_qs(urlsplit(feedback["study"]).fragment)["pot"] == ["6.5"]
