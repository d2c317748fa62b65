import pytest

from engine.cards.deck import format_cards, parse_cards
from engine.cards.holdings import HOLDINGS, STARTING_HAND, STARTING_HAND_NAMES, holding_index
from engine.errors import InputError


@pytest.mark.parametrize("text", ["AhTd", "ah td", "AH,TD", " A♥ 10♦ ", "A♥️10♦️", "A♡,\u00a0t♢", "Ah, 10d,"])
def test_cards_are_read_however_they_are_typed(text):
    assert format_cards(parse_cards(text)) == "AhTd"


@pytest.mark.parametrize(
    ("text", "cause"), [("Ah Xd", "'Xd'"), ("AhK", "'AhK'"), ("1h", "'1h'"), ("Ah ah", "Ah appears twice")]
)
def test_a_bad_card_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_cards(text)


def test_holdings_are_numbered_whichever_card_comes_first():
    assert [holding_index(high, low) for low, high in HOLDINGS] == list(range(1326))


@pytest.mark.parametrize(
    ("cards", "name", "cell"),
    [("AhAd", "AA", 0), ("KsAs", "AKs", 1), ("AhKd", "AKo", 13), ("2c2d", "22", 168)],
)
def test_starting_hands_sit_in_the_usual_grid(cards, name, cell):
    assert STARTING_HAND[holding_index(*parse_cards(cards))] == cell
    assert STARTING_HAND_NAMES[cell] == name
