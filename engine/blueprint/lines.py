"""Every way that one street's betting can go on the blueprint's menu, with no chips in it.

A line's actions sit in slots: fold, check or call, each size in ascending order, and all-in. A line that
faces an all-in, or the last bet allowed, has only the first two.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Ints
from engine.blueprint.abstraction import Abstraction
from engine.game.rules import CALL, FOLD, PREFLOP, Betting, all_in_to, effective_stack, pot, raise_by_pot
from engine.kernel import portable

FOLD_SLOT, CALL_SLOT, FIRST_SIZE_SLOT = 0, 1, 2
ROOT, NO_LINE = 0, -1
NOT_TRAINED = -1  # in place of a row, for a line that cannot happen in a band


class Lines(NamedTuple):
    children: Ints  # [line, slot]; NO_LINE where the action ends the street
    parents: Ints  # [line]
    widths: Ints  # [line]: how many slots it has
    sizes: Doubles  # [line, slot]: fractions of the pot
    band_edges: Doubles  # [after the flop?, edge], padded with infinity


def build_lines(abstraction: Abstraction) -> Lines:
    widest = FIRST_SIZE_SLOT + max(len(abstraction.first_sizes), len(abstraction.reraise_sizes)) + 1
    children: list[Ints] = []
    sizes: list[Doubles] = []
    parents: list[int] = []
    widths: list[int] = []

    def add(parent: int, bets: int) -> int:
        line = len(parents)
        menu = abstraction.reraise_sizes if bets else abstraction.first_sizes
        all_in_slot = FIRST_SIZE_SLOT + len(menu)
        children.append(np.full(widest, NO_LINE, np.int64))
        sizes.append(np.zeros(widest))
        parents.append(parent)
        widths.append(all_in_slot + 1 if bets < abstraction.max_bets else FIRST_SIZE_SLOT)
        if line == ROOT:
            children[line][CALL_SLOT] = add(line, 0)
        if bets < abstraction.max_bets:
            for slot, size in enumerate(menu, FIRST_SIZE_SLOT):
                sizes[line][slot] = size
                children[line][slot] = add(line, bets + 1)
            children[line][all_in_slot] = add(line, abstraction.max_bets)
        return line

    add(NO_LINE, 0)
    bands = (abstraction.preflop_bands, abstraction.postflop_bands)
    band_edges = np.full((2, max(map(len, bands)) + 1), np.inf)
    for row, edges in zip(band_edges, bands, strict=True):
        row[: len(edges)] = edges
    return Lines(
        np.array(children),
        np.array(parents, np.int64),
        np.array(widths, np.int64),
        np.array(sizes),
        band_edges,
    )


def situation_shape(lines: Lines) -> tuple[int, int, int, int]:
    """[street, band, previous aggressor + 1, line]. The line and the street imply the seat."""
    return 4, lines.band_edges.shape[1], 3, len(lines.widths)


@portable
def stack_band(lines: Lines, street_start: Betting) -> int:
    ratio = effective_stack(street_start) / pot(street_start)
    band = 0
    while ratio >= lines.band_edges[0 if street_start.street == PREFLOP else 1, band]:
        band += 1
    return band


@portable
def slot_action(lines: Lines, line: int, slot: int, betting: Betting) -> int:
    """What a slot comes to in real chips. Neighbouring slots may come to the same."""
    if slot < FIRST_SIZE_SLOT:
        return FOLD if slot == FOLD_SLOT else CALL
    if slot == lines.widths[line] - 1:
        return all_in_to(betting)
    return raise_by_pot(betting, lines.sizes[line, slot])
