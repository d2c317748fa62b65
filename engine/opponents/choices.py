"""The four things that a cloned player can do, and which of them a real action was."""

from engine.game.rules import CALL, FOLD, Betting, can_raise, pot_fraction, raise_by_pot, to_call
from engine.kernel import portable

CHOICE_NAMES = ("fold", "check or call", "small bet", "big bet")
CHOICE_COUNT = len(CHOICE_NAMES)
FOLDS, CALLS, BETS_SMALL, BETS_BIG = range(CHOICE_COUNT)

_SMALL_SIZE, _LARGEST_SMALL_SIZE, _BIG_SIZE = 0.6, 0.8, 1.2  # fractions of the pot


@portable
def choice_actions(betting: Betting) -> tuple[int, int, int, int]:
    return FOLD, CALL, raise_by_pot(betting, _SMALL_SIZE), raise_by_pot(betting, _BIG_SIZE)


@portable
def open_choices(betting: Betting) -> tuple[bool, bool, bool, bool]:
    """The legal choices. There is no big bet when even all-in is a small one."""
    raises = can_raise(betting)
    big = raises and pot_fraction(betting, raise_by_pot(betting, _BIG_SIZE)) > _LARGEST_SMALL_SIZE
    return to_call(betting) > 0, True, raises, big


def choice_of(betting: Betting, action: int) -> int:
    if action <= CALL:
        return FOLDS if action == FOLD else CALLS
    return BETS_BIG if pot_fraction(betting, action) > _LARGEST_SMALL_SIZE else BETS_SMALL
