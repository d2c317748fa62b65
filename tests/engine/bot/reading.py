"""Reads and spots for tests, made to order."""

import numpy as np

from engine.blueprint.mixes import range_mix
from engine.bot.belief import blueprint_ranges
from engine.bot.dials import CENTRED
from engine.bot.leans import leans_at
from engine.bot.reads.rates import RATE_KEYS
from engine.bot.reads.read import Read
from engine.bot.reads.state import NO_READ, NORMS, draw_conclusions
from engine.bot.steps import LEAN_STEPS, Context, apply_steps
from engine.cards.deck import parse_cards
from engine.cards.equity_table import TOP_LEVEL, board_levels, load_equity_table
from engine.game.rules import BOARD_SIZES, CALL, FOLD
from engine.game.view import Public

STACKS, BOARD, NORM = (10_000, 10_000), parse_cards("Ks 9h 5h 2c Jd"), 0.4

OPEN_CALL = (250, CALL)
C_BET_CALL = (*OPEN_CALL, CALL, 250, CALL)
TO_THE_RIVER = (*OPEN_CALL, CALL, CALL, CALL, CALL)


def spot(*actions):
    street = Public(STACKS, (), actions).betting.street
    return Public(STACKS, BOARD[: BOARD_SIZES[street]], actions)


def read_of(blueprint, chances=100, won=1000.0, **gaps):
    """Every norm is the same here, so that the tests hold for any blueprint."""
    rates = {key: ((NORM + gaps.get(key, 0)) * chances, chances) for key in RATE_KEYS}
    stored = {"version": 1, "hands": 200, "won": won, "won_adjusting": 0, "rates": rates}
    read = Read.from_json(stored, blueprint)
    read.state[NORMS : NORMS + len(RATE_KEYS)] = NORM
    draw_conclusions(read.state)
    return read


def changes(blueprint, public, read=None, dials=CENTRED, equities=(0, 1)):
    """The shares of the range that newly fold, call and bet, from holdings within a band of equity."""
    plain = range_mix(blueprint, public, 0)
    leans = leans_at(public.betting, dials, read.state if read else NO_READ)
    adjusted, _ = apply_steps(LEAN_STEPS, plain, Context(public, leans=leans))
    weights = blueprint_ranges(blueprint, public, 0)[public.betting.actor]
    equity = board_levels(load_equity_table(), public.board_mask) / TOP_LEVEL
    band = weights * (equities[0] <= equity) * (equity <= equities[1]) / weights.sum()
    moved, actions = (adjusted.probabilities - plain.probabilities) @ band, np.array(plain.actions)
    kinds = {"fold": actions == FOLD, "call": actions == CALL, "bet": actions > CALL}
    return {name: float(moved[kind].sum()) for name, kind in kinds.items()}
