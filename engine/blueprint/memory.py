"""What a blueprint remembers of earlier streets, beyond who bet last on the one before.

A hand's *past* has one digit for each finished street, the preflop lowest.
Its *memory* is what is kept of that.
"""

import numpy as np

from engine.arrays import Bytes
from engine.game.rules import BUTTON, FLOP, NOBODY, PREFLOP, RIVER, TURN, Betting, pot
from engine.kernel import portable

# A street's digit: 0 if nobody bet, or else 1 + 2 * aggressor + whether the betting was heavy.
_ENDINGS = 5
_HEAVY_BET = 0.6  # of the pot; after the flop a raise is heavy too, and before it only a re-raise is

MEMORY_COUNTS = (1, 2, 4, 15)  # by street


@portable
def street_ending(before_call: Betting) -> int:
    """What the check or call that ends a street adds to the past."""
    aggressor = before_call.aggressor
    if aggressor == NOBODY:
        return 0
    bet = before_call.bets[aggressor]
    is_heavy = before_call.raises > 1 or (
        before_call.street != PREFLOP and bet > _HEAVY_BET * (pot(before_call) - bet)
    )
    return int((1 + 2 * aggressor + is_heavy) * _ENDINGS**before_call.street)


def memories() -> Bytes:
    """[street, past]. The flop remembers a re-raised pot. Later streets remember the kind of pot and whether
    the last bet was heavy, and the river also who bet the flop. Rarer kinds of pot keep less."""
    endings = np.arange(_ENDINGS**RIVER) // _ENDINGS ** np.arange(RIVER)[:, None] % _ENDINGS
    was_heavy, bettor = (endings > 0) & (endings % 2 == 0), (endings + 1) // 2
    limped = endings[PREFLOP] == 0
    opened = (bettor[PREFLOP] == BUTTON + 1) & ~was_heavy[PREFLOP]
    kept = np.zeros((RIVER + 1, endings.shape[1]), np.uint8)
    kept[FLOP] = was_heavy[PREFLOP]
    kept[TURN] = np.select([limped, opened], [0, 1 + was_heavy[FLOP]], 3)
    kept[RIVER] = 5 * bettor[FLOP] + np.select(
        [limped, opened], [0, 1 + was_heavy[TURN]], 3 + was_heavy[TURN]
    )
    return kept
