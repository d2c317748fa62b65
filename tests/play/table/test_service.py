import json
import random
from contextlib import suppress

import pytest
from django.forms import model_to_dict
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.cards.deck import format_cards
from engine.errors import InputError
from engine.game import rules
from engine.opponents.personalities import PERSONALITIES
from play import fairness
from play.hands.signals import hand_finished
from play.models import Hand
from play.table import service
from play.table.messages import read_message
from play.table.moves import choose_move, open_question
from play.table.referee import rule_on
from tests.play.table.seat import Seat


def stored(seat):
    table = seat.table
    return model_to_dict(table), model_to_dict(table.hand), model_to_dict(table.player)


def random_action(betting, dice):
    sizes = [rules.raise_by_pot(betting, dice.uniform(0.1, 1.5)), rules.max_raise_to(betting)]
    actions = [rules.FOLD, *[rules.CALL] * 5, sizes[0], *sizes]
    return dice.choice([action for action in actions if rules.is_legal(betting, action)])


def test_the_page_and_the_referee_agree_on_random_hands(seat):
    dice, total = random.Random(1), 0
    for number in range(30):
        seat.send(type="prefer", depth=dice.choice([20, 57, 200]))
        assert seat.deal().seat == 1 - number % 2
        seat.let_opponent_play()
        while not rules.is_over(betting := seat.betting):
            seat.play(random_action(betting, dice))
            seat.let_opponent_play()
        hand, scene = Hand.objects.latest("pk"), seat.state["hand"]["scene"]
        total += hand.net
        assert scene["result"]["net"] == hand.net
        assert sum(place["stack"] for place in scene["seats"]) == sum(hand.stacks)
        assert hand.holes == fairness.deal(hand.server_seed, hand.client_seed).holes
        turns = [n for n, step in enumerate(hand.public.steps) if step.before.actor != hand.seat]
        assert [decision["number"] for decision in hand.decisions] == turns
    assert seat.state["totals"] == {"hands": 30, "net": total}


def test_the_referee_refuses_a_raise_below_the_minimum():
    with pytest.raises(InputError, match="referee"):
        rule_on((10000, 10000), fairness.deal("00" * 32, "00" * 32), [150])


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("check", {}, "cannot check"),
        ("bet", {"to": 300}, "cannot bet"),
        ("raise", {"to": 199}, "smallest raise is to 2 "),
        ("raise", {"to": 10001}, "largest raise is to 100 "),
        ("raise", {}, "needs an amount"),
        ("call", {"to": 100}, "no other action takes one"),
        ("raise", {"to": 250.5}, "integer"),
        ("raise", {"to": float("nan")}, "integer|finite|JSON"),
        ("raise", {"to": -1}, "greater than 0"),
        ("raise", {"to": True}, "integer"),
        ("call", {"number": 1}, "another moment"),
        ("call", {"hand": 10**30}, "another moment"),
        ("call", {"seat": 0}, "seat"),
    ],
)
def test_a_bad_action_is_explained_and_changes_nothing(seat, action, fields, cause):
    seat.deal()
    before = stored(seat)
    with pytest.raises(InputError, match=cause):
        seat.act(action, **fields)
    assert stored(seat) == before


def test_a_client_cannot_act_for_the_opponent_or_twice(seat):
    seat.deal()
    seat.act("call")
    with pytest.raises(InputError, match="not your turn"):
        seat.act("check")
    with pytest.raises(InputError, match="another moment"):
        seat.act("call", number=0)


def test_a_stranger_cannot_act_in_another_players_hand(seat, stranger):
    hand, other = seat.deal(), Seat(stranger)
    other.deal()
    with pytest.raises(InputError, match="another moment"):
        other.act("fold", hand=hand.pk)


def test_a_move_that_two_servers_made_is_stored_once(seat):
    seat.deal()
    question = open_question(seat.act("call"))
    for _ in range(2):
        service.play_move(seat.player.pk, question, choose_move(question, False))
    assert len(seat.table.hand.actions) == 2


def test_the_deal_uses_the_committed_seed_once(seat):
    promised = seat.state["next_commitment"]
    hand = seat.deal()
    assert fairness.commitment(hand.server_seed) == promised != seat.state["next_commitment"]
    with pytest.raises(InputError, match="already in progress"):
        seat.deal()
    seat.act("fold")
    with pytest.raises(InputError, match="not the hash"):
        seat.send(type="deal", commitment=promised, client_seed=hand.client_seed)


def test_a_hand_in_progress_is_hidden_until_it_ends(seat):
    heard = []

    def hear(hand, **_):
        heard.append(hand.net)

    hand_finished.connect(hear)
    seat.deal()
    assert not Hand.objects.exists()
    assert not seat.player.hands.exists()
    seat.act("fold")
    assert heard == [seat.player.hands.get().net] == [-50]


@pytest.mark.filterwarnings("ignore:There is no reason")
def test_leaving_folds_even_when_a_check_is_free(seat):
    seat.send(type="prefer", opponent="calling-station")
    while not (seat.table.hand and not rules.is_over(seat.betting) and rules.to_call(seat.betting) == 0):
        if seat.table.hand and not rules.is_over(seat.betting):
            seat.act("fold")
        seat.deal()
        seat.let_opponent_play()
    hand = seat.send(type="leave").hand
    assert (hand.actions[-1], hand.net) == (rules.FOLD, -100)
    assert seat.state["totals"] == {"hands": 0, "net": 0}


def test_an_open_book_marks_the_hand_for_good(seat):
    hand = seat.deal()
    seat.send(type="prefer", open_book=True)
    cards = format_cards(fairness.deal(hand.server_seed, hand.client_seed).holes[0])
    assert "".join(seat.state["hand"]["scene"]["seats"][0]["cards"]) == cards
    assert seat.state["hand"]["proof"]["server_seed"] is None
    seat.send(type="prefer", open_book=False)
    assert seat.state["hand"]["scene"]["seats"][0]["cards"] is None
    assert seat.call_down().kind == Hand.Kind.ASSISTED
    assert seat.deal().kind == Hand.Kind.PLAYED


def test_settings_take_effect_from_the_next_hand_and_are_recorded(seat):
    seat.deal()
    seat.player.aggression, seat.player.looseness, seat.player.depth = 0.5, -1, 20
    seat.player.save()
    first = seat.call_down()
    second = seat.deal()
    assert (first.aggression, first.looseness, first.stacks) == (0, 0, [10000, 10000])
    assert (second.aggression, second.looseness, second.stacks) == (0.5, -1, [2000, 2000])


@pytest.mark.parametrize("opponent", PERSONALITIES)
def test_a_personality_explains_every_action_once_the_hand_is_over(seat, opponent):
    seat.send(type="prefer", opponent=opponent)
    seat.deal()
    seat.act("call")
    seat.let_opponent_play()
    assert seat.state["hand"]["decisions"] is None
    assert seat.call_down().opponent == opponent
    decisions = seat.state["hand"]["decisions"]
    assert decisions
    assert all(decision["source"] == "rule" and decision["notes"][0] for decision in decisions)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)
FIELDS = ["hand", "number", "action", "to", "depth", "opponent", "pace", "commitment", "client_seed"]
MESSAGES = st.builds(
    lambda kind, fields: json.dumps({"type": kind, **fields}),
    st.sampled_from(["act", "deal", "prefer", "sync"]) | JSON,
    st.dictionaries(st.sampled_from(FIELDS), JSON, max_size=4),
)


def test_any_message_is_obeyed_or_explained(seat):
    seat.deal()

    @settings(max_examples=200, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(MESSAGES | st.text() | JSON.map(json.dumps))
    def check(text):
        with suppress(InputError):
            service.handle(seat.player.pk, read_message(text))

    check()
    assert seat.table.hand.actions == []
    seat.table.player.full_clean()
