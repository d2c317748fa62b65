import io
import json
import re
import zipfile
from datetime import timedelta

import pytest
from django.test import Client

from engine.game.rules import CALL, FOLD
from play.accounts.access import PASSWORD_BACKEND
from play.compute.runner import runner
from play.models import Hand, Table
from play.review.removal import delete_account
from play.train import lessons, stock
from play.train.days import today
from play.train.models import Drill, Listing, Mistake, StoredLesson
from tests.play.routes import body_of
from tests.play.train.conftest import Trainee

ACES = "stack=10&sizes=push-fold&actions=all-in&hole=AhAd"
SHORT_FLOP = "stack=4&actions=call,check&board=Ks9d5c&hole=KhQh"


def cards_of(drill):
    return drill["scene"]["seats"][drill["scene"]["hero"]]["cards"]


def test_nothing_of_the_answer_comes_with_the_question(trainee):
    drill = trainee.deal("kind=vs-open&play=hand")
    assert not re.search("probability|value|equity|why|loss|range", json.dumps(drill))
    assert [seat["cards"] for seat in drill["scene"]["seats"]].count(None) == 1
    assert trainee.go_on(drill, CALL) == {"error": "Answer this drill first."}


def test_an_answer_gets_its_grade_every_option_the_range_and_a_sentence(trainee):
    feedback = trainee.answer(trainee.deal(ACES, first=""), FOLD)
    assert (feedback["mark"], feedback["loss"]) == ("Blunder", feedback["options"][1]["value"])
    assert [option["probability"] for option in feedback["options"]] == [0, 1]
    assert re.fullmatch(
        r"Call: AA has 8\d% equity against Bluffr's range, more than the 45% .*", feedback["why"]
    )
    assert (feedback["range"]["cell"], feedback["range"]["mixes"][0]) == (0, [0, 1])
    assert feedback["range"]["shares"][1] == pytest.approx(0.37, abs=0.02)
    assert feedback["study"] == "/study/preflop/#at=1000&depth=10&ante=0&sizes=push-fold"


def test_only_the_first_answer_counts_and_a_reload_does_not_skip_a_drill(trainee, by_loss):
    drill = trainee.deal("kind=vs-3-bet")
    assert trainee.deal("kind=vs-3-bet", first="") == drill
    best, *_, worst = by_loss(drill)
    first, second = trainee.answer(drill, worst), trainee.answer(drill, best)
    assert (first["counted"], second["counted"], second["mark"]) == (True, False, "Best")
    assert list(Drill.objects.values_list("action", "loss")) == [(worst, first["loss"])]


def test_once_a_kind_is_stocked_no_request_waits_for_a_solve(trainee, monkeypatch):
    trainee.answer(trainee.deal("kind=vs-open"), FOLD)
    monkeypatch.setattr(runner, "run_all", None)
    dealt = []
    for _ in range(2 * stock.HANDS_FROM_A_LESSON):
        dealt.append(cards_of(drill := trainee.deal("kind=vs-open")))
        trainee.answer(drill, FOLD)
    assert len({(one[0], other[0], one[1] == other[1]) for one, other in dealt}) == len(dealt)


def test_a_whole_hand_is_solved_ahead_and_played_to_its_end(trainee, monkeypatch):
    drill, boards = trainee.deal(f"{SHORT_FLOP}&play=hand", first=""), []
    while drill:
        boards.append(drill["scene"]["board"])
        runner.run_all()
        with monkeypatch.context() as patch:
            patch.setattr(runner, "run_all", None)
            trainee.answer(drill, CALL)
            drill = (following := trainee.go_on(drill, CALL)).get("drill")
    ending = following["ending"]
    assert ending["result"]
    assert all(seat["cards"] for seat in ending["seats"])
    assert all(board == ending["board"][: len(board)] for board in boards)
    assert Drill.objects.filter(answered_at__isnull=False).count() == len(boards)


def test_a_street_ends_with_its_betting(trainee):
    drill = trainee.deal("stack=100&actions=raise 2.5&play=street")
    trainee.answer(drill, CALL)
    ending = trainee.go_on(drill, CALL)["ending"]
    assert (ending["result"], ending["actor"], ending["pot"]) == (None, None, 500)


def test_a_mistake_returns_on_a_later_day_as_a_neighbour_and_then_ever_later(trainee, pass_days):
    assert trainee.answer(trainee.deal(ACES, first=""), FOLD)["returnsIn"] == 1
    gaps = [1]
    for _ in range(3):
        pass_days(gaps[-1] - 1)
        assert trainee.deal("set=mistakes") is None
        pass_days(1)
        drill = trainee.deal("set=mistakes")
        assert [card[0] for card in cards_of(drill)] in (["K", "K"], ["Q", "Q"])
        gaps.append(trainee.answer(drill, CALL)["returnsIn"])
    assert gaps == sorted(set(gaps))

    pass_days(gaps[-1])
    StoredLesson.objects.all().delete()
    assert trainee.answer(trainee.deal("set=mistakes"), FOLD)["returnsIn"] < gaps[-1]
    assert Mistake.objects.count() == 1

    Mistake.objects.update(due_on=today() + timedelta(100))
    assert trainee.answer(trainee.deal(ACES, first=""), FOLD)["returnsIn"] < 5


def test_a_replay_keeps_the_cards_draws_another_opponent_and_counts_for_nothing(
    trainee, player, finished_hand
):
    hand = finished_hand(player, stacks=[1000, 1000], seat=0, actions=[1000, FOLD], board="", net=-100)
    others = set()
    for _ in range(6):
        drill = trainee.deal(f"hand={hand.pk}&decision=1&play=replay")
        assert sorted(cards_of(drill)) == ["Ah", "Kd"]
        assert trainee.answer(drill, FOLD)["rating"] is None
        others.add(tuple(trainee.go_on(drill, CALL)["ending"]["seats"][1]["cards"]))
    assert len(others) > 2
    assert (Hand.objects.count(), Mistake.objects.count(), Table.objects.count()) == (1, 0, 0)


def test_the_rating_follows_first_answers(trainee, signed_in, by_loss):
    for _ in range(12):
        drill = trainee.deal("kind=vs-3-bet")
        good = trainee.answer(drill, by_loss(drill)[0])["rating"]
    for _ in range(12):
        drill = trainee.deal("kind=vs-3-bet")
        bad = trainee.answer(drill, by_loss(drill)[-1])["rating"]
    assert good["points"] > 1500 > bad["points"]
    page = signed_in.get("/train/rating/").context
    assert page["overall"].rating._asdict() == page["streets"][0].rating._asdict() == bad
    assert (bool(page["overall"].graph), page["streets"][1].rating) == (True, None)


def play_the_ten(trainee, choose):
    seen = []
    while drill := trainee.deal("set=daily"):
        seen.append(drill["scene"])
        trainee.answer(drill, choose(drill))
    return seen


@pytest.mark.usefixtures("quick_daily")
def test_the_daily_ten_are_the_same_for_all_and_list_only_those_who_ask(
    trainee, signed_in, stranger, by_loss
):
    other = Trainee(Client())
    other.client.force_login(stranger, PASSWORD_BACKEND)
    own = play_the_ten(trainee, lambda drill: by_loss(drill)[0])
    assert (len(own), play_the_ten(other, lambda drill: by_loss(drill)[-1])) == (10, own)

    page = signed_in.get("/train/daily/").context
    assert page["daily"].text.splitlines()[1:] == ["🟩" * 10, "EV loss 0 bb, 1-day streak"]
    assert page["scores"] == []
    for client, names in ((other.client, ["bob"]), (signed_in, ["ada", "bob"])):
        scores = client.post("/train/daily/", {"listed": ""}, follow=True).context["scores"]
        assert [score.name for score in scores] == names
    assert [one.name for one in other.client.post("/train/daily/", follow=True).context["scores"]] == ["ada"]


@pytest.mark.usefixtures("quick_daily")
def test_a_daily_spot_has_one_try_and_a_missed_day_ends_the_streak(trainee, signed_in, pass_days):
    drill = trainee.deal("set=daily")
    first = trainee.answer(drill, FOLD)
    assert trainee.answer(drill, CALL)["choice"] == first["choice"]
    streaks, days = [], []
    for gap in (0, 1, 2):
        pass_days(gap)
        streaks.append(signed_in.get("/train/daily/").context["daily"].streak)
        days.append(play_the_ten(trainee, lambda _: FOLD)[-9:])
        streaks.append(signed_in.get("/train/daily/").context["daily"].streak)
    assert streaks == [0, 1, 1, 2, 0, 1]
    assert days[0] != days[1]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("kind=squeeze", "Kind: choose one of mixed, open"),
        ("kind=open&seat=big-blind", "never comes up for the big blind"),
        ("kind=open&depth=10", "Depth: choose one of 20, 40"),
        ("kind=open&board=AhKd2c", "Board does not go with kind"),
        ("knid=open", "has no key"),
        ("actions=raise 2.5,call", "the board has 3 cards, not 0"),
        ("actions=fold", "nothing to decide"),
        ("actions=raise 1.2", "smallest raise is to 2 big blinds"),
        ("stack=nan", "Stack: enter a number"),
        ("stack=1e9", "from 1 to 1,000 big blinds"),
        ("hole=Ah", "two cards, not 1"),
        ("actions=call,check&board=AhKd2c&hole=AhQs", "Ah appears twice"),
        ("actions=call,check&board=AhKd2c&sizes=push-fold", "only before the flop"),
        ("hand=99999999999999999999999&decision=0", "Hand: ensure this value"),
        ("hand=7&decision=0", "no finished hand 7"),
        ("play=replay", "needs a hand"),
    ],
)
def test_a_bad_address_names_its_fault(trainee, signed_in, query, cause):
    page = signed_in.get(f"/train/drill/?{query}")
    assert (page.status_code, cause in page.context["cause"]) == (400, True), page.context["cause"]
    assert cause in trainee.post(f"deal/?{query}")["error"]


def test_only_an_option_on_offer_is_taken_and_only_from_its_player(trainee, stranger, finished_hand):
    drill, other = trainee.deal(ACES), Client()
    for action in ("", "call", 999, 10**30):
        assert trainee.answer(drill, action) == {"error": "That is not one of the options."}
    address = f"/train/drill/{drill['id']}/answer/"
    assert other.post(address, {"action": CALL}).status_code == 403
    other.force_login(stranger, PASSWORD_BACKEND)
    assert other.post(address, {"action": CALL}).status_code == 404
    assert "no finished hand" in trainee.post(f"deal/?hand={finished_hand(stranger).pk}&decision=0")["error"]
    assert Drill.objects.get().answered_at is None


def test_a_player_can_open_only_so_many_spots_of_their_own(trainee, monkeypatch):
    monkeypatch.setattr("play.train.views.drills.SPOTS_AN_HOUR", 1)
    assert trainee.deal(ACES) == trainee.deal(ACES)
    assert "1 spots of your own an hour" in trainee.post("deal/?stack=7")["error"]


def test_the_stored_lessons_are_bounded(trainee, monkeypatch):
    monkeypatch.setattr(lessons, "MOST_LESSONS", 2)
    first, *_ = (trainee.deal(f"stack={depth}&sizes=push-fold") for depth in (5, 6, 7, 8))
    assert StoredLesson.objects.count() == 2
    assert trainee.answer(first, FOLD)["counted"]


def test_drills_are_in_the_download_and_go_with_the_account(trainee, signed_in, player):
    trainee.answer(trainee.deal(f"{ACES}&play=hand", first=""), FOLD)
    Listing.objects.create(player=player)
    with zipfile.ZipFile(io.BytesIO(body_of(signed_in.get("/hands/data/download/")))) as archive:
        drill, mistake = (json.loads(archive.read(name)) for name in ("drills.jsonl", "mistakes.jsonl"))
    assert (drill["action"], mistake["wrong"], "hidden" in drill) == (FOLD, FOLD, False)
    delete_account(player)
    assert not any(model.objects.exists() for model in (Drill, Mistake, Listing))
