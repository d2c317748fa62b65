import json

import pytest
from django.utils import timezone

from engine.cards.deck import format_cards
from engine.game.rules import FOLD
from engine.opponents.model_file import parse_network
from engine.opponents.reggie import Clone
from engine.opponents.self_play import play_seeded
from engine.opponents.styles import STYLES
from play.models import Hand
from tests.engine.opponents.spots import view

pytestmark = pytest.mark.django_db


def store_hands(player, style, count):
    """On the button, where every hand holds a decision."""
    hands = [play_seeded([STYLES["maniac"], STYLES[style]], seed) for seed in range(count)]
    Hand.objects.bulk_create(
        Hand(
            player=player,
            seat=1,
            stacks=hand.public.stacks,
            actions=hand.public.actions,
            hole=format_cards(hand.holes[1]),
            opponent_hole=format_cards(hand.holes[0]),
            board=format_cards(hand.public.board),
            finished_at=timezone.now(),
        )
        for hand in hands
    )


def test_it_says_how_many_more_hands_it_needs(signed_in, player, stranger):
    store_hands(player, "nit", 99)
    store_hands(stranger, "nit", 5)
    no_decision = {"player": player, "stacks": [10_000] * 2, "finished_at": timezone.now()}
    Hand.objects.create(**no_decision, seat=0, hole="AhKd", actions=[FOLD])
    Hand.objects.create(**no_decision, seat=0, hole="AhKd", actions=[0, FOLD])
    Hand.objects.create(**no_decision, seat=1, hole="", actions=[FOLD])
    assert "needs <strong>1 more hand</strong>" in signed_in.get("/practice/yourself/").text


@pytest.mark.parametrize(("style", "least", "most"), [("nit", 0.7, 1), ("calling-station", 0, 0.2)])
def test_the_seated_clone_folds_like_its_player(signed_in, player, style, least, most):
    store_hands(player, style, 150)
    page = signed_in.get("/practice/yourself/")
    clone = Clone(parse_network(json.dumps(page.context["setup"]["model"])))
    assert least < clone.act(view("Tc4d"), 0)[FOLD] < most
    assert "Learned from 150 of your hands" in page.text
