"""Reading the blueprint's mix for a real decision. The table, the API and the arena all come through here."""

from typing import NamedTuple

from engine.arrays import Bytes, Doubles, Int32s, Ints
from engine.blueprint.book import NO_BOOK, Book, book_mix, find_node
from engine.blueprint.groups import Grouping, card_group
from engine.blueprint.guards import finish_mix
from engine.blueprint.lines import (
    CALL_SLOT,
    FIRST_SIZE_SLOT,
    FOLD_SLOT,
    NOT_TRAINED,
    Lines,
    slot_action,
    strides,
)
from engine.blueprint.translation import Place, find_place
from engine.cards.equity_table import equity_against_random
from engine.game.rules import CALL, PREFLOP, Betting, all_in_to, can_raise, is_legal, pot_after_call, to_call
from engine.kernel import kernel

MAX_ACTIONS = 16  # the length of the arrays that callers lend
CERTAIN = 255  # a probability of 1, as stored

# Equity against a random hand at which to go all-in where only the real stacks allow a raise.
_MONSTER = 0.985
# Where training never came, assume that the opponent holds the best of this many random hands.
_UNTRAINED_CAUTION = 3


class Policy(NamedTuple):
    lines: Lines
    grouping: Grouping
    rows: Int32s  # by `situation_shape`
    strategy: Bytes
    book: Book = NO_BOOK  # plays before the flop, unless it is empty


@kernel(_nrt=False)
def locate(policy: Policy, start: Betting, history: Ints, betting: Betting, seed: int) -> Place:
    """The place of the decision at `betting`. In the book, its line is a node."""
    if _is_in_book(policy, betting):
        return Place(0, 0, find_node(policy.book, start, history, betting.actor), 0, False)
    return find_place(policy.lines, start, history, seed)


@kernel(_nrt=False)
def _is_in_book(policy: Policy, betting: Betting) -> bool:
    return betting.street == PREFLOP and len(policy.book.depths) > 0


@kernel(_nrt=False)
def blueprint_mix(
    policy: Policy,
    place: Place,
    betting: Betting,
    holding: int,
    board_mask: int,
    texture: int,
    actions: Ints,
    mix: Doubles,
) -> int:
    """Fill in the legal menu, ascending, and each action's probability, some of them 0. Returns how many.

    The menu is the same for every holding.
    """
    lines = policy.lines
    equity = equity_against_random(policy.grouping.equities, holding, board_mask)
    if _is_in_book(policy, betting):
        count = book_mix(policy.book, place.line, betting, holding, actions, mix)
        finish_mix(betting, holding, board_mask, equity, actions[:count], mix[:count])
        return count

    width = lines.widths[place.line]
    row = _find_row(policy, place, betting)
    if row != NOT_TRAINED:
        memory_stride, texture_stride = strides(lines, betting.street, place.line)
        row += width * (
            memory_stride * lines.memories[betting.street, place.past]
            + texture_stride * texture
            + card_group(policy.grouping, betting.street, holding, board_mask)
        )

    count, total = 0, 0.0
    for slot in range(width):
        action = slot_action(lines, place.line, slot, betting)
        if not is_legal(betting, action):
            action = CALL
        if count == 0 or action != actions[count - 1]:
            actions[count], mix[count] = action, 0.0
            count += 1
        if row != NOT_TRAINED:
            mix[count - 1] += policy.strategy[row + slot] / CERTAIN
            total += mix[count - 1]

    faces_bet = to_call(betting) > 0
    if total == 0:
        folds = equity**_UNTRAINED_CAUTION * pot_after_call(betting) < to_call(betting)
        mix[CALL_SLOT if faces_bet and not folds else 0] = 1.0
    if place.ignores_bet and equity > 0:
        mix[FOLD_SLOT], mix[CALL_SLOT] = 0.0, mix[FOLD_SLOT] + mix[CALL_SLOT]
    if width == FIRST_SIZE_SLOT and can_raise(betting):
        actions[count], mix[count] = all_in_to(betting), 0.0
        if equity >= _MONSTER:
            mix[FOLD_SLOT], mix[CALL_SLOT], mix[count] = 0.0, 0.0, 1.0
        count += 1
    finish_mix(betting, holding, board_mask, equity, actions[:count], mix[:count])
    return count


@kernel(_nrt=False)
def _find_row(policy: Policy, place: Place, betting: Betting) -> int:
    """Stacks outside the trained depths can reach a line that their band lacks; a deeper band has it."""
    for band in range(place.band, policy.rows.shape[1]):
        row = policy.rows[betting.street, band, betting.previous_aggressor + 1, place.line]
        if row != NOT_TRAINED:
            return int(row)
    return NOT_TRAINED
