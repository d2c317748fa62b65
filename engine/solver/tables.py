"""The flat arrays that the kernels work on.

A *stage* is one street's betting on each of its boards. It is a forest, with a *root* for each way into the
street. A *slot* is a place for one holding on one board, and a *block* is BLOCK slots. A *sequence* is one
action at one of a player's decisions. Reach is kept in *rows*: the roots, and then the sequences.

An *ending* is a check or call that closes the street, together with the fold beside it. Every sequence but
a fold leads straight to one ending, so values are kept by ending. A *batch* is BATCH endings.

Values are counterfactual: the player's share of the pot, net of the bets still to be made, summed over the
other player's reach. A fold is therefore worth zero. The unit is the starting pot.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats

Records = NDArray[Any]
Counts = NDArray[np.uint32]  # unsigned, so that Numba adds no test for a negative index

DECISION = np.dtype(
    [
        ("row", "u4"),  # the player's reach on arriving
        ("ending", "u4"),  # where the decision's value is added
        ("first", "u4"),  # its first sequence
        ("actions", "u4"),
        ("locked", "u4"),
    ]
)
# What one player's reach at an ending means for the other player's value.
ENDING = np.dtype(
    [
        ("fold_row", "u4"),
        ("arrival_row", "u4"),
        ("call_row", "u4"),
        ("on_fold", "f4"),  # the pot that a fold gives up
        ("on_arrival", "f4"),  # minus what the other player paid to get here
        ("on_call", "f4"),  # paid whatever the cards
        ("onward", "f4"),  # the weight with which the call goes on to the showdown or the next stage
    ]
)
SLOT = np.dtype(
    [
        ("strength", "i4"),  # ascending on the river
        ("twin", "u2"),  # the other player's slot for the same holding, or the spare slot
        ("low", "u1"),
        ("high", "u1"),
    ]
)
# Where a slot of the stage before goes on a board, and the factor for its reach and its value on the way.
LINK = np.dtype([("slot", "u4"), ("scale", "f4")])
# The first slot whose holding differs from this one only by interchangeable suits, and one over their number.
ORBIT = np.dtype([("leader", "u4"), ("share", "f4")])

UNBEATEN = 2**31 - 1  # the strength of every slot past the last holding
CARD_SUMS = 54  # one for each card, and one for each player's groups, which block nothing


class Side(NamedTuple):
    """One player's part of a stage."""

    decisions: Records  # DECISION [decision], parents first
    endings: Records  # ENDING [ending]
    row_endings: Counts  # [row]: the ending that holds the row's value; a fold's is the spare one
    sizes: Counts  # [board]: slots in use
    slots: Records  # SLOT [board, slot]
    links: Records  # LINK [board, slot of the stage before]
    weights: Floats  # [board, slot]: the range
    orbits: Records  # ORBIT [board, slot]
    sharing: Counts  # [board]: slots that have an orbit; none where no suits are interchangeable
    regrets: Floats  # [board, block, sequence, BLOCK]
    average: Floats  # likewise: the weighted sum of past mixes
    locks: Floats  # likewise: the part of the mix that is given


class Scratch(NamedTuple):
    """One thread's working memory for a stage. The last slot of a batch is spare, and holds zeros."""

    roots: Floats  # [batch of roots, slot, BATCH]: reach on the way down, and value on the way up
    flat: Floats  # [batch, slot, BATCH]: the other's reach times what it pays whatever the cards
    onward: Floats  # likewise: the other's reach that goes on
    values: Floats  # likewise
    rows: Floats  # [row, BLOCK]: reach, for one block
    worth: Floats  # [ending, BLOCK]: values, for one block
    tiles: Floats  # [2 * BATCH, BLOCK]: rows about to be transposed
    sums: Floats  # [CARD_SUMS, BATCH]


class Pass(NamedTuple):
    """One walk for one player's values. Only LEARN changes regrets and averages."""

    mode: int
    keep_positive: np.float32
    keep_negative: np.float32
    weight: np.float32


# How the player whose values are wanted acts: by regrets, by the average, or as well as possible, either
# within their locks or not. The other player acts by regrets in the first case and else by the average.
LEARN, FOLLOW, RESPOND, RESPOND_UNLOCKED = range(4)
