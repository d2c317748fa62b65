from dataclasses import replace

from engine.cards.deck import parse_cards
from engine.game.rake import NO_RAKE, Rake
from engine.histories.record import Origin
from play.review.rakes import rake_for
from tests.engine.histories.test_terms import FOLDED, checked_down


def test_a_hand_without_a_flop_takes_the_rake_of_its_neighbours_at_the_same_site(store):
    def dealt(record, site, number):
        board = parse_cards("Ks7d2c3h9s") if len(record.actions) > 1 else ()
        holes = parse_cards("QhJh"), parse_cards("5c4d")
        return replace(record, holes=holes, board=board, hero=0, origin=Origin(site, str(number)))

    hands = [FOLDED, checked_down(1000, 40), checked_down(20_000, 300)]
    records = [dealt(FOLDED, "Elsewhere", 9), *(dealt(hand, "Here", at) for at, hand in enumerate(hands))]
    elsewhere, here, *_ = (store(record)[0] for record in records)
    assert rake_for(here, records[1]) == Rake(0.04, 150)
    assert rake_for(elsewhere, records[0]) == NO_RAKE
