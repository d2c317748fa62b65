"""Players with known leaks, and their hands."""

from functools import cache

from benchmarks.leaks.planted import Leaky, Plant
from benchmarks.leaks.sessions import hidden, session
from engine.histories.pokerstars_writer import write_hand
from engine.histories.record import Origin
from engine.histories.views import record_of
from engine.modelling.choices import CALLS, FOLDS

FOLDS_BLINDS = Plant("vs-open", CALLS, FOLDS, below=0.7)
FOLDS_RIVERS = Plant("river-vs-bet", CALLS, FOLDS)
RIVAL = '<i>Zoë & "co"'


@cache
def hands_of(*plants, count=300):
    return session(Leaky(plants), count, seed=1)


def history(count=300):
    """As Hero's PokerStars client would write it, against a rival who folds the big blind too much."""
    texts = []
    for number, hand in enumerate(hidden(hands_of(FOLDS_BLINDS))[:count], 1):
        order = slice(None, None, -1 if hand.seat else 1)
        holes, names = (hand.hole, hand.other)[order], (RIVAL, "Hero")[order]
        origin = Origin(number=str(number), table="One", symbol="$")
        texts.append(write_hand(record_of(hand.public, holes, names, 1 - hand.seat, origin)))
    return "".join(texts)
