from itertools import permutations

import numpy as np
import pytest

from engine.cards.deck import mask_of, parse_cards
from engine.cards.texture import (
    FOUR_TO_A_FLUSH,
    FOUR_TO_A_STRAIGHT,
    PAIRED_TWICE,
    TEXTURE_COUNT,
    board_texture,
)


def texture(text):
    return board_texture(mask_of(parse_cards(text)))


@pytest.mark.parametrize(
    ("board", "kind"),
    [
        ("Kh9h5h2h", FOUR_TO_A_FLUSH),
        ("Kh9h5h2h2c", FOUR_TO_A_FLUSH),
        ("9c8d6h5s", FOUR_TO_A_STRAIGHT),
        ("Ac2d3h5sKd", FOUR_TO_A_STRAIGHT),
        ("9c9d4h4s", PAIRED_TWICE),
        ("7c7d7h", PAIRED_TWICE),
    ],
)
def test_an_extreme_board_has_its_own_kind(board, kind):
    assert texture(board) == kind


def test_pairs_wetness_and_high_cards_each_make_another_kind():
    boards = ["Qc7d2h", "Kc7d2h", "9c8d6h", "Kc7c2c", "QcQd2h", "KcKd2h", "Qc7c2c2d", "Kc7c2c2d"]
    assert sorted(map(texture, boards)) == list(range(PAIRED_TWICE + 1, TEXTURE_COUNT))


def test_renaming_the_suits_changes_no_kind():
    dice = np.random.default_rng(0)
    for size in (3, 4, 5) * 30:
        ranks, suits = np.divmod(dice.choice(52, size, replace=False), 4)
        renamed = [(4 * ranks + np.array(order)[suits]).tolist() for order in permutations(range(4))]
        assert len({board_texture(mask_of(board)) for board in renamed}) == 1
