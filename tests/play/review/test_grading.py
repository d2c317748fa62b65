from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest
from django.core.cache import cache
from django.db.models import F

from engine.bot.grading import grade_by
from engine.bot.grading_values import Valuation
from engine.cards.deck import format_cards
from engine.game.rules import CALL, FOLD
from play.review import background, grading
from play.review.models import Entry, GradedDecision, GradingRequest, Mark
from tests.engine.histories.samples import CASH, PHH, TOURNAMENT


@pytest.fixture
def asked(monkeypatch):
    """The views that a stand-in grader was shown. To it, only checking or calling is right."""
    views = []

    def grade(view, action, _blueprint):
        views.append(view)
        actions = sorted({CALL, action})
        values = [0 if move == FOLD else 500 - 120 * (move > CALL) for move in actions]
        return grade_by(
            Valuation(actions, np.equal(actions, CALL), np.array(values), 1), view.betting, action, "solver"
        )

    monkeypatch.setattr(grading, "grade_decision", grade)
    grading._first_in_line.clear()
    return views


def work():
    while background.step():
        pass


def test_folding_aces_is_a_blunder_whatever_the_other_cards(signed_in, player, finished_hand):
    fold = {"seat": 0, "hole": "AsAh", "actions": [10000, FOLD], "board": "", "net": -100}
    hands = [finished_hand(player, opponent_hole=other, **fold) for other in ("7c2d", "AcAd")]
    work()
    first, second = (signed_in.get(f"/hands/{hand.pk}/grades/").json() for hand in hands)
    assert first == second
    assert (first["grading"], first["grades"][0]["mark"], first["grades"][0]["method"]) == (
        "done",
        "Blunder",
        "rollouts",
    )


def test_each_of_the_players_decisions_is_graded_from_a_fair_view(asked, signed_in, player, finished_hand):
    hand = finished_hand(player)
    assert signed_in.get("/hands/progress/").json() == {"waiting": 1}
    work()
    assert [(format_cards(view.hole), len(view.board)) for view in asked] == [
        ("AhKd", size) for size in (0, 3, 4, 5)
    ]
    assert list(Entry.objects.values_list("pk", "mark", "loss")) == [(hand.pk, Mark.BLUNDER, 120)]
    assert signed_in.get("/hands/progress/").json() == {"waiting": 0}


def test_grading_goes_on_after_a_restart_without_repeating_itself(asked, player, finished_hand):
    finished_hand(player)
    grading.grade_some()
    grading._first_in_line.clear()
    cache.clear()
    work()
    assert len(asked) == GradedDecision.objects.count() == 4


def test_players_take_turns_and_an_open_hand_goes_first(asked, signed_in, player, stranger, finished_hand):
    def fold(owner, hole):
        return finished_hand(owner, hole=hole, actions=[FOLD], board="")

    opened = fold(player, "AsAh")
    for owner, hole in [(player, "KsKh"), (stranger, "QsQh")] * 2:
        fold(owner, hole)
    signed_in.get(f"/hands/{opened.pk}/grades/")
    work()
    assert "".join(format_cards(view.hole)[0] for view in asked) in ("AKQKQ", "AQKQK")


def test_a_hand_that_another_server_has_claimed_is_left_alone(asked, player, finished_hand):
    cache.set(f"grading:{finished_hand(player).pk}", "another")
    assert not grading.grade_some()


def test_a_hand_that_fails_does_not_hold_up_the_rest(asked, player, finished_hand, monkeypatch):
    sound = grading.grade_decision
    monkeypatch.setattr(
        grading, "grade_decision", lambda view, *rest: 1 / 0 if view.board else sound(view, *rest)
    )
    finished_hand(player, actions=[FOLD], board="")
    finished_hand(player)
    work()
    assert [entry.grading for entry in Entry.objects.order_by("pk")] == [
        Entry.Grading.DONE,
        Entry.Grading.FAILED,
    ]


def test_imports_are_graded_only_on_request_and_within_the_quota(asked, signed_in, player, upload, settings):
    settings.LIMITS = replace(settings.LIMITS, graded_imports_per_day=3)
    upload(CASH + "\n" + TOURNAMENT)
    work()
    assert not asked

    signed_in.post(f"/hands/{player.entries.earliest('pk').pk}/grades/")
    assert "Grading 2 hands" in signed_in.post("/hands/grade/?kind=imported", follow=True).text
    assert "used your quota" in signed_in.post("/hands/grade/", follow=True).text
    work()
    assert player.entries.filter(grading=Entry.Grading.DONE).count() == 3

    GradingRequest.objects.update(at=F("at") - timedelta(days=1))
    assert "Grading 1 hand." in signed_in.post("/hands/grade/", follow=True).text


def test_a_hand_whose_cards_are_unknown_uses_no_quota(signed_in, upload):
    upload(PHH, screen_name="river_rat")
    assert "Nothing to grade" in signed_in.post("/hands/grade/", follow=True).text
    assert not GradingRequest.objects.exists()


def test_the_costliest_spots_link_to_their_hands(asked, signed_in, player, finished_hand, listed):
    raises = [finished_hand(player).pk for _ in range(2)]
    fold = finished_hand(player, seat=0, actions=[250, FOLD], board="").pk
    finished_hand(player, kind="practice")
    work()
    page = signed_in.get("/hands/results/")
    assert [(leak.spot, leak.move, leak.loss) for leak in page.context["leaks"]] == [
        ("vs-open", "fold", 500),
        ("open", "raise", 240),
    ]
    assert page.context["frequencies"][0][1:3] == ((2, (0, 0, 100)), (2, (0, 100, 0)))
    assert "?kind=played&amp;spot=vs-open&amp;move=fold" in page.text
    assert listed(kind="played", spot="vs-open", move="fold") == [fold]
    assert sorted(listed(kind="played", spot="open", move="raise")) == raises
