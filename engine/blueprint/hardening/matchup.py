"""The blueprint's whole range, by card group, against a sample of an opponent's exact holdings.

The blueprint plays a group alike, so these two small tables value any end of the street, blockers included.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Int32s, Ints
from engine.blueprint.hardening.arrivals import Arrival
from engine.blueprint.hardening.boards import Board
from engine.cards.deck import DECK_SIZE
from engine.game.rules import BOARD_SIZES, RIVER, TURN
from engine.kernel import kernel
from engine.lanes import BLOCK

_RIVERS = DECK_SIZE - BOARD_SIZES[TURN] - 4  # that two holdings leave


class RangeMatchup(NamedTuple):
    """A lane is one of the opponent's holdings. Only the groups in the blueprint's range are listed."""

    seat: int  # the blueprint's
    groups: Ints  # [group]
    meetings: Floats  # [group, lane]: the part of the range that shares no card with the lane
    leads: Floats  # [group, lane]: of that, what wins a showdown less what loses it
    lane_groups: Int32s  # [lane]
    shares: Floats  # [lane]: the part of the opponent's range that each stands for
    loose_shares: Floats  # [lane]: and of its loose range


@kernel
def match_ranges(board: Board, arrival: Arrival, seat: int, uniform: float) -> RangeMatchup:
    loose = arrival.loose_ranges[1 - seat]
    lanes, loose_shares = _draw(loose, uniform)
    shares = loose_shares * arrival.ranges[1 - seat][lanes] / loose[lanes]
    all_groups, reach = board.groups[board.street], arrival.ranges[seat]
    is_held = np.bincount(all_groups, reach) > 0
    places = np.cumsum(is_held) - 1
    meetings = np.zeros((places[-1] + 1, BLOCK), np.float32)
    leads = np.zeros_like(meetings)

    masks, against = board.masks[lanes], np.ascontiguousarray(board.strengths[lanes].T)
    wins, per_run_out = np.empty(BLOCK, np.int32), np.float32(1 if board.street == RIVER else 1 / _RIVERS)
    for holding, mass in enumerate(reach):
        if mass > 0:
            _count_wins(board.strengths, holding, against, wins)
            place, mask = places[all_groups[holding]], board.masks[holding]
            for lane in range(BLOCK):
                met = np.float32(0) if masks[lane] & mask else mass
                meetings[place, lane] += met
                leads[place, lane] += met * np.float32(wins[lane]) * per_run_out
    return RangeMatchup(
        seat, np.flatnonzero(is_held), meetings, leads, all_groups[lanes], shares, loose_shares
    )


@kernel
def _draw(weights: Floats, uniform: float) -> tuple[Ints, Floats]:
    """A systematic sample. Large pots are played by strong holdings, so more of them are drawn."""
    appeals = 1 + 4 * np.linspace(0, 1, len(weights)) ** 6
    ends = np.cumsum(weights * appeals)
    gap = ends[-1] / BLOCK
    drawn = np.searchsorted(ends[:-1], (np.arange(BLOCK) + uniform) * gap, side="right")
    return drawn, (gap / appeals[drawn]).astype(np.float32)


@kernel(_nrt=False, forceinline=True)
def _count_wins(strengths: Int32s, holding: int, against: Int32s, wins: Int32s) -> None:
    """[lane]: the run-outs that a holding wins, less those that it loses."""
    for lane in range(BLOCK):
        wins[lane] = 0
    for run_out in range(len(against)):
        own = strengths[holding, run_out]
        if own:
            for lane in range(BLOCK):
                other = against[run_out, lane]
                wins[lane] += np.int32(own > other > 0) - np.int32(own < other)
