from engine.cards.deck import parse_cards
from engine.game.rules import CALL, FOLD
from engine.game.view import Public
from play.hands.scene import build_scene

NAMES = ("Bluffr", "You")


def scene_of(actions, board="", holes=("", "AhKd"), stacks=(10000, 10000)):
    public = Public(stacks, parse_cards(board), tuple(actions))
    return build_scene(public, 1, [parse_cards(hole) for hole in holes], NAMES)


def test_the_button_posts_the_small_blind_and_acts_first():
    scene = scene_of([])
    assert [(seat["bet"], seat["cards"]) for seat in scene["seats"]] == [(100, None), (50, ["Ah", "Kd"])]
    assert scene["turn"] == {
        "toCall": 50,
        "minTo": 200,
        "maxTo": 10000,
        "highestBet": 100,
        "potAfterCall": 200,
    }


def test_an_all_in_can_only_be_called_or_folded_to():
    scene = scene_of([CALL, 10000])
    assert (scene["turn"]["toCall"], scene["turn"]["minTo"]) == (9900, None)
    assert scene["log"][-1] == {"text": "Bluffr raises to 100, all-in"}


def test_an_uncalled_bet_goes_back():
    scene = scene_of([10000, FOLD])
    assert [seat["stack"] for seat in scene["seats"]] == [9900, 10100]
    assert (scene["pot"], scene["result"]) == (200, {"text": "You win the pot", "net": 100})


def test_a_sixth_card_never_breaks_a_tie():
    scene = scene_of([10000, CALL], "5s6h7c8d9s", ("2c2d", "AhKd"))
    assert scene["result"] == {"text": "Split pot", "net": 0}
    assert [seat["label"] for seat in scene["seats"]] == ["The board plays: nine-high straight"] * 2
    assert [line["text"] for line in scene["log"] if line.get("street")] == [
        "Preflop",
        "Flop",
        "Turn",
        "River",
    ]


def test_a_showdown_with_unknown_cards_claims_no_result():
    assert scene_of([10000, CALL], "5s6h7c8d9s")["result"] is None
