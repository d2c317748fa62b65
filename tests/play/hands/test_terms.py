import pytest

from engine.cards.deck import parse_cards
from engine.game.view import Public
from play.hands.terms import action_term, made_hand
from play.templatetags.cards import cards


@pytest.mark.parametrize(
    ("hole", "board", "words"),
    [
        ("AhAd", "", "Pair of aces"),
        ("AhKd", "As 9c 4h", "Pair of aces"),
        ("5dKh", "As Ac 4h", "Pair of aces on the board, king kicker"),
        ("3d2h", "As Ac Kh 9d 7c", "The board plays: pair of aces"),
        ("Qd2h", "As Ac 9h 9d 7c", "Two pair on the board, queen kicker"),
        ("7d2h", "As Ac 7h", "Two pair, aces and sevens"),
        ("Kd2h", "As 9c 7h", "Ace high on the board, king kicker"),
        ("KdQs", "As 9s 7s 4s 2s", "Ace-high flush"),
    ],
)
def test_a_made_hand_says_whether_the_hole_cards_play(hole, board, words):
    assert made_hand(parse_cards(hole), parse_cards(board)) == words


@pytest.mark.parametrize(
    ("actions", "term"),
    [
        ([0], "limp"),
        ([250], ""),
        ([0, 400], ""),
        ([250, 900], "3-bet"),
        ([250, 900, 2200], "4-bet"),
        ([250, 0, 0, 200], "c-bet"),
        ([250, 900, 0, 600], "c-bet"),
        ([250, 900, 0, 0, 600], ""),
        ([250, 0, 200], "donk"),
        ([250, 0, 0, 200, 700], "check-raise"),
        ([250, 0, 200, 700], ""),
        ([250, 0, 0, 200, 0, 0, 600], "barrel"),
        ([250, 0, 0, 0, 300], "probe"),
        ([250, 0, 0, 0, 0, 300], "delayed c-bet"),
        ([0, 0, 100], ""),
        ([0, 0, 0, 0, 100], ""),
    ],
)
def test_an_action_has_the_name_that_players_give_it(actions, term):
    steps = Public((10_000, 10_000), (), tuple(actions)).steps
    assert action_term(steps[-1], steps) == term


def test_hole_cards_are_written_high_first_and_a_board_as_dealt():
    hole, board = cards("2cAd"), cards("2cAd5h")
    assert hole.index("ace") < hole.index("2 of")
    assert board.index("2 of") < board.index("ace") < board.index("5 of")
