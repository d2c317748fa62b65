"""A turn or a river, with every holding that it leaves."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Int32s, Ints
from engine.blueprint.groups import Grouping, group_of_level
from engine.cards.deck import DECK_SIZE, card_mask, mask_of
from engine.cards.equity_table import locate_board
from engine.cards.evaluator import evaluate
from engine.cards.holdings import HOLDING_MASKS
from engine.cards.texture import board_texture
from engine.game.rules import BOARD_SIZES, RIVER
from engine.kernel import kernel


class Board(NamedTuple):
    street: int
    masks: Ints  # [holding], in order of equity
    groups: Int32s  # [street, holding]
    textures: Int32s  # [street]
    strengths: Int32s  # [holding, run-out]; 0 where the holding has the river card


@kernel
def lay_board(grouping: Grouping, deck: Ints, street: int) -> Board:
    """The board is the top of the deck."""
    table, showing = grouping.equities, BOARD_SIZES[street]
    board_mask = mask_of(deck[:showing])
    holdings = np.flatnonzero(HOLDING_MASKS & board_mask == 0)
    groups, textures = np.zeros((RIVER + 1, len(holdings)), np.int32), np.zeros(RIVER + 1, np.int32)
    for earlier in range(street, -1, -1):
        mask = mask_of(deck[: BOARD_SIZES[earlier]])
        row, renaming = locate_board(table.boards, mask)
        levels, renamed = table.levels[row], table.renamed[renaming]
        if earlier == street:
            holdings = holdings[np.argsort(levels[renamed[holdings]], kind="mergesort")]
        textures[earlier] = board_texture(deck, BOARD_SIZES[earlier])
        for place in range(len(holdings)):
            holding = holdings[place]
            groups[earlier, place] = group_of_level(
                grouping, earlier, holding, mask, levels[renamed[holding]]
            )

    masks = HOLDING_MASKS[holdings]
    strengths = np.zeros((len(masks), 1 if street == RIVER else DECK_SIZE - showing), np.int32)
    for run_out in range(strengths.shape[1]):
        river = 0 if street == RIVER else card_mask(deck[showing + run_out])
        for place, mask in enumerate(masks):
            if not mask & river:
                strengths[place, run_out] = evaluate(mask | board_mask | river)
    return Board(street, masks, groups, textures, strengths)
