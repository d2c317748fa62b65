"""A tracker's statistics. Each is a chance that a hand may give a player, and a thing done with that chance.

All that a player met and did in one hand is one number, their `events`: a bit for each chance, and
DONE places above it a bit for taking it.
"""

from collections.abc import Iterable
from typing import NamedTuple

from engine.game.rules import CALL, FLOP, FOLD, NOBODY, PREFLOP, STREET_NAMES, can_raise
from engine.game.view import Step

DONE = 24

# These bits are stored with every hand. Those by street run on from the flop's to the river's.
_VPIP, _PFR, _LIMP, _THREE_BET, _FOLD_TO_THREE_BET, _WTSD, _WSD, _WWSF = (1 << bit for bit in range(8))
_C_BET, _FOLD_TO_C_BET, _CHECK_RAISE = 1 << 8, 1 << 11, 1 << 14
_TAKEN = 1 + (1 << DONE)


class Statistic(NamedTuple):
    name: str
    meaning: str
    chances: int  # its bits
    preflop: bool = False


def _by_street(key: str, name: str, meaning: str, bit: int) -> dict[str, Statistic]:
    return {
        f"{key}_{street}": Statistic(f"{name} {street}", meaning, bit << later)
        for later, street in enumerate(STREET_NAMES[FLOP:])
    }


STATISTICS = {
    "vpip": Statistic("VPIP", "Called or raised before the flop; walks do not count", _VPIP, True),
    "pfr": Statistic("PFR", "Raised before the flop; walks do not count", _PFR, True),
    "limp": Statistic("Limp", "Only called the big blind, first to act", _LIMP, True),
    "three_bet": Statistic("3-bet", "Re-raised the first raise, when that was possible", _THREE_BET, True),
    "fold_to_three_bet": Statistic(
        "Fold to 3-bet", "Raised first, then folded to a re-raise", _FOLD_TO_THREE_BET, True
    ),
    **_by_street("c_bet", "C-bet", "Bet first, having led on every earlier street", _C_BET),
    **_by_street("fold_to_c_bet", "Fold to c-bet", "Folded when facing a c-bet", _FOLD_TO_C_BET),
    "check_raise": Statistic(
        "Check-raise", "Checked, then raised a bet, on any street", 0b111 * _CHECK_RAISE
    ),
    **_by_street("check_raise", "Check-raise", "Checked, then raised a bet", _CHECK_RAISE),
    "wtsd": Statistic("WTSD", "Went to the showdown, having seen the flop", _WTSD),
    "wsd": Statistic("W$SD", "Won at the showdown, a split pot included", _WSD),
    "wwsf": Statistic("WWSF", "Won, having seen the flop", _WWSF),
}


def count_events(steps: Iterable[Step], won: tuple[bool, bool], raiser: int = NOBODY) -> tuple[int, int]:
    """Each seat's events in a finished hand. `won` says who took any of the pot.

    Steps that begin at the flop need `raiser`, the seat that raised last before it.
    """
    events, leader, street, folded = [0, 0], raiser, PREFLOP, False
    for before, action in steps:
        seat, street, raises = before.actor, before.street, before.raises
        raised, folded = action > CALL, action == FOLD
        if street == PREFLOP:
            events[seat] |= _event(_VPIP, raised or (action == CALL and before.bets[0] != before.bets[1]))
            events[seat] |= _event(_PFR, raised)
            if not before.moves:
                events[seat] |= _event(_LIMP, action == CALL)
            elif raises == 1 and can_raise(before):
                events[seat] |= _event(_THREE_BET, raised)
            elif raises == 2:
                events[seat] |= _event(_FOLD_TO_THREE_BET, folded)
            leader = seat if raised else leader
            continue
        later = street - FLOP
        if not raises and seat == leader:
            events[seat] |= _event(_C_BET << later, raised)
        if raises == 1 and leader == 1 - seat:
            events[seat] |= _event(_FOLD_TO_C_BET << later, folded)
        if raises == 1 and before.moves == 2 and can_raise(before):
            events[seat] |= _event(_CHECK_RAISE << later, raised)
        # The lead lasts while its holder makes each street's first bet, and that bet is only called.
        if raised != (seat == leader and not raises):
            leader = NOBODY
    if street > PREFLOP or not folded:
        for seat in range(2):
            events[seat] |= _event(_WTSD, not folded) | _event(_WWSF, won[seat])
            events[seat] |= 0 if folded else _event(_WSD, won[seat])
    return events[0], events[1]


def _event(chance: int, taken: bool) -> int:
    return chance * _TAKEN if taken else chance
