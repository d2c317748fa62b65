"""Short ways to write the spots that the search and grading tests use."""

from dataclasses import replace
from functools import reduce

from engine.bot.belief import Viewpoint, advance, advise, begin, believe
from engine.cards.deck import parse_cards
from engine.cards.holdings import holding_index
from engine.cards.range_text import parse_range
from engine.game.rules import BOARD_SIZES, CALL
from engine.game.view import Public
from engine.search.cache import Cache
from engine.search.menus import Sizes
from engine.search.resolve import Solves

BOARD = tuple(parse_cards("Ks 9s 5d 2h Jd"))
# Ten big blinds in a pot of five: small trees, so that a whole hand is searched in a second.
SHORT = (1250, 1250)
TO_FLOP, TO_TURN, TO_RIVER = ((250, CALL, *(CALL, CALL) * streets) for streets in range(3))


SOLVES = Solves(Cache())


def holding(text):
    return holding_index(*parse_cards(text))


def after(*actions, stacks=SHORT):
    return Public(stacks, BOARD[: BOARD_SIZES[Public(stacks, BOARD, actions).betting.street]], actions)


def chances(mix, text):
    return dict(zip(mix.actions, mix.probabilities[:, holding(text)].tolist(), strict=True))


def search(blueprint, public, solves=SOLVES, **thinking):
    return advise(believe(Viewpoint(blueprint, public.betting.actor, 1, **thinking), public, solves), solves)


def nuts_or_air_river(blueprint, line):
    """Pot 1,000 and 1,000 behind. The big blind has the nuts one time in three, against a bluff-catcher.

    So it shoves the nuts and a quarter of its air, and is called half of the time.
    """
    ranges = parse_range("QhTh,7h6h,7c6c"), parse_range("9c8c,9d8d")
    belief = begin(Viewpoint(blueprint, len(line), 0), after(500, CALL, *TO_RIVER[2:], stacks=(1500, 1500)))
    subgame = replace(belief.subgame, sizes=Sizes(((1.0,), (1.0,)), (1.0,), 4), ranges=ranges)
    belief = replace(belief, subgame=subgame, start_ranges=ranges)
    return reduce(lambda known, action: advance(known, action, SOLVES), line, belief)
