"""The sizes of a spot that names none: few enough to solve at once, and to remember."""

from engine.game.rules import FLOP, RIVER, TURN
from engine.game.sizes import ALL_IN, Size
from engine.search.menus import LARGEST_ALL_IN

USUAL_DONKS = (0.33,)  # before the river
LATER_SIZES, LATER_MAX_BETS = (0.75,), 2  # on the streets to come, in an exact solve

_BETS = {FLOP: (0.33, 0.75), TURN: (0.33, 0.75, 1.5), RIVER: (0.33, 0.75, 1.5)}
_RAISES = (0.6,)
_SHORT_STACK = 1.5  # pots


def usual_bets(street: int, pots_behind: float) -> tuple[Size, ...]:
    may_shove = pots_behind <= (LARGEST_ALL_IN if street == RIVER else _SHORT_STACK)
    return (*_BETS[street], *[ALL_IN] * may_shove)


def usual_raises(street: int) -> tuple[Size, ...]:
    return (*_RAISES, *[ALL_IN] * (street == RIVER))
