"""Exact equity: the share of the pot that a holding wins at showdown, ties counted half."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.cards.bits import count_bits
from engine.cards.deck import DECK_SIZE, card_mask
from engine.cards.evaluator import evaluate
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, STARTING_HAND
from engine.kernel import kernel

_ACES = 0


@kernel
def equity(hole_mask: int, other_mask: int, board_mask: int) -> float:
    """One holding against another, over every run-out. Before the flop that is 1.7 million of them."""
    deck = np.empty(DECK_SIZE, np.int64)
    size = 0
    for card in range(DECK_SIZE):
        if not card_mask(card) & (hole_mask | other_mask | board_mask):
            deck[size] = card_mask(card)
            size += 1

    to_come = 5 - count_bits(board_mask)
    picks = np.empty(to_come, np.int64)
    for place in range(to_come):
        picks[place] = place
    points = runouts = 0
    while True:
        board = board_mask
        for pick in picks:
            board |= deck[pick]
        mine, theirs = evaluate(hole_mask | board), evaluate(other_mask | board)
        points += (mine >= theirs) + (mine > theirs)
        runouts += 1
        if not _next_combination(picks, size):
            return points / (2 * runouts)


@kernel
def _next_combination(picks: Ints, size: int) -> bool:
    """Step to the next ascending choice of numbers below `size`; False after the last."""
    place = len(picks) - 1
    while place >= 0 and picks[place] == size - len(picks) + place:
        place -= 1
    if place < 0:
        return False
    picks[place] += 1
    for later in range(place + 1, len(picks)):
        picks[later] = picks[later - 1] + 1
    return True


@kernel
def equity_against_range(hole_mask: int, board_mask: int, weights: Floats) -> float:
    """One holding against a range, from the flop on. NaN when the cards block the whole range."""
    share = total = 0.0
    for other in range(HOLDING_COUNT):
        if weights[other] > 0 and not HOLDING_MASKS[other] & (hole_mask | board_mask):
            share += weights[other] * equity(hole_mask, HOLDING_MASKS[other], board_mask)
            total += weights[other]
    return share / total


@kernel
def holds_nuts(holding: int, board_mask: int) -> bool:
    """Whether no holding is ahead of this one on the board as it stands."""
    if board_mask == 0:
        return bool(STARTING_HAND[holding] == _ACES)
    seen = HOLDING_MASKS[holding] | board_mask
    strength = evaluate(seen)
    # From the top of the deck, where a better hand turns up soonest.
    for other in range(HOLDING_COUNT - 1, -1, -1):
        if not HOLDING_MASKS[other] & seen and evaluate(HOLDING_MASKS[other] | board_mask) > strength:
            return False
    return True
