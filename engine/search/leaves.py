"""What stands in for the rest of the hand where a street's betting ends."""

from typing import NamedTuple

from engine.cards.deck import mask_of
from engine.game.rules import BOARD_SIZES, FLOP, RIVER
from engine.game.tree import Menu
from engine.solver.runouts import Cards, sample_runouts

REDUCED_RIVER = Menu(bets=(1.0,), max_bets=2)  # the pot or all-in, and an all-in raise
# Under a flop one round of bets stands for two streets, so it needs a size as large as two bets in a row.
MERGED_STREETS = Menu(bets=(0.75, 2.5), max_bets=2)
RIVER_GROUPS = 32  # of like strength, that share a strategy on a river still to come
TURN_RUNOUTS, FLOP_RUNOUTS = 24, 24  # half of the river cards; under a flop, each card about once


class Leaves(NamedTuple):
    """For `Solver(build_tree(start, [menu, *menus]), board, ranges, runouts, groups)`."""

    menus: tuple[Menu | None, ...] = ()  # for the streets after this one
    runouts: list[Cards] | None = None
    groups: int = 0


def leaves_for(board: Cards, later_betting: bool = True) -> Leaves:
    """Showdown equity is exact over every run-out. A fixed sample says what one more round of bets adds.

    Under a flop the turn and river come together.
    """
    if len(board) == BOARD_SIZES[RIVER] or not later_betting:
        return Leaves()
    is_flop = len(board) == BOARD_SIZES[FLOP]
    runouts = sample_runouts(board, FLOP_RUNOUTS if is_flop else TURN_RUNOUTS, seed=mask_of(board))
    return Leaves((None, MERGED_STREETS) if is_flop else (REDUCED_RIVER,), runouts, RIVER_GROUPS)
