"""Short ways to write the spots that the search and grading tests use."""

import numpy as np

from engine.cards.deck import parse_cards
from engine.cards.holdings import holding_index
from engine.cards.range_text import parse_range
from engine.game.rules import BOARD_SIZES, CALL, start_street
from engine.game.view import Public
from engine.search.street import Street
from engine.search.trees import Sizes

BOARD = tuple(parse_cards("Ks 9s 5d 2h Jd"))
# Ten big blinds in a pot of five: small trees, so that a whole hand is searched in a second.
SHORT = (1250, 1250)
TO_FLOP, TO_TURN, TO_RIVER = ((250, CALL, *(CALL, CALL) * streets) for streets in range(3))


def holding(text):
    return holding_index(*parse_cards(text))


def after(*actions, stacks=SHORT):
    return Public(stacks, BOARD[: BOARD_SIZES[Public(stacks, BOARD, actions).betting.street]], actions)


def chances(mix, text):
    return dict(zip(mix.actions, mix.probabilities[:, holding(text)].tolist(), strict=True))


def nuts_or_air_river():
    """Pot 1,000 and 1,000 behind. The big blind has the nuts one time in three, against a bluff-catcher.

    So it shoves the nuts and a quarter of its air, and is called half of the time.
    """
    ranges = np.array([parse_range("QhTh,7h6h,7c6c"), parse_range("9c8c,9d8d")])
    return Street(Sizes(((1.0,), (1.0,)), (1.0,), 4), start_street(3, 1000, 1000), BOARD, ranges.tobytes())
