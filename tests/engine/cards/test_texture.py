from itertools import permutations

import numpy as np
import pytest

from engine.cards import texture as kinds
from engine.cards.deck import parse_cards
from engine.cards.texture import TEXTURE_COUNT, board_texture


def texture(text):
    cards = parse_cards(text)
    return board_texture(np.array(cards), len(cards))


def test_the_flop_has_every_kind():
    flops = "Kh9h5h 7c7d2h KcKd2h 9c8d6h QcJdTh Jc7d2h Kc7d2h Ac7d2h Jc7c2h Kc7c2h Ac7c2h"
    assert list(map(texture, flops.split())) == list(range(TEXTURE_COUNT))


@pytest.mark.parametrize(
    ("board", "kind"),
    [
        ("Kh9h5h2h", kinds.FOUR_TO_A_FLUSH),
        ("Kh9h5h2h2c", kinds.FOUR_TO_A_FLUSH),
        ("9c8d6h5s", kinds.FOUR_TO_A_STRAIGHT),
        ("Ac2d3h5sKd", kinds.FOUR_TO_A_STRAIGHT),
        ("9c9d4h4s", kinds.PAIRED_TWICE),
        ("Kh9h5c5h", kinds.FLUSH_AND_PAIR),
        ("Kh9h5c2d3h", kinds.FLUSH_JUST_CAME),
        ("Kh9h5c3h2d", kinds.FLUSH_CAME_EARLIER),
        ("Kh9c5d9s", kinds.JUST_PAIRED),
        ("9s9c5dKh", kinds.PAIRED_EARLIER),
        ("9c5d2sKh", kinds.OVERCARD),
        ("Kh5d2s9c", kinds.BLANK_ON_HIGH),
        ("Qh5d2s9c", kinds.BLANK_ON_LOW),
    ],
)
def test_a_later_board_is_told_by_what_its_last_card_changed(board, kind):
    assert texture(board) == kind


def test_cards_still_to_come_change_no_kind():
    board = np.array(parse_cards("Kh9h5c2h2c"))
    assert [board_texture(board, size) for size in (0, 3, 4)] == [0, texture("Kh9h5c"), texture("Kh9h5c2h")]


def test_renaming_the_suits_or_reordering_the_flop_changes_no_kind():
    dice = np.random.default_rng(0)
    for size in (3, 4, 5) * 30:
        ranks, suits = np.divmod(dice.choice(52, size, replace=False), 4)
        boards = [4 * ranks + np.array(order)[suits] for order in permutations(range(4))]
        for board in boards:
            dice.shuffle(board[:3])
        assert len({board_texture(board, size) for board in boards}) == 1
