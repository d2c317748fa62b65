"""The 21 numbers that a cloned player reads, all from the fair view.

static/practice/features.js does the same sums in the browser.
"""

import math

import numpy as np

from engine.arrays import Doubles
from engine.cards.bits import count_bits
from engine.cards.deck import DECK_SIZE, all_ranks, card_mask
from engine.cards.draws import NO_DRAW, OPEN_ENDED, flush_draw, straight_draw
from engine.cards.evaluator import STRAIGHT, category, evaluate
from engine.cards.holdings import HOLDING_MASKS, HOLDINGS
from engine.game.rules import (
    BUTTON,
    FLOP,
    PREFLOP,
    RIVER,
    TURN,
    Betting,
    can_raise,
    effective_stack,
    pot_after_call,
    to_call,
)
from engine.game.view import View
from engine.kernel import kernel

FEATURE_NAMES = (
    "equity",
    "pot_odds",
    "in_position",
    "suited",
    "strong_draw",
    "paired_board",
    "preflop",
    "flop",
    "turn",
    "river",
    "pot",
    "facing_bet",
    "call_size",
    "raises",
    "own_bet",
    "led_last_street",
    "followed_last_street",
    "facing_all_in",
    "chips_behind",
    "committed",
    "stack_depth",
)
FEATURE_COUNT = len(FEATURE_NAMES)

_ROLLOUTS = 500
_MOST_RAISES = 4
# Park and Miller's generator. Its products stay below 2**53, so JavaScript draws the very same cards.
_MULTIPLIER, _MODULUS, _FIRST_STATE = 48271, 2**31 - 1, 20_240_101


@kernel
def sampled_equity(hole_mask: int, board_mask: int) -> float:
    """Monte Carlo equity against a random hand. The dice always start alike, so only seen cards matter."""
    deck, size = np.empty(DECK_SIZE, np.int64), 0
    for card in range(DECK_SIZE):
        if not card_mask(card) & (hole_mask | board_mask):
            deck[size] = card_mask(card)
            size += 1

    state, points = _FIRST_STATE, 0
    for _ in range(_ROLLOUTS):
        other, board = 0, board_mask
        for place in range(7 - count_bits(board_mask)):
            state = state * _MULTIPLIER % _MODULUS
            drawn = place + state % (size - place)
            deck[place], deck[drawn] = deck[drawn], deck[place]
            if place < 2:
                other |= deck[place]
            else:
                board |= deck[place]
        mine, theirs = evaluate(hole_mask | board), evaluate(other | board)
        points += (mine >= theirs) + (mine > theirs)
    return points / (2 * _ROLLOUTS)


@kernel
def _has_strong_draw(hole_mask: int, board_mask: int, street: int) -> bool:
    if street in (PREFLOP, RIVER) or category(evaluate(hole_mask | board_mask)) >= STRAIGHT:
        return False
    return flush_draw(hole_mask, board_mask) != NO_DRAW or straight_draw(hole_mask, board_mask) == OPEN_ENDED


@kernel
def read_features(holding: int, board_mask: int, betting: Betting) -> Doubles:
    """[feature], in the order of FEATURE_NAMES."""
    seat, big_blind, hole_mask = betting.actor, betting.big_blind, HOLDING_MASKS[holding]
    owed, final_pot = to_call(betting), pot_after_call(betting)
    depth = betting.spent[seat] - betting.bets[seat] + effective_stack(betting)
    behind = depth - betting.spent[seat] - owed
    values = (
        sampled_equity(hole_mask, board_mask),
        owed / final_pot,
        1.0 * (seat == BUTTON),
        1.0 * (HOLDINGS[holding, 0] & 3 == HOLDINGS[holding, 1] & 3),
        1.0 * _has_strong_draw(hole_mask, board_mask, betting.street),
        1.0 * (count_bits(all_ranks(board_mask)) < count_bits(board_mask)),
        1.0 * (betting.street == PREFLOP),
        1.0 * (betting.street == FLOP),
        1.0 * (betting.street == TURN),
        1.0 * (betting.street == RIVER),
        math.log1p(final_pot / big_blind),
        1.0 * (betting.raises > 0),
        math.log1p(owed / big_blind),
        1.0 * min(betting.raises, _MOST_RAISES),
        betting.bets[seat] / final_pot,
        1.0 * (betting.previous_aggressor == seat),
        1.0 * (betting.previous_aggressor == 1 - seat),
        1.0 * (not can_raise(betting)),
        behind / (behind + final_pot),
        betting.spent[seat] / depth,
        math.log1p(depth / big_blind),
    )
    features = np.empty(FEATURE_COUNT, np.float64)
    for index, value in enumerate(values):
        features[index] = value
    return features


def features_of(view: View) -> Doubles:
    return read_features(view.holding, view.public.board_mask, view.betting)
