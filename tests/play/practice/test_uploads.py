from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from engine.cards.deck import format_cards, mask_of
from engine.cards.evaluator import evaluate
from play.fairness import deal
from play.hands.signals import hand_finished
from play.models import Hand
from play.practice import views

pytestmark = pytest.mark.django_db

SEED = "ab" * 32
CALLED_DOWN = [300, 0, 0, 0, 0, 0, 0, 0]


def hand(**changes):
    now = timezone.now().isoformat()
    fields = {"version": 1, "seed": SEED, "owner": "guest", "opponent": "reggie", "seat": 1, "stack": 10_000}
    return fields | {"actions": CALLED_DOWN, "started": now, "finished": now} | changes


def send(client, *hands):
    return client.post("/practice/hands/", {"hands": hands}, content_type="application/json")


def test_the_server_deals_the_cards_and_works_out_the_result_itself(signed_in, player):
    assert send(signed_in, hand(net=999_999, hole="AhAs")).json() == {"results": [{"new": True}]}
    holes, board = deal(SEED, "practice")
    theirs, mine = (evaluate(mask_of(hole + board)) for hole in holes)
    stored = Hand.objects.get(player=player)
    assert (stored.kind, stored.opponent, stored.actions) == ("practice", "Regular Reggie", CALLED_DOWN)
    assert (stored.holes, stored.board) == (holes, format_cards(board))
    assert stored.net == (300 if mine > theirs else -300)


def test_a_folded_hand_keeps_only_the_board_that_was_dealt(signed_in):
    send(signed_in, hand(actions=[300, 0, 360, -1]))
    assert (len(Hand.objects.get().board), Hand.objects.get().net) == (6, -300)


def test_a_hand_is_stored_and_announced_once_however_often_it_is_sent(signed_in):
    heard = []

    def listen(hand, **_):
        heard.append(hand)

    hand_finished.connect(listen)
    assert send(signed_in, hand(), hand()).json()["results"] == [{"new": True}, {"new": False}]
    (other_result,) = send(signed_in, hand(actions=[-1])).json()["results"]
    assert "played twice" in other_result["error"]
    assert heard == list(Hand.objects.filter(actions=CALLED_DOWN)) == list(Hand.objects.all())
    assert len(heard) == 1


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"actions": [300, 0]}, "not finished"),
        ({"actions": [150, -1]}, "action 1 is illegal"),
        ({"actions": [-1, 0]}, "action 2 is illegal"),
        ({"actions": [0, -1]}, "action 2 cannot be taken"),
        ({"actions": [300, 10_000, 0]}, "action 2 cannot be taken"),
        ({"actions": [250.5, -1]}, "actions.0"),
        ({"actions": [0] * 401}, "at most 400"),
        ({"version": 2}, "version"),
        ({"seed": "abc"}, "seed"),
        ({"seat": 2}, "seat"),
        ({"stack": 10**9}, "stack"),
        ({"opponent": "bluffr"}, "opponent"),
        ({"finished": "yesterday"}, "finished"),
    ],
)
def test_an_impossible_hand_is_refused_alone_with_the_cause(signed_in, changes, cause):
    refused, taken = send(signed_in, hand(**changes), hand(seed="cd" * 32)).json()["results"]
    assert cause in refused["error"]
    assert taken == {"new": True}
    assert Hand.objects.count() == 1


@pytest.mark.parametrize("moment", ["0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00"])
def test_a_wrong_clock_cannot_misdate_a_hand(signed_in, player, moment):
    send(signed_in, hand(started=moment, finished=moment))
    stored = Hand.objects.get()
    assert (
        player.date_joined <= stored.started_at <= stored.finished_at < timezone.now() + timedelta(seconds=1)
    )


@pytest.mark.parametrize("body", ["", "{", "[]", '{"hands": 1}', f'{{"hands": {[0] * 51}}}', b"\xff"])
def test_a_malformed_or_oversized_batch_is_refused(signed_in, body):
    assert signed_in.post("/practice/hands/", body, content_type="application/json").status_code == 422


def test_hands_go_only_to_the_account_that_played_them(signed_in, player, stranger):
    assert send(signed_in, hand(owner=str(stranger.pk))).status_code == 409
    assert send(Client(), hand()).status_code == 401
    assert not Hand.objects.exists()
    assert send(signed_in, hand(owner=str(player.pk))).status_code == 200


def test_uploads_need_the_csrf_token(player):
    client = Client(enforce_csrf_checks=True)
    client.force_login(player)
    assert send(client, hand()).status_code == 403


def test_uploads_past_the_hourly_limit_must_wait(signed_in, monkeypatch):
    monkeypatch.setattr(views, "UPLOADED_HANDS_PER_HOUR", 0)
    assert send(signed_in, hand()).status_code == 429
