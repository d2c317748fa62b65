"""Every way that one street's betting can go on the blueprint's menu, with no chips in it.

A line's actions sit in slots: fold, check or call, each size in ascending order, and all-in. A line that
faces an all-in, or the last bet allowed, has only the first two.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Bytes, Doubles, Ints
from engine.blueprint.abstraction import Abstraction
from engine.blueprint.memory import MEMORY_COUNTS, memories
from engine.cards.texture import TEXTURE_COUNT
from engine.game.rules import (
    CALL,
    FLOP,
    FOLD,
    PREFLOP,
    RIVER,
    Betting,
    all_in_to,
    effective_stack,
    pot,
    raise_by_pot,
)
from engine.kernel import portable

FOLD_SLOT, CALL_SLOT, FIRST_SIZE_SLOT = 0, 1, 2
ROOT, NO_LINE = 0, -1
MEMORY, TEXTURE, GROUP = range(3)
NOT_TRAINED = -1  # in place of a row, for a line that cannot happen in a band


class Lines(NamedTuple):
    children: Ints  # [line, slot]; NO_LINE where the action ends the street
    parents: Ints  # [line]
    widths: Ints  # [line]: how many slots it has
    sizes: Doubles  # [line, slot]: fractions of the pot
    band_edges: Doubles  # [after the flop?, edge], padded with infinity
    # A line's situations are laid out by [memory, texture, card group]. These are the three lengths.
    layouts: Ints  # [street, line, 3]
    memories: Bytes  # [street, past]


def build_lines(abstraction: Abstraction) -> Lines:
    widest = FIRST_SIZE_SLOT + max(len(abstraction.first_sizes), len(abstraction.reraise_sizes)) + 1
    children: list[Ints] = []
    sizes: list[Doubles] = []
    parents: list[int] = []
    widths: list[int] = []
    depths: list[int] = []

    def add(parent: int, bets: int, is_all_in: bool = False) -> int:
        line = len(parents)
        menu = abstraction.reraise_sizes if bets else abstraction.first_sizes
        all_in_slot = FIRST_SIZE_SLOT + len(menu)
        children.append(np.full(widest, NO_LINE, np.int64))
        sizes.append(np.zeros(widest))
        parents.append(parent)
        may_raise = bets < abstraction.max_bets and not is_all_in
        widths.append(all_in_slot + 1 if may_raise else FIRST_SIZE_SLOT)
        depths.append(bets)
        if line == ROOT:
            children[line][CALL_SLOT] = add(line, 0)
        if may_raise:
            for slot, size in enumerate(menu, FIRST_SIZE_SLOT):
                sizes[line][slot] = size
                children[line][slot] = add(line, bets + 1)
            children[line][all_in_slot] = add(line, bets + 1, is_all_in=True)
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
        _layouts(abstraction, np.array(depths)),
        memories(),
    )


def _layouts(abstraction: Abstraction, depths: Ints) -> Ints:
    """Most lines are long exchanges of raises, and too rare to learn in full detail."""
    layouts = np.ones((RIVER + 1, len(depths), 3), np.int64)
    layouts[:, depths < abstraction.memory_depth, MEMORY] = np.array(MEMORY_COUNTS)[:, None]
    layouts[FLOP:, depths < abstraction.texture_depth, TEXTURE] = TEXTURE_COUNT
    layouts[:, :, GROUP] = np.array(abstraction.group_counts)[:, None]
    return layouts


@portable
def strides(lines: Lines, street: int, line: int) -> tuple[int, int]:
    """The situations from one memory to the next, and from one texture to the next; 0 if they are alike."""
    per_texture = lines.layouts[street, line, GROUP]
    textures = lines.layouts[street, line, TEXTURE]
    return per_texture * textures * (lines.layouts[street, line, MEMORY] > 1), per_texture * (textures > 1)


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
