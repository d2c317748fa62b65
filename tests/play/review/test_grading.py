from dataclasses import replace
from datetime import timedelta

import pytest
from django.db.models import F

from engine.bot.grading import Grade, grade_of_loss
from engine.cards.deck import format_cards
from engine.game.options import Option
from engine.game.rules import CALL, FOLD
from play.compute.runner import runner
from play.review import background, grading, range_frames
from play.review.models import Entry, GradedDecision, GradingRequest, Mark
from tests.engine.histories.samples import CASH, PHH, TOURNAMENT, six_max_record


@pytest.fixture
def asked(monkeypatch):
    """The views that a stand-in grader was shown. To it, only checking or calling is right."""
    views = []

    def grade(view, action, *_):
        views.append(view)
        values = {move: 0 if move == FOLD else 500 - 120 * (move > CALL) for move in sorted({CALL, action})}
        options = {
            move: Option.of(view.betting, move, float(move == CALL), value) for move, value in values.items()
        }
        loss = 500 - values[action]
        return Grade(
            tuple(options.values()), options[action], loss, 0.5, grade_of_loss(loss, 1, view.betting), 1
        )

    monkeypatch.setattr(grading, "grade_decision", grade)
    restart()
    return views


def restart():
    grading._begun = 0


def work():
    background.wake()
    runner.run_all()


def test_folding_aces_is_a_blunder_whatever_the_other_cards(signed_in, player, finished_hand):
    fold = {"seat": 0, "hole": "AsAh", "actions": [10000, FOLD], "board": "", "net": -100}
    hands = [finished_hand(player, opponent_hole=other, **fold) for other in ("7c2d", "AcAd")]
    work()
    first, second = (signed_in.get(f"/hands/{hand.pk}/grades/").json() for hand in hands)
    assert first == second
    assert (first["grading"], first["grades"][0]["mark"], first["grades"][0]["method"]) == (
        "done",
        "Blunder",
        "solver",
    )


def test_each_of_the_players_decisions_is_graded_from_a_fair_view(asked, signed_in, player, finished_hand):
    hand = finished_hand(player)
    assert signed_in.get("/hands/progress/").json() == {"waiting": 1}
    work()
    assert [(format_cards(view.hole), len(view.board)) for view in asked] == [
        ("AhKd", size) for size in (0, 3, 4, 5)
    ]
    assert list(Entry.objects.values_list("pk", "mark", "loss")) == [(hand.pk, Mark.MISTAKE, 120)]
    assert signed_in.get("/hands/progress/").json() == {"waiting": 0}


def test_grading_goes_on_after_a_restart_without_repeating_itself(asked, player, finished_hand):
    finished_hand(player)
    grading.grade_some()
    restart()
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


def test_the_background_leaves_an_open_hand_to_its_own_task(asked, signed_in, player, finished_hand):
    signed_in.get(f"/hands/{finished_hand(player).pk}/grades/")
    background.step()
    assert not asked
    work()
    assert len(asked) == 4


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


def grades(client, hand):
    return client.get(f"/hands/{hand.pk}/grades/").json()["grades"]


@pytest.fixture
def released(finished_hand, player):
    """A hand with its four grades, as the first release stored them."""
    hand = finished_hand(player)
    for number, street, spot in (
        (0, 0, "open"),
        (3, 1, "flop-barrel"),
        (5, 2, "turn-lead"),
        (7, 3, "river-lead"),
    ):
        option = {"name": "check", "action": "check", "to": 0, "probability": 1.0, "move": 0, "value": 310.5}
        detail = {"format": 1, "street": street, "options": [option], "choice": 0, "potShare": 0.0}
        detail |= {"method": "solver" if street else "rollouts", "precision": 4.2}
        row = {
            "number": number,
            "spot": spot,
            "move": "check",
            "mark": Mark.GOOD,
            "loss": 5.0,
            "detail": detail,
        }
        GradedDecision.objects.create(entry_id=hand.pk, player=player, **row)
    Entry.objects.update(grading=Entry.Grading.DONE, mark=Mark.GOOD, loss=20, luck_net=0)
    return hand


def test_earlier_grades_stay_marked_until_each_is_replaced_through_restarts(
    asked, signed_in, released, settings
):
    settings.LIMITS = replace(settings.LIMITS, graded_imports_per_day=0)
    for replaced in range(4):
        restart()
        grading.mark_earlier_grades()
        assert ">earlier<" in signed_in.get("/hands/").text
        shown = signed_in.get(f"/hands/{released.pk}/").context["data"]["grades"]
        assert [one["outdated"] for one in shown] == [""] * replaced + ["method"] * (4 - replaced)
        assert shown[-1]["loss"] == 5
        assert background.step()
    grading.mark_earlier_grades()
    assert not background.step()
    assert list(Entry.objects.values_list("mark", "loss", "outdated")) == [(Mark.MISTAKE, 120, False)]
    assert (len(asked), GradingRequest.objects.count()) == (4, 0)


def test_earlier_grades_wait_for_new_hands(asked, released, stranger, finished_hand):
    grading.mark_earlier_grades()
    background.step()
    finished_hand(stranger, hole="QsQh")
    work()
    assert "".join(format_cards(view.hole)[0] for view in asked) == "AQQQQAAA"


def test_earlier_grades_outlive_a_failure_to_redo_them(signed_in, released, monkeypatch):
    monkeypatch.setattr(grading, "grade_decision", lambda *_: 1 / 0)
    restart()
    grading.mark_earlier_grades()
    work()
    assert [one["outdated"] for one in grades(signed_in, released)] == ["method"] * 4
    assert list(Entry.objects.values_list("grading", "loss")) == [(Entry.Grading.DONE, 20)]


def test_a_bigger_tables_hand_is_graded_from_ranges_that_can_be_edited(signed_in, store, monkeypatch):
    monkeypatch.setattr(range_frames, "_PATIENCE", 300)
    restart()
    (entry,) = store(six_max_record(open_to=1))
    signed_in.post("/hands/ranges/check/", {"text": "QJs, T9s"})
    signed_in.post("/hands/ranges/limp/", {"text": "AK, KQ"})
    signed_in.post(f"/hands/{entry.pk}/grades/")
    work()
    (ahead,) = grades(signed_in, entry)
    assert (ahead["street"], ahead["approximate"], ahead["outdated"]) == (1, True, "")
    # Top pair wins nearly all of a pot that holds the small blind's dead half, less a tenth in rake.
    assert 207 < max(one["value"] for one in ahead["options"]) < 247

    page = signed_in.post("/hands/ranges/check/", {"text": "77, 22"}, follow=True)
    assert "Grading 1 hand again" in page.text
    assert grades(signed_in, entry) == [ahead | {"outdated": "ranges"}]
    work()
    (behind,) = grades(signed_in, entry)
    assert (behind["outdated"], GradingRequest.objects.get().hands) == ("", 1)
    assert max(one["value"] for one in behind["options"]) < 50
    frames = signed_in.get(f"/hands/{entry.pk}/ranges/").json()["frames"]
    assert (sum(frames[0]["grids"][0]), frames[2]["equity"] < 0.05) == (2, True)


def test_a_range_edited_in_the_middle_of_a_grade_is_not_missed(asked, signed_in, store, monkeypatch):
    (entry,) = store(six_max_record())
    sound = grading.grade_decision

    def interrupted(*arguments):
        signed_in.post("/hands/ranges/cutoff-open/", {"text": "22+"})
        return sound(*arguments)

    monkeypatch.setattr(grading, "grade_decision", interrupted)
    signed_in.post(f"/hands/{entry.pk}/grades/")
    work()
    assert (len(asked), grades(signed_in, entry)[0]["outdated"]) == (2, "")
