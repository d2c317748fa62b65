"""How hard Bluffr answers a read on each street. `python -m benchmarks.tune_reads` fits these numbers."""

from typing import NamedTuple


class Response(NamedTuple):
    """A strength is a rough equity, a size is a fraction of the pot, and a worth is a strength over a price."""

    # What each lean adds to the push on calls, and to the push on bluffs
    calls_general: float
    calls_spot: float
    calls_tell: float  # from c-bets on the turn; from bets shown down on the river
    bluffs_general: float
    bluffs_spot: float
    # The worth that calls with no push, and how far a full push lowers or raises it
    calling_worth: float
    calls_down: float
    folds_up: float
    # Against a player who folds: the strength below which to bluff, its size, and the same for raising a bet
    bluff_below: float
    bluff_size: float
    bluff_raises: float  # share of the folds that a full push turns into raises
    # Against a player who calls
    give_up_below: float
    value_above: float
    value_size: float
    raise_above: float


# fmt: off
RESPONSES = (
    Response(1.0, 1.0, 0.0, 1.0, 1.0,   0.7, 0.3, 0.3,   0.45, 0.5, 0.3,   0.3, 0.55, 1.0, 0.4),
    Response(1.0, 1.0, 0.0, 1.0, 1.0,   0.9, 0.5, 0.5,   0.35, 0.5, 0.1,   0.35, 0.55, 1.0, 0.6),
    Response(1.0, 1.0, 0.5, 1.0, 1.0,   0.9, 0.5, 0.5,   0.35, 0.5, 0.1,   0.35, 0.55, 1.0, 0.6),
    Response(1.0, 1.0, 1.0, 1.0, 1.0,   1.0, 0.6, 0.8,   0.25, 0.5, 0.1,   0.35, 0.55, 1.0, 0.7),
)
# fmt: on
