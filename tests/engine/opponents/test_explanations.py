import pytest

from engine.cards.deck import parse_cards
from engine.game.rules import CALL, FOLD
from engine.opponents import reasons
from engine.opponents.explanations import explain, nickname
from tests.engine.opponents.spots import view


def test_a_limp_owns_up_to_the_raises_beside_it():
    spot = view("Kh9d")
    mixed = explain(reasons.LIMP, spot, CALL, {CALL: 0.35, 250: 0.65})
    assert mixed == "With K9o I raise 65% of the time here. This time I limp."
    assert explain(reasons.LIMP, spot, CALL, {CALL: 1}).startswith("I do not raise K9o")
    assert "limp 30% and raise under 1%" in explain(
        reasons.OPEN_FOLD, spot, FOLD, {FOLD: 0.699, CALL: 0.3, 250: 0.001}
    )


def test_top_pair_is_named_and_not_called_weak():
    spot = view("Kh2d", "Kd 9c 4h", (250, CALL))
    assert explain(reasons.GIVE_UP, spot, CALL, {CALL: 1}).startswith(
        "I put you on better than top pair here"
    )


@pytest.mark.parametrize(
    ("hole", "board", "name"),
    [
        ("7h7d", "Kd 9c 4h", "a pocket pair"),
        ("9h9d", "Kd 9c 4h", "a set"),
        ("Kh9d", "Kd 9c 4h", "two pair"),
        ("Kh9d", "Kd 9c 4h 4s", "two pair"),
        ("Ah4d", "Kd 4c 4h", "trips"),
        ("Ah4d", "Kd 9c 4h", "bottom pair"),
        ("Qh2d", "4d 4c 4h", "queen high"),
        ("Qh2d", "Ad Ac 9h 9s 5c", "queen high"),
        ("Ah2d", "5s 6h 7c 8d 9s", "the board's hand"),
        ("Th2d", "5s 6h 7c 8d 9s", "a straight"),
    ],
)
def test_a_hand_goes_by_what_it_adds_to_the_board(hole, board, name):
    assert nickname(parse_cards(hole), parse_cards(board)) == name
