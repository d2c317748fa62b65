"""A read as kernels hold it, in one small array, and the safeguards that turn its counts into leans.

A lean runs from -1 to 1: how far below or above its norm a rate is, after the dead zone and the evidence.
"""

import math

import numpy as np

from engine.arrays import Doubles, Ints
from engine.bot.luck import seen_winnings
from engine.bot.reads.rates import RATE_COUNT, SMALL_BLUFFS, THREE_BETS, count_hand
from engine.bot.strength import ramp
from engine.cards.equity_table import EquityTable
from engine.game.rules import BIG_BLIND, BySeat
from engine.kernel import kernel

# Four blocks with an entry for each rate, then five single numbers. Winnings are luck-adjusted big blinds,
# and SWING is the variance of WON_ADJUSTING.
TAKEN, CHANCES, NORMS, LEANS = range(0, 4 * RATE_COUNT, RATE_COUNT)
HANDS, WON, WON_ADJUSTING, SWING, WEIGHT = range(4 * RATE_COUNT, 4 * RATE_COUNT + 5)
STATE_SIZE = WEIGHT + 1
NO_READ: Doubles = np.zeros(0)

DEAD_ZONE, FULL_GAP = 0.15, 0.30  # between a rate and its norm
MEMORY = 0.995  # every count is multiplied by this each hand
# Chances at which the evidence is full: for a general rate, for one spot, and for bets shown down.
_FULL_GENERAL, _FULL_SPOT, _FULL_SHOWN = 50, 25, 8
_FIRST_EVIDENCE = 0.15  # the part of those that must be seen before any counts
_FIRM_LEAN = 0.25
_ENOUGH_EVIDENCE = 0.6  # averaged over the four general rates
_LONGEST_WATCH = 100  # hands, since a player who sees no flops never gives that much

FIRST_WEIGHT = 0.3
_WINNINGS_MEMORY = (
    0.999  # two hundred hands of winnings are mostly luck, so trust is earned over a longer run
)
_WON_FOR_FULL_WEIGHT, _LOST_FOR_NO_WEIGHT = 50.0, 300.0  # big blinds, over that run
# Recent losses while adjusting, in standard deviations, at which the weight starts to fall and reaches 0.
_BRAKE_START, _BRAKE_FULL = 0.8, 2.0
_LEAST_SWING = 30.0**2  # so that a few blinds lost early do not look like a trend


@kernel(_nrt=False)
def observe_hand(
    state: Doubles,
    table: EquityTable,
    matchups: Doubles,
    stacks: BySeat,
    history: Ints,
    seat: int,
    holding: int,
    shown: int,
    board: Ints,
) -> None:
    """Take in a finished hand. `seat` and `holding` are Bluffr's; `shown` is the opponent's, if it was."""
    won = seen_winnings(table, matchups, stacks, history, seat, holding, shown, board) / BIG_BLIND
    # Every hand begun with an adjustment in force counts. Picking only those that reached the adjusted spot
    # would pick hands that lose whatever is done there, such as those that face a river bet.
    won_adjusting = won * is_adjusting(state)
    state[WON_ADJUSTING] = MEMORY * state[WON_ADJUSTING] + won_adjusting
    state[SWING] = MEMORY * MEMORY * state[SWING] + won_adjusting * won_adjusting
    state[WON] = _WINNINGS_MEMORY * state[WON] + won
    state[HANDS] += 1
    for index in range(TAKEN, NORMS):
        state[index] *= MEMORY
    count_hand(state[TAKEN:CHANCES], state[CHANCES:NORMS], table, stacks, history, 1 - seat, shown, board)
    draw_conclusions(state)


@kernel(_nrt=False)
def draw_conclusions(state: Doubles) -> None:
    """Work out the leans and the exploit weight from the counts."""
    is_ready = not is_watching(state)
    for rate in range(RATE_COUNT):
        gap = gap_of(state, rate)
        lean = ramp(abs(gap), DEAD_ZONE, FULL_GAP) * evidence_for(state, rate) * is_ready
        state[LEANS + rate] = lean if gap > 0 else -lean
    earned = FIRST_WEIGHT + (1 - FIRST_WEIGHT) * ramp(state[WON], 0.0, _WON_FOR_FULL_WEIGHT)
    earned *= ramp(-state[WON], _LOST_FOR_NO_WEIGHT, 0.0)
    recent_loss = -state[WON_ADJUSTING] / math.sqrt(state[SWING] + _LEAST_SWING)
    state[WEIGHT] = earned * ramp(recent_loss, _BRAKE_FULL, _BRAKE_START)


@kernel(_nrt=False)
def is_watching(state: Doubles) -> bool:
    """Whether there is too little to go on, either to name a style or to bend a mix."""
    evidence = 0.0
    for rate in range(THREE_BETS):
        evidence += evidence_for(state, rate) / THREE_BETS
    return bool(evidence < _ENOUGH_EVIDENCE and state[HANDS] < _LONGEST_WATCH)


@kernel(_nrt=False)
def gap_of(state: Doubles, rate: int) -> float:
    chances = state[CHANCES + rate]
    return float(state[TAKEN + rate] / chances - state[NORMS + rate]) if chances > 0 else 0.0


@kernel(_nrt=False)
def evidence_for(state: Doubles, rate: int) -> float:
    """From 0 to 1."""
    full = _FULL_GENERAL if rate < THREE_BETS else _FULL_SPOT if rate < SMALL_BLUFFS else _FULL_SHOWN
    return ramp(state[CHANCES + rate], _FIRST_EVIDENCE * full, float(full))


@kernel(_nrt=False)
def firmness(lean: float) -> float:
    """From 0 to 1: how wholly a lean, or a sum of leans, is acted on for the holdings that it reaches."""
    return ramp(abs(lean), 0.0, _FIRM_LEAN)


@kernel(_nrt=False)
def is_adjusting(state: Doubles) -> bool:
    if len(state) == 0 or state[WEIGHT] == 0:
        return False
    leaning = False
    for rate in range(RATE_COUNT):
        leaning |= state[LEANS + rate] != 0
    return leaning
