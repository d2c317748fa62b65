"""Before the flop, the solver's response to a read, from solves that are stored as the book's are.

They are made for a grid of leans before the flop, of straying after it, and of the opponent's sizes. A real
decision interpolates among them. Against one who has not strayed after the flop, bending wins as much.
"""

import math
from functools import cache

import numpy as np
from pydantic import BaseModel

from engine.arrays import Bytes, Doubles, Ints
from engine.bot.reads.rates import (
    BETS_POSTFLOP,
    FOLDS_PREFLOP,
    FOLDS_TO,
    RAISES_PREFLOP,
    SMALL_BLUFFS,
    THREE_BETS,
)
from engine.bot.reads.state import LEANS, firmness
from engine.bot.shifts import call_index, shift, usual_index
from engine.cards.holdings import STARTING_HAND, STARTING_HAND_COUNT
from engine.errors import InputError
from engine.folders import shipped_folder
from engine.game.rules import FOLD, PREFLOP, Betting, effective_stack
from engine.kernel import kernel, portable
from engine.tensor_file import read_tensor_file

FILE_NAME, KIND, FORMAT_VERSION = "responses-v1.safetensors", "response file", 1

PREFLOP_RATES = (RAISES_PREFLOP, FOLDS_PREFLOP, THREE_BETS, THREE_BETS + FOLDS_TO)
OPEN, VS_LIMP, VS_OPEN, VS_LIMP_RAISE, VS_THREE_BET = range(5)
NO_DECISION = -1
# By decision: the bets that are solved, in big blinds, of which a blind is the middle one. Against others
# Bluffr bends its mix instead.
SIZES = ((0.5, 1.0, 2.0), (0.5, 1.0, 2.0), (2.0, 2.8, 4.0), (2.0, 3.5, 6.0), (5.5, 9.0, 15.0))
SHALLOWEST, DEEPEST = 60, 250  # big blinds; the solves are at 100
# A lean of -1, 0 or 1 in each of PREFLOP_RATES, the straying, the size, the decision, the hand and the move.
SHAPE = (3, 3, 3, 3, 3, 3, len(SIZES), STARTING_HAND_COUNT, 3)
NO_RESPONSES: Bytes = np.zeros((0, *SHAPE[-3:]), np.uint8)

_MIDDLING_STRAYING = 1.5  # full leans after the flop, added up; the grid has one fewer and one more

PreflopLeans = tuple[float, float, float, float, float]  # a place in the grid


class ResponseOrigin(BaseModel):
    edges: tuple[float, ...]
    trust: float


@cache
def load_responses() -> Bytes:
    """In 255ths, with the first six axes as one."""
    path = shipped_folder() / FILE_NAME
    mixes = read_tensor_file(path, KIND, FORMAT_VERSION, ResponseOrigin, 2 * math.prod(SHAPE))[1].get("mixes")
    if mixes is None or mixes.shape != SHAPE or mixes.dtype != np.uint8:
        raise InputError(f"{path.name} does not hold a response file's array")
    return np.array(mixes.reshape(-1, *SHAPE[-3:]))


@portable
def decision_at(betting: Betting) -> int:
    if betting.street != PREFLOP or betting.moves > 2:
        return NO_DECISION
    return OPEN if betting.moves == 0 else 2 * betting.moves - 1 + (betting.raises == betting.moves)


@kernel(_nrt=False)
def preflop_leans(read: Doubles) -> PreflopLeans:
    first, second, third, fourth = PREFLOP_RATES
    straying = min(max(_straying(read) - _MIDDLING_STRAYING, -1.0), 1.0)
    return read[LEANS + first], read[LEANS + second], read[LEANS + third], read[LEANS + fourth], straying


@kernel(_nrt=False)
def _straying(read: Doubles) -> float:
    total = 0.0
    for rate in range(BETS_POSTFLOP, SMALL_BLUFFS):
        total += abs(read[LEANS + rate]) * (rate not in PREFLOP_RATES)
    return total


@kernel(_nrt=False)
def readiness(read: Doubles) -> float:
    """From 0 to 1. Against one who raises far too often, bending wins more."""
    return firmness(_straying(read)) * (1 - firmness(max(read[LEANS + RAISES_PREFLOP], 0.0)))


@kernel(_nrt=False)
def is_solved(betting: Betting) -> bool:
    decision, depth = decision_at(betting), effective_stack(betting) / betting.big_blind
    if decision == NO_DECISION or not SHALLOWEST <= depth <= DEEPEST:
        return False
    return SIZES[decision][0] <= max(betting.bets) / betting.big_blind <= SIZES[decision][-1]


@kernel(_nrt=False)
def respond(
    responses: Bytes,
    leans: PreflopLeans,
    share: float,
    betting: Betting,
    holding: int,
    actions: Ints,
    mix: Doubles,
) -> None:
    """Move a mix by `share` of the way to the response, in place."""
    if share == 0:
        return
    folds, raises = _response(responses, leans, betting, holding)
    call, usual = call_index(actions), usual_index(betting, actions, mix, 1.0)
    folding, raising = mix[0] * (actions[0] == FOLD), 0.0
    for index in range(call + 1, len(actions)):
        raising += mix[index]
    more_folds, more_raises = share * (folds - folding), share * (raises - raising)
    # Everything passes through the call, so what leaves the other two goes first.
    for index in range(call + 1, len(actions) if more_raises < 0 else 0):
        shift(mix, index, call, -more_raises / raising)
    if more_folds < 0:
        shift(mix, 0, call, -more_folds / folding)
    if more_raises > 0 and mix[call] > 0:
        shift(mix, call, usual, min(more_raises / mix[call], 1.0))
    if more_folds > 0 and mix[call] > 0:
        shift(mix, call, 0, min(more_folds / mix[call], 1.0))


@kernel(_nrt=False)
def _response(responses: Bytes, leans: PreflopLeans, betting: Betting, holding: int) -> tuple[float, float]:
    """The chances of a fold and of a raise, from the solves around this one."""
    decision, bet = decision_at(betting), max(betting.bets) / betting.big_blind
    small, middle, large = SIZES[decision]
    size = math.log(bet / middle) / math.log(large / middle if bet > middle else middle / small)
    places, folds, raises = (*leans, size), 0.0, 0.0
    for corner in range(1 << len(places)):
        row, weight = 0, 1.0
        for axis in range(len(places)):
            is_far = corner >> axis & 1
            row = 3 * row + 1 + is_far * (1 if places[axis] > 0 else -1)
            weight *= abs(places[axis]) if is_far else 1 - abs(places[axis])
        if weight > 0:
            folds += weight * responses[row, decision, STARTING_HAND[holding], 0] / 255
            raises += weight * responses[row, decision, STARTING_HAND[holding], 2] / 255
    return folds, raises
