"""A decision as the model sees it: fold, call or raise in a kind of spot, and then one of three sizes."""

from engine.drills.kinds import KINDS, PUSH_FOLD, kind_of
from engine.game.rules import (
    CALL,
    FOLD,
    PREFLOP,
    Betting,
    all_in_to,
    can_raise,
    min_raise_to,
    pot_after_call,
    pot_fraction,
    to_call,
)
from engine.kernel import portable

FOLDS, CALLS, RAISES = range(3)
SMALL, BIG, ALL_IN = range(3)
LARGEST_SMALL = 0.8  # of the pot

SPOTS = tuple(kind for kind in KINDS if kind != PUSH_FOLD)
SIZINGS = ("open", "preflop-raise", "flop-bet", "turn-bet", "river-bet", "postflop-raise")
QUESTIONS = (*SPOTS, *(f"size-of-{sizing}" for sizing in SIZINGS))  # each has its own weights

Allowed = tuple[bool, bool, bool]


def spot_of(betting: Betting) -> int:
    return SPOTS.index(kind_of(betting))


def sizing_of(betting: Betting) -> int:
    """Among QUESTIONS."""
    if betting.street == PREFLOP:
        return len(SPOTS) + (betting.moves > 0)
    return len(QUESTIONS) - 1 if betting.raises else len(SPOTS) + 1 + betting.street


@portable
def move_of(action: int) -> int:
    return FOLDS if action == FOLD else CALLS if action == CALL else RAISES


@portable
def size_of(betting: Betting, action: int) -> int:
    if action >= all_in_to(betting):
        return ALL_IN
    return BIG if pot_fraction(betting, action) > LARGEST_SMALL else SMALL


@portable
def bet_faced(betting: Betting) -> float:
    """As a fraction of the pot, or 0."""
    return to_call(betting) / (pot_after_call(betting) - 2 * to_call(betting))


def allowed_moves(betting: Betting) -> Allowed:
    return to_call(betting) > 0, True, can_raise(betting)


def allowed_sizes(betting: Betting) -> Allowed:
    least, most = min_raise_to(betting), all_in_to(betting) - 1
    return size_of(betting, least) == SMALL, least <= most and size_of(betting, most) == BIG, True
