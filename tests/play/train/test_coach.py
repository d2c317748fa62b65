from engine.game.rules import CALL, FOLD
from play.compute.runner import runner
from play.models import Hand
from play.train.coach import recap
from tests.play.table.seat import Seat
from tests.play.train.conftest import grade_all


def hint(client, hand, number=0):
    fields = {"hand": hand.pk, "number": number}
    if (response := client.post("/train/hint/", fields)).status_code == 202:
        runner.run_all()
        response = client.post("/train/hint/", fields)
    return response.json()


def test_the_coach_is_off_until_it_is_asked_for(player):
    seat = Seat(player)
    assert seat.state["preferences"]["coach"] is False
    seat.send(type="prefer", coach=True)
    assert (seat.state["preferences"]["coach"], seat.deal().kind) == (True, Hand.Kind.PLAYED)


def test_a_hint_marks_the_hand_shows_no_card_of_bluffrs_and_teaches_it_nothing(signed_in, player):
    seat = Seat(player)
    hand = seat.deal()
    assert "not yours to make" in hint(signed_in, hand, number=1)["error"]
    assert not seat.state["hand"]["assisted"]

    advice = hint(signed_in, hand)
    assert (advice["loss"], "against any two cards" in advice["why"]) == (0, True)
    assert (seat.state["hand"]["assisted"], seat.state["hand"]["scene"]["seats"][0]["cards"]) == (True, None)
    seat.play(CALL)
    assert "not yours to make" in hint(signed_in, hand, number=1)["error"]
    seat.call_down()
    assert (player.entries.get().kind, seat.table.reads) == (Hand.Kind.ASSISTED, None)


def test_a_recap_adds_up_one_sitting_without_its_assisted_hands(signed_in, player, stranger, finished_hand):
    def folded(who, hole, **fields):
        return finished_hand(who, actions=[FOLD], board="", hole=hole, net=-50, **fields)

    folded(player, "AsAd")
    for hole in ("QhQd", "KhKd", "3h2s", "JhJd", "ThTd"):
        folded(player, hole)
        folded(stranger, "AhAd")
    last = folded(player, "AhAd", kind=Hand.Kind.ASSISTED)
    folded(player, "AhAc")
    assert recap(player, last.pk, 6).is_pending
    grade_all()

    page = signed_in.get("/train/recap/", {"last": last.pk, "hands": 6})
    sitting = page.context["recap"]
    assert (sitting.hands, sitting.assisted, sitting.net, sitting.is_pending) == (5, 1, -250, False)
    assert [one.hand.hole for one in sitting.costliest] == ["KhKd", "QhQd", "JhJd"]
    assert sitting.loss.bb_per_100 > sum(one.loss for one in sitting.costliest) / 5
    assert sitting.luck_net < sitting.net  # such good cards were luck
    assert "Preflop: fold, where" in page.text
    assert signed_in.get("/train/recap/", {"last": "x"}).status_code == 400

    assert signed_in.get("/train/rating/?of=table").context["overall"].rating is None
    for _ in range(3):
        folded(player, "AhKh")
    grade_all()
    rating = signed_in.get("/train/rating/?of=table").context["overall"].rating
    assert (rating.decisions, rating.points < 1300) == (10, True)
