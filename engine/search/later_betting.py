"""The leaves of a flop or a turn: one more round of bets, on a sample of the run-outs."""

from engine.cards.deck import mask_of
from engine.game.rules import BOARD_SIZES, FLOP, RIVER
from engine.game.tree import Menu
from engine.solver.leaves import CHECK_DOWN, Leaves
from engine.solver.runouts import Cards, sample_runouts

REDUCED_RIVER = Menu(bets=(1.0,), max_bets=2)  # the pot or all-in, and an all-in raise
# Under a flop one round of bets stands for two streets, so it needs a size as large as two bets in a row.
MERGED_STREETS = Menu(bets=(0.75, 2.5), max_bets=2)
RIVER_GROUPS = 32
RUNOUTS = 24  # half of the river cards; under a flop, each card about once


def leaves_for(board: Cards) -> Leaves:
    if len(board) == BOARD_SIZES[RIVER]:
        return CHECK_DOWN
    menus = (None, MERGED_STREETS) if len(board) == BOARD_SIZES[FLOP] else (REDUCED_RIVER,)
    return Leaves(menus, tuple(sample_runouts(board, RUNOUTS, seed=mask_of(board))), RIVER_GROUPS)
