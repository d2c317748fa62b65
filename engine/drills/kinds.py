"""What can be drilled: kinds of spot, and the seat, depth, pot type and flop that narrow one."""

from collections.abc import Callable
from typing import NamedTuple

from engine.game.rules import BIG_BLIND_SEAT, BUTTON, CALL, FLOP, PREFLOP, RIVER, TURN, Betting
from engine.game.view import Public

PUSH_FOLD = "push-fold"
DEPTHS, PUSH_FOLD_DEPTHS = (20, 40, 60, 100, 200), (5, 8, 10, 12, 15)  # big blinds
USUAL_DEPTH = 100
SEATS = {"button": BUTTON, "big-blind": BIG_BLIND_SEAT}
POT_TYPES = ("limped", "single-raised", "3-bet", "4-bet")  # by the number of raises before the flop


class DrillKind(NamedTuple):
    name: str
    street: int
    fits: Callable[[Betting], bool]  # of a decision on that street


def _has_lead(betting: Betting) -> bool:
    return not betting.raises and betting.previous_aggressor == betting.actor


def _lacks_lead(betting: Betting) -> bool:
    return not betting.raises and betting.previous_aggressor != betting.actor


def _faces_c_bet(betting: Betting) -> bool:
    return betting.raises == 1 and betting.previous_aggressor == betting.aggressor


def _faces_bet(betting: Betting) -> bool:
    return betting.raises == 1


def _faces_raise(betting: Betting) -> bool:
    return betting.raises > 1


# Review's kinds of spot have the same keys. The narrower of two kinds comes first.
KINDS = {
    "open": DrillKind("Opens", PREFLOP, lambda betting: not betting.moves),
    "vs-open": DrillKind("Blind defence", PREFLOP, lambda betting: betting.moves == betting.raises == 1),
    "vs-3-bet": DrillKind("Facing a 3-bet", PREFLOP, lambda betting: betting.moves == betting.raises == 2),
    "vs-4-bet": DrillKind("Facing a 4-bet", PREFLOP, lambda betting: betting.moves > 2),
    "vs-limp": DrillKind("Facing a limp", PREFLOP, lambda betting: (betting.moves, betting.raises) == (1, 0)),
    "vs-limp-raise": DrillKind(
        "Your limp is raised", PREFLOP, lambda betting: (betting.moves, betting.raises) == (2, 1)
    ),
    PUSH_FOLD: DrillKind("Push or fold", PREFLOP, lambda betting: betting.moves == betting.raises < 2),
    "flop-barrel": DrillKind("C-bets", FLOP, _has_lead),
    "vs-c-bet": DrillKind("Facing a c-bet", FLOP, _faces_c_bet),
    "flop-lead": DrillKind("Flop donks and stabs", FLOP, _lacks_lead),
    "flop-vs-bet": DrillKind("Facing a flop bet", FLOP, _faces_bet),
    "flop-vs-raise": DrillKind("Facing a flop raise", FLOP, _faces_raise),
    "turn-barrel": DrillKind("Turn barrels", TURN, _has_lead),
    "turn-lead": DrillKind("Turn probes and stabs", TURN, _lacks_lead),
    "turn-vs-bet": DrillKind("Facing a turn bet", TURN, _faces_bet),
    "turn-vs-raise": DrillKind("Facing a turn raise", TURN, _faces_raise),
    "river-barrel": DrillKind("River barrels", RIVER, _has_lead),
    "river-lead": DrillKind("River probes and stabs", RIVER, _lacks_lead),
    "river-vs-bet": DrillKind("River bluff-catching", RIVER, _faces_bet),
    "river-vs-raise": DrillKind("Facing a river raise", RIVER, _faces_raise),
}
# What a mixed drill deals from: the kinds that come up most in play.
COMMON_KINDS = (
    "open",
    "vs-open",
    "vs-3-bet",
    "flop-barrel",
    "vs-c-bet",
    "flop-vs-raise",
    "turn-barrel",
    "turn-vs-bet",
    "river-barrel",
    "river-vs-bet",
)


def kind_of(betting: Betting) -> str:
    return next(key for key, kind in KINDS.items() if kind.street == betting.street and kind.fits(betting))


def pot_type(public: Public) -> str:
    raises = sum(step.action > CALL for step in public.steps if step.before.street == PREFLOP)
    return POT_TYPES[min(raises, len(POT_TYPES) - 1)]


def _ranks(flop: tuple[int, ...]) -> list[int]:
    return sorted({card >> 2 for card in flop})


def _suit_count(flop: tuple[int, ...]) -> int:
    return len({card & 3 for card in flop})


def _is_connected(flop: tuple[int, ...]) -> bool:
    """Whether two cards can make a straight with it."""
    ranks = _ranks(flop)
    return len(ranks) == 3 and (ranks[2] - ranks[0] <= 4 or (ranks[2] == _ACE and ranks[1] <= _FIVE))


_FIVE, _NINE, _ACE = 3, 7, 12
TEXTURES: dict[str, Callable[[tuple[int, ...]], bool]] = {
    "dry": lambda flop: _suit_count(flop) == len(_ranks(flop)) == 3 and not _is_connected(flop),
    "two-tone": lambda flop: _suit_count(flop) == 2,
    "monotone": lambda flop: _suit_count(flop) == 1,
    "connected": _is_connected,
    "paired": lambda flop: len(_ranks(flop)) < 3,
    "ace-high": lambda flop: _ranks(flop)[-1] == _ACE,
    "low": lambda flop: _ranks(flop)[-1] <= _NINE,
}


class Topic(NamedTuple):
    """A kind of spot, and whatever narrows it. A blank is any."""

    kind: str
    seat: str = ""
    depth: int = 0  # big blinds; if not given the usual, or any short stack for push or fold
    pot: str = ""
    texture: str = ""  # of the flop
