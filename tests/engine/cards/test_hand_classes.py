from collections import Counter

import pytest

from engine.cards.boards import representative_flops, textures
from engine.cards.deck import mask_of, parse_cards
from engine.cards.hand_classes import CLASS_NAMES, hand_classes
from engine.cards.holdings import any_two, holding_index


@pytest.mark.parametrize(
    ("board", "hole", "classes"),
    [
        ("Ks9s5d", "9h9d", "set, no draw"),
        ("Ks9s5d", "Kh5h", "two pair, no draw"),
        ("Ks9s5d", "AsAh", "overpair, backdoor flush draw"),
        ("Ks9s5d", "KhQc", "top pair, no draw"),
        ("Ks9s5d", "JhJd", "middle pocket pair, no draw"),
        ("Ks9s5d", "9d8d", "second pair, backdoor flush draw"),
        ("Ks9s5d", "As5s", "weak pair, nut flush draw"),
        ("Ks9s5d", "4h4c", "underpair, no draw"),
        ("Ks9s5d", "QsJs", "no made hand, combo draw"),
        ("Ks9s5d", "QhTc", "no made hand, gutshot"),
        ("9s8s2d", "JhTc", "no made hand, open-ended"),
        ("9s8s2d", "AhKc", "ace high, overcards"),
        ("9s8s2d3c", "Ks4s", "king high, flush draw"),
        ("KsKd5h", "Kh2c", "trips, no draw"),
        ("KsKd5h", "Ac5c", "second pair, no draw"),
        ("KsKd5h", "5c5d", "full house, no draw"),
        ("9s8s7s", "AsTs", "flush, no draw"),
        ("9s8d7h6c5c", "AhAd", "plays the board"),
        ("9s8d7h6c5c", "Th2d", "straight"),
        ("9s9d9h9c5c", "Ah2d", "ace high"),
    ],
)
def test_a_holding_is_classed_as_a_player_would(board, hole, classes):
    members = hand_classes(parse_cards(board))[:, holding_index(*parse_cards(hole))]
    assert ", ".join(name for name, is_in in zip(CLASS_NAMES, members, strict=True) if is_in) == classes


def test_every_live_holding_has_one_made_hand_and_one_draw():
    board = parse_cards("Td9d6hTc")
    assert (hand_classes(board).sum(axis=0) == 2 * any_two(mask_of(board))).all()


@pytest.mark.parametrize("count", [25, 100])
def test_a_sample_of_flops_has_its_share_of_each_texture(count):
    flops = representative_flops(count)
    found = Counter(label for flop in flops for label in textures(flop).values())
    of_all = {"monotone": 1144, "two-tone": 12168, "rainbow": 8788, "paired": 3744, "A": 4804, "K": 4052}
    assert len(set(flops)) == count
    for label, number in of_all.items():
        assert found[label] == pytest.approx(count * number / 22100, abs=1)


@pytest.mark.parametrize(
    ("card", "texture"),
    [
        ("2s", "flush card"),
        ("9h", "pairs the board"),
        ("Jh", "straight card"),
        ("Ah", "overcard"),
        ("3c", "blank"),
    ],
)
def test_a_turn_goes_by_what_it_changes(card, texture):
    assert textures(parse_cards(f"Ks9s5d{card}"))["texture"] == texture
