"""The leaves of a flop, which are the value network, and of a turn, which are one more round of bets."""

from engine.game.rules import BOARD_SIZES, FLOP, RIVER, TURN
from engine.game.tree import Menu
from engine.network.file import load_network
from engine.network.leaves import NetworkLeaves
from engine.solver.leaves import CHECK_DOWN, Leaves
from engine.solver.runouts import Cards

# The betting that the network has learned. Each street also has an all-in of up to three pots.
LATER_MENUS = {
    TURN: Menu(bets=(0.8,), raises=(0.8,), max_bets=2),
    RIVER: Menu(bets=(0.9,), raises=(1.0,), max_bets=2),
}
REDUCED_RIVER = Menu(bets=(1.0,), max_bets=2)  # the pot or all-in, and an all-in raise
RIVER_GROUPS = 32


def leaves_for(board: Cards) -> Leaves:
    if len(board) == BOARD_SIZES[RIVER]:
        return CHECK_DOWN
    if len(board) == BOARD_SIZES[FLOP]:
        return NetworkLeaves(network=load_network())
    return Leaves((REDUCED_RIVER,), groups=RIVER_GROUPS)
