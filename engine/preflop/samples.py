"""Data for the preflop's leaves: flops solved with real turns and rivers, from the ranges that reach them."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.blueprint.file import load_blueprint
from engine.bot.belief import Viewpoint, believe, ranges_of
from engine.cards.deck import DECK_SIZE
from engine.cards.holdings import HOLDING_COUNT, STARTING_HAND, any_two
from engine.game.preflop_sizes import raise_by_multiple, usual_raise
from engine.game.rules import (
    BIG_BLIND,
    BOARD_SIZES,
    CALL,
    FLOP,
    PREFLOP,
    Betting,
    apply,
    pot,
    start_hand,
)
from engine.game.tree import Menu, build_tree
from engine.game.view import Public
from engine.search.cache import Cache
from engine.search.later_betting import RIVER_GROUPS
from engine.search.menus import thinned
from engine.search.resolve import Solves
from engine.solver.equity import range_equities
from engine.solver.leaves import Leaves
from engine.solver.runouts import sample_runouts
from engine.solver.solver import Solver

DEPTHS = (8, 12, 15, 20, 25, 30, 40, 50, 70, 100, 100, 100, 150, 200, 200, 400)  # big blinds
# Ways to a flop, where r is a raise and c a call, and how often each is drawn.
LINES = {"cc": 4, "rc": 7, "crc": 3, "rrc": 5, "crrc": 1, "rrrc": 2}
ODD_SIZES = 0.25  # the share of raises that are up to a third off the usual size

MENUS = (  # by street from the flop on
    Menu(bets=(0.4,), raises=(0.8,), max_bets=3),
    Menu(bets=(0.9,), raises=(0.8,), max_bets=2),
    Menu(bets=(1.0,), raises=(1.0,), max_bets=2),
)
TURNS, RIVERS_PER_TURN = 12, 5
ITERATIONS = 80
FLOOR = 0.03  # of a range, so that every hand gets a value
KEPT = 0.5  # the share of each starting hand's holdings that a solve keeps, which halves its time

_SOLVES = Solves(Cache(), tolerance=np.inf)


class Sample(NamedTuple):
    flop: Public
    ranges: Floats  # [seat, holding]
    added: Floats  # [seat, holding]: value less equity, in pots; 0 where the range is


def solve_sample(leaves: Leaves, seed: int) -> Sample:
    generator = np.random.default_rng(seed)
    while not (flop := draw_flop(generator)):
        pass
    viewpoint = Viewpoint(load_blueprint(), 0, 0, PREFLOP, preflop_leaves=leaves)
    reached = ranges_of(believe(viewpoint, flop, _SOLVES), _SOLVES)
    live = any_two(flop.board_mask)
    floored = [(1 - FLOOR) * own / own.sum() + FLOOR * live / live.sum() for own in reached]
    ranges = np.array([own * _thinning(generator) for own in floored], np.float32)

    runouts = sample_runouts(flop.board, TURNS * RIVERS_PER_TURN, seed, RIVERS_PER_TURN)
    tree = build_tree(flop.betting, lambda betting, _: thinned(MENUS[betting.street - FLOP], betting))
    solver = Solver(tree, flop.board, list(ranges), Leaves(runouts=tuple(runouts), groups=RIVER_GROUPS))
    solver.solve(ITERATIONS)
    added = [
        solver.holding_values(seat) / pot(flop.betting) - range_equities(flop.board, ranges[1 - seat])
        for seat in range(2)
    ]
    return Sample(flop, ranges, np.where(ranges > 0, added, 0).astype(np.float32))


def draw_flop(generator: np.random.Generator) -> Public | None:
    """None if the line does not fit the depth."""
    odds = np.array(list(LINES.values()))
    stack, line = (
        int(generator.choice(DEPTHS)) * BIG_BLIND,
        generator.choice(list(LINES), p=odds / odds.sum()),
    )
    betting, actions = start_hand((stack, stack)), []
    for letter in line:
        actions.append(CALL if letter == "c" else _draw_raise(betting, generator))
        if letter == "r" and not actions[-1]:
            return None
        betting = apply(betting, actions[-1])
    board = generator.choice(DECK_SIZE, BOARD_SIZES[FLOP], replace=False).tolist()
    return Public((stack, stack), tuple(board), tuple(actions))


def _draw_raise(betting: Betting, generator: np.random.Generator) -> int:
    usual = usual_raise(betting)
    if not usual or generator.random() > ODD_SIZES:
        return usual
    return raise_by_multiple(betting, usual / max(betting.bets) * generator.uniform(0.75, 1.33))


def _thinning(generator: np.random.Generator) -> Floats:
    """[holding]: 1 for an even share of each starting hand's holdings, drawn at random."""
    kept = np.zeros(HOLDING_COUNT, np.float32)
    kept[np.lexsort((generator.random(HOLDING_COUNT), STARTING_HAND))[:: round(1 / KEPT)]] = 1
    return kept
