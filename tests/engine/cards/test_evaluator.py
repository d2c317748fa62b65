import random

import numpy as np
import pytest
from pokerkit import StandardHighHand

from engine.cards.deck import card_mask, format_cards, mask_of, parse_cards
from engine.cards.evaluator import category, describe, evaluate
from engine.kernel import kernel


def strength(text):
    return evaluate(mask_of(parse_cards(text)))


@kernel
def count_categories():
    counts = np.zeros(9, np.int64)
    for a in range(52):
        for b in range(a):
            for c in range(b):
                for d in range(c):
                    four = card_mask(a) | card_mask(b) | card_mask(c) | card_mask(d)
                    for e in range(d):
                        for f in range(e):
                            for g in range(f):
                                counts[
                                    category(evaluate(four | card_mask(e) | card_mask(f) | card_mask(g)))
                                ] += 1
    return counts


def test_all_seven_card_hands_fall_into_the_known_counts():
    counts = count_categories().tolist()
    assert counts == [
        23_294_460,
        58_627_800,
        31_433_400,
        6_461_620,
        6_180_020,
        4_047_644,
        3_473_184,
        224_848,
        41_584,
    ]
    assert sum(counts) == 133_784_560


def test_hands_rank_as_pokerkit_ranks_them():
    rng = random.Random(1)
    # Narrow decks make the rare categories common.
    decks = [range(52), [*range(16), *range(48, 52)], [card for card in range(52) if card % 4 < 2]]
    hands = [rng.sample(deck, rng.choice((5, 6, 7))) for deck in decks for _ in range(400)]
    ours = [evaluate(mask_of(hand)) for hand in hands]
    theirs = [StandardHighHand.from_game(format_cards(hand)).entry.index for hand in hands]
    assert {category(value) for value in ours} == set(range(9))
    assert np.array_equal(np.unique(ours, return_inverse=True)[1], np.unique(theirs, return_inverse=True)[1])


def test_the_five_high_straight_beats_a_pair():
    assert strength("Ah2d 3s4h5c9dJs") > strength("KcKd 3s4h5c9dJs")


@pytest.mark.parametrize(
    ("first", "second", "board"), [("AhKd", "2c2d", "5s6h7c8d9s"), ("TdJs", "3s3d", "6cQcAd6sAc")]
)
def test_a_sixth_card_never_counts(first, second, board):
    assert strength(first + board) == strength(second + board)


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("AhKd", "Ace high"),
        ("6h6d", "Pair of sixes"),
        ("6cQcAd6sAc", "Two pair, aces and sixes"),
        ("7h7d7s2c3d", "Three sevens"),
        ("Ah2d3s4h5c", "Five-high straight"),
        ("Kh9h4h3h2h", "King-high flush"),
        ("2h2d2sAcAd", "Twos full of aces"),
        ("9h9d9s9c3d", "Four nines"),
        ("5h6h7h8h9h", "Nine-high straight flush"),
        ("AsKsQsJsTs", "Royal flush"),
    ],
)
def test_a_hand_is_described_in_words(cards, words):
    assert describe(strength(cards)) == words
