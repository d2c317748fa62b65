"""The preflop book: stored solves, which stand in where there is no time to solve.

For each depth and seat it has a tree of Bluffr's own usual raises and a ladder of the opponent's. A real hand
follows the nearest depth, and the nearest multiple of the last bet.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.arrays import Bytes, Doubles, Floats, Int32s, Ints
from engine.cards.holdings import STARTING_HAND, STARTING_HAND_COUNT
from engine.game.preflop_sizes import usual_raise
from engine.game.rules import CALL, FOLD, Betting, all_in_to, apply, can_raise, effective_stack, to_call
from engine.kernel import kernel

FOLDS, CALLS, RAISES, SHOVES = range(4)
LIMP, SHOVE = 0.0, math.inf  # as multiples of the last bet
MOST_OF_THE_STACK = 0.5  # a raise to more than this counts as all-in
_MISSING = -1


class Book(NamedTuple):
    """Nodes are in breadth-first order, after a root for each depth and seat, so siblings stand together."""

    depths: Floats  # [depth]: big blinds
    first_children: Int32s  # [node + 1]
    multiples: Floats  # [node]: of the action that leads to it
    rows: Int32s  # [node]: of `mixes`, where Bluffr is to act
    mixes: Bytes  # [row, FOLDS to SHOVES, starting hand], in 255ths


NO_BOOK = Book(
    np.zeros(0, np.float32),
    np.zeros(1, np.int32),
    np.zeros(0, np.float32),
    np.zeros(0, np.int32),
    np.zeros((0, SHOVES + 1, STARTING_HAND_COUNT), np.uint8),
)


@kernel(_nrt=False)
def book_mix(book: Book, node: int, betting: Betting, holding: int, actions: Ints, mix: Doubles) -> int:
    """Fill in the menu and each action's weight. Returns how many actions there are."""
    count = 0
    for slot in range(SHOVES + 1):
        action = FOLD if slot == FOLDS and to_call(betting) else CALL
        if slot >= RAISES and can_raise(betting):
            action = (usual_raise(betting) if slot == RAISES else 0) or all_in_to(betting)
        if count == 0 or action != actions[count - 1]:
            actions[count], mix[count] = action, 0.0
            count += 1
        # Only stacks of about a blind fall outside the book, and there any hand calls.
        is_known = node != _MISSING and book.rows[node] != _MISSING
        mix[count - 1] += (
            book.mixes[book.rows[node], slot, STARTING_HAND[holding]] if is_known else slot == CALLS
        )
    return count


@kernel(_nrt=False)
def find_node(book: Book, betting: Betting, history: Ints, seat: int) -> int:
    """Where `seat` stands after these actions from the start of a hand."""
    depth = effective_stack(betting) / betting.big_blind
    node = 2 * _nearest(book.depths, 0, len(book.depths), depth) + seat
    earlier, last_bet, earlier_bet = _MISSING, 0, 0
    for action in history:
        if node == _MISSING:
            break
        first, last = book.first_children[node], book.first_children[node + 1]
        if betting.actor != seat:
            earlier, earlier_bet = node, last_bet or max(betting.bets[0], betting.bets[1])
            multiple = (
                SHOVE if action > MOST_OF_THE_STACK * effective_stack(betting) else action / earlier_bet
            )
            node, last_bet = _nearest(book.multiples, first, last, multiple), 0
        else:
            node = _nearest(book.multiples, first, last, 1.0 if action > CALL else LIMP)
            if node == _MISSING:  # the book would have shoved, so the next raise is read in place of the last
                node, last_bet = earlier, earlier_bet
        betting = apply(betting, action)
    return node


@kernel(_nrt=False)
def _nearest(values: Floats, first: int, last: int, wanted: float) -> int:
    """By ratio. A limp matches only a limp, and a shove is the last resort for a raise."""
    found, least = _MISSING, math.inf
    for index in range(first, last):
        if (values[index] == LIMP) == (wanted == LIMP):
            distance = abs(math.log(min(max(values[index], 1e-9), 1e9) / min(max(wanted, 1e-9), 1e9)))
            if distance < least:
                found, least = index, distance
    return found
