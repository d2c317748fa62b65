"""Hold'em under an abstraction, as a graph and its deals.

Below the start of a street only the stack-to-pot ratio matters, up to scale. So each street is built once for
each ratio on a fine grid, and an edge that ends a street carries the scale of the real pot. That turns a tree
of many millions of nodes into a graph that fits in the CPU's cache.
"""

from functools import cached_property
from math import log2

import numpy as np

from engine.arrays import Int32s
from engine.blueprint.abstraction import Abstraction
from engine.blueprint.deals import deal_holdem
from engine.blueprint.file import LineEntries, line_blocks
from engine.blueprint.graph import FOLDED, SHOWDOWN, Deals, Edge, GraphBuilder, Layout
from engine.blueprint.groups import build_grouping
from engine.blueprint.lines import (
    NOT_TRAINED,
    ROOT,
    build_lines,
    situation_shape,
    slot_action,
    stack_band,
    strides,
)
from engine.blueprint.memory import street_ending
from engine.game import rules
from engine.game.rules import BIG_BLIND, CALL, FOLD, Betting

_LEAST_PLAYED = 0.05  # low, or lines that nobody plays, with their huge pots, would drown the real ones
_RATIOS_PER_DOUBLING = 4
_SMALLEST_RATIO = 1 / 32
_GRID_POT = 60_000


class Holdem:
    average_power = 3  # training stops far short of an equilibrium, so early noise must fade fast

    def __init__(self, abstraction: Abstraction) -> None:
        self.abstraction = abstraction
        self._lines = build_lines(abstraction)
        self.grouping = build_grouping(abstraction)
        self._builder = GraphBuilder()
        self._street_roots: dict[Betting, int] = {}
        starts = [rules.start_hand((stack * BIG_BLIND, stack * BIG_BLIND)) for stack in abstraction.stacks]
        self.roots = np.array([self._street_root(start) for start in starts], np.int32)
        self.graph = self._builder.build(self._lines.memories, _LEAST_PLAYED)

    def deal(self, count: int, seed: int, holdings: int) -> Deals:
        roots = np.random.default_rng(seed).choice(self.roots, (count, 2))
        return deal_holdem(self.grouping, roots, seed, holdings)

    @cached_property
    def blocks(self) -> list[LineEntries]:
        blocks = line_blocks(self.abstraction, self.rows(), self.graph.entry_count)
        assert blocks is not None
        return blocks

    def rows(self) -> Int32s:
        """Where each situation's entries begin, by `situation_shape`."""
        rows = np.full(situation_shape(self._lines), NOT_TRAINED, np.int32)
        for key, row in self._builder.rows.items():
            rows[key] = row  # type: ignore[call-overload]
        return rows

    def _street_root(self, start: Betting) -> int:
        if start not in self._street_roots:
            self._street_roots[start] = self._add_node(start, stack_band(self._lines, start), ROOT)
        return self._street_roots[start]

    def _add_node(self, betting: Betting, band: int, line: int) -> int:
        width = int(self._lines.widths[line])
        # Of slots that come to the same chips, the last one stands for them all.
        slots = {slot_action(self._lines, line, slot, betting): slot for slot in range(width)}
        edges = [
            self._add_edge(betting, action, band, line, slot)._replace(pace=_pace(betting, action))
            for action, slot in slots.items()
            if rules.is_legal(betting, action)
        ]
        key = (betting.street, band, betting.previous_aggressor + 1, line)
        count = int(self._lines.layouts[betting.street, line].prod())
        layout = Layout(count, *strides(self._lines, betting.street, line))
        stake = rules.stake(rules.apply(betting, CALL))
        return self._builder.add(key, betting.actor, betting.street, stake, layout, width, edges)

    def _add_edge(self, betting: Betting, action: int, band: int, line: int, slot: int) -> Edge:
        after = rules.apply(betting, action)
        if action == FOLD:
            return Edge(FOLDED, slot, rules.winnings(after, 0, 0.0))
        if rules.is_over(after):
            return Edge(SHOWDOWN, slot)
        if after.street == betting.street:
            return Edge(self._add_node(after, band, int(self._lines.children[line, slot])), slot)
        ratio = max(rules.effective_stack(after) / rules.pot(after), _SMALLEST_RATIO)
        on_grid = 2 ** (round(log2(ratio) * _RATIOS_PER_DOUBLING) / _RATIOS_PER_DOUBLING)
        start = rules.start_street(
            after.street, _GRID_POT, round(on_grid * _GRID_POT), after.previous_aggressor
        )
        return Edge(self._street_root(start), slot, rules.pot(after) / _GRID_POT, street_ending(betting))


def _pace(betting: Betting, action: int) -> float:
    """A large bet's regret is noisy in proportion to its size, and would crowd out the other actions.

    Regret matching converges under any fixed positive factors.
    """
    return 1 / (1 + rules.pot_fraction(betting, action)) ** 2 if action > CALL else 1.0
