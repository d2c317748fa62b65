"""How Bluffr answers a read on each street, as fitted to the values of actions against a crowd."""

from typing import NamedTuple


class Response(NamedTuple):
    """A strength is a rough equity, a worth is a strength over the price of a call, and a size is in pots."""

    # What a full lean adds to the push on calls: the general rate, the spot's, and a tell. The tell is
    # seldom c-betting on the turn, and the bets shown down on the river.
    calls_general: float
    calls_spot: float
    calls_tell: float
    # Against a frequent bettor: the worth that calls, and by what part a full push stretches it
    calls_above: float
    calls_further: float
    # The power of the push in that stretch. With cards to come, weak calls pay only against the wildest.
    calls_caution: float
    # Against a rare bettor: the worth that folds, and its stretch
    folds_below: float
    folds_further: float
    # Against a player who folds
    bluffs_below: float  # strength
    bluff_size: float
    bluff_raises: float  # share of those hands that raise a bet
    # Against a player who calls: three strengths, and the sizes of the thinnest value bet and the fattest
    gives_up_below: float
    bets_above: float
    raises_above: float
    thin_size: float
    value_size: float


# fmt: off
RESPONSES = (  # by street
    #        push on calls    calls           folds      bluffs            value
    Response(1.0, 0.5, 0.0,   0.3, 0.5, 1.0,  0.4, 0.3,  0.70, 1.5, 1.0,   0.35, 0.41, 0.40, 0.5, 1.7),
    Response(1.0, 0.8, 0.0,   1.0, 3.0, 4.0,  0.4, 0.5,  0.68, 1.4, 1.0,   0.22, 0.36, 0.42, 0.4, 1.5),
    Response(1.0, 0.6, 1.0,   1.0, 3.3, 4.0,  0.5, 1.0,  0.68, 1.2, 0.6,   0.33, 0.34, 0.60, 0.3, 1.8),
    Response(0.8, 0.3, 1.0,   0.3, 2.6, 1.0,  0.8, 1.5,  0.54, 1.3, 0.1,   0.50, 0.34, 0.70, 0.3, 1.3),
)
# fmt: on
