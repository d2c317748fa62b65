import math
import random

import pytest

from engine.cards.deck import mask_of, parse_cards
from engine.cards.draws import (
    FLUSH_DRAW,
    GUTSHOT,
    NO_DRAW,
    NUT_FLUSH_DRAW,
    OPEN_ENDED,
    flush_draw,
    straight_draw,
)
from engine.cards.equity import equity, equity_against_range, holds_nuts
from engine.cards.equity_table import board_levels, equity_against_random, equity_level
from engine.cards.holdings import any_two, holding_index


def mask(text):
    return mask_of(parse_cards(text))


def holding(text):
    return holding_index(*parse_cards(text))


def test_aces_against_kings_of_the_other_suits():
    assert equity(mask("AhAs"), mask("KcKd"), 0) == pytest.approx(0.81255, abs=1e-5)


def test_a_flush_draw_on_the_turn_has_its_outs():
    assert equity(mask("7h6h"), mask("AcAd"), mask("KhQh2s3d")) == 9 / 44


@pytest.mark.parametrize(("board_size", "trials"), [(3, 8), (4, 40), (5, 300)])
def test_the_table_agrees_with_enumeration(equity_table, board_size, trials):
    rng = random.Random(board_size)
    for _ in range(trials):
        first, second, *board = rng.sample(range(52), 2 + board_size)
        exact = equity_against_range(mask_of((first, second)), mask_of(board), any_two())
        level = equity_level(equity_table, holding_index(first, second), mask_of(board))
        assert level == math.ceil(255 * exact - 1e-9)
        assert board_levels(equity_table, mask_of(board))[holding_index(first, second)] == level


@pytest.mark.parametrize(
    ("cards", "known"), [("AhAd", 0.8520), ("AsKs", 0.6704), ("2c2d", 0.5033), ("3h2d", 0.3230)]
)
def test_preflop_equities_are_the_known_ones(equity_table, cards, known):
    assert equity_against_random(equity_table, holding(cards), 0) == pytest.approx(known, abs=0.002)


@pytest.mark.parametrize(
    ("hole", "board", "nuts"),
    [
        ("AhAd", "", True),
        ("KhKd", "", False),
        ("2c3d", "AsKsQsJsTs", True),
        ("Ah2h", "Kh9h4h", True),
        ("Ah2h", "9h8h7h", False),
    ],
)
def test_the_nuts_are_what_nothing_beats(hole, board, nuts):
    assert holds_nuts(holding(hole), mask(board)) == nuts


@pytest.mark.parametrize(
    ("hole", "board", "flush", "straight"),
    [
        ("Ah2h", "Kh9h4c", NUT_FLUSH_DRAW, NO_DRAW),
        ("Qh2c", "AhKh4h", NUT_FLUSH_DRAW, NO_DRAW),
        ("8h7h", "9h6h2c", FLUSH_DRAW, OPEN_ENDED),
        ("8h7h", "9h2h3h", NO_DRAW, NO_DRAW),
        ("AcAd", "9h2h3hJh", NO_DRAW, NO_DRAW),
        ("Ac2d", "3h4sKd", NO_DRAW, GUTSHOT),
        ("AcKd", "QhJs2d", NO_DRAW, GUTSHOT),
        ("9c7d", "Jh8s5d", NO_DRAW, OPEN_ENDED),
        ("2c2d", "9h8s7d6c", NO_DRAW, NO_DRAW),
        ("Tc2d", "9h8s7d6c", NO_DRAW, NO_DRAW),
    ],
)
def test_a_draw_uses_a_hole_card_and_is_not_yet_made(hole, board, flush, straight):
    assert (flush_draw(mask(hole), mask(board)), straight_draw(mask(hole), mask(board))) == (flush, straight)
