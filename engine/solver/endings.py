"""What a batch of endings is worth to each holding, with one ending to a SIMD lane.

The reach that a holding can meet is the total, less the running sums of its two cards, plus the reach of
the very same holding, which was taken off twice. That makes card removal exact in one pass over holdings.
"""

from typing import Any

from engine.arrays import Floats
from engine.kernel import inlined
from engine.lanes import Lanes, fill_batch, load_batch, store
from engine.solver.tables import CARD_SUMS, Scratch, Side


@inlined
def add_to_cards(sums: Floats, slot: Any, reach: Lanes) -> None:
    store(sums, slot.low, load_batch(sums, slot.low) + reach)
    store(sums, slot.high, load_batch(sums, slot.high) + reach)


@inlined
def unblocked(sums: Floats, total: Lanes, slot: Any) -> Lanes:
    return total - load_batch(sums, slot.low) - load_batch(sums, slot.high)


@inlined
def sum_by_card(sums: Floats, slots: Any, size: int, reach: Floats) -> Lanes:
    """Start the running sums with all of `reach`, and return its total."""
    total = fill_batch(0)
    for card in range(CARD_SUMS):
        store(sums, card, total)
    for index in range(size):
        total += load_batch(reach, index)
        add_to_cards(sums, slots[index], load_batch(reach, index))
    return total


@inlined
def settle_folds(side: Side, other: Side, board: int, scratch: Scratch) -> None:
    """Before the river: the part of each value that does not depend on the cards to come."""
    for batch in range(len(scratch.values)):
        flat, values = scratch.flat[batch], scratch.values[batch]
        total = sum_by_card(scratch.sums, other.slots[board], other.sizes[board], flat)
        for index in range(side.sizes[board]):
            slot = side.slots[board, index]
            store(values, index, unblocked(scratch.sums, total, slot) + load_batch(flat, slot["twin"]))


@inlined
def settle_river(side: Side, other: Side, board: int, scratch: Scratch) -> None:
    """Folds and showdowns, in one sweep from the weakest holdings to the strongest.

    A holding collects half the pot from all that it beats, and half again from all that it beats or ties.
    """
    own, others, sums = side.slots[board], other.slots[board], scratch.sums
    for batch in range(len(scratch.values)):
        flat, onward, values = scratch.flat[batch], scratch.onward[batch], scratch.values[batch]
        # The sums are read twice for each holding, so the flat part comes in halves.
        total = sum_by_card(sums, others, other.sizes[board], flat) * 0.5
        for card in range(CARD_SUMS):
            store(sums, card, load_batch(sums, card) * 0.5)
        index = met = 0
        while index < side.sizes[board]:
            strength, tied = own[index]["strength"], index
            while others[met]["strength"] < strength:
                total += load_batch(onward, met)
                add_to_cards(sums, others[met], load_batch(onward, met))
                met += 1
            while own[index]["strength"] == strength:
                twin = own[index]["twin"]
                itself = load_batch(flat, twin) + load_batch(onward, twin)
                store(values, index, unblocked(sums, total, own[index]) + itself)
                index += 1
            while others[met]["strength"] == strength:
                total += load_batch(onward, met)
                add_to_cards(sums, others[met], load_batch(onward, met))
                met += 1
            for again in range(tied, index):
                store(values, again, load_batch(values, again) + unblocked(sums, total, own[again]))
