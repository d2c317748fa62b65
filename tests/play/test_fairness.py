import hashlib
from collections import Counter

from play import fairness


def seed(number):
    return f"{number:064x}"


def test_the_commitment_is_the_hash_of_the_seeds_bytes():
    assert fairness.commitment(seed(0)) == hashlib.sha256(bytes(32)).hexdigest()


def test_either_seed_changes_the_whole_deck():
    decks = [fairness.shuffle(seed(server), seed(client)) for server, client in ((1, 1), (1, 2), (2, 1))]
    assert all(sorted(deck) == list(range(52)) for deck in decks)
    assert len({tuple(deck[:9]) for deck in decks}) == 3


def test_every_card_is_as_likely_in_every_dealt_place():
    deals = 2600
    counts = Counter(pair for n in range(deals) for pair in enumerate(fairness.shuffle(seed(7), seed(n))[:9]))
    expected = deals / 52
    chi_squared = sum(
        (counts[place, card] - expected) ** 2 / expected for place in range(9) for card in range(52)
    )
    assert 360 < chi_squared < 570  # 459 degrees of freedom, give or take 3.5 deviations
