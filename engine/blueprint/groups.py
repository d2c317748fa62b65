"""Card groups: the holdings that a blueprint treats alike."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Bytes
from engine.blueprint.abstraction import Abstraction
from engine.cards.equity_table import TOP_LEVEL, EquityTable, equity_level, load_equity_table
from engine.cards.holdings import HOLDING_MASKS, STARTING_HAND
from engine.cards.kinds import KIND_COUNT, draw_kind, holding_kind
from engine.game.rules import FLOP, PREFLOP, RIVER
from engine.kernel import kernel


class Grouping(NamedTuple):
    equities: EquityTable
    by_level: Bytes  # [street, equity level]
    splits_draws: bool
    splits_pairs: bool


def build_grouping(abstraction: Abstraction) -> Grouping:
    by_level = np.zeros((4, TOP_LEVEL + 1), np.uint8)
    equities = (np.arange(TOP_LEVEL + 1) - 0.5) / TOP_LEVEL
    for street, edges in enumerate(
        (abstraction.flop_edges, abstraction.turn_edges, abstraction.river_edges), FLOP
    ):
        by_level[street] = np.searchsorted(edges, equities)
    return Grouping(load_equity_table(), by_level, abstraction.splits_draws, abstraction.splits_pairs)


@kernel(_nrt=False)
def card_group(grouping: Grouping, street: int, holding: int, board_mask: int) -> int:
    level = equity_level(grouping.equities, holding, board_mask) if street != PREFLOP else 0
    return group_of_level(grouping, street, holding, board_mask, level)


@kernel(_nrt=False, forceinline=True)
def group_of_level(grouping: Grouping, street: int, holding: int, board_mask: int, level: int) -> int:
    if street == PREFLOP:
        return int(STARTING_HAND[holding])
    group = int(np.int64(grouping.by_level[street, level]))
    if street == RIVER or not grouping.splits_draws:
        return group
    hole_mask = HOLDING_MASKS[holding]
    kind = holding_kind(hole_mask, board_mask) if grouping.splits_pairs else draw_kind(hole_mask, board_mask)
    return group * KIND_COUNT + kind
