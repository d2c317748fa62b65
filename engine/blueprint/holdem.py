"""Hold'em under an abstraction, as a graph and its deals.

Below the start of a street only the stack-to-pot ratio matters, up to scale. So each street is built once for
each ratio on a fine grid, and an edge that ends a street carries the scale of the real pot. That turns a tree
of many millions of nodes into a graph that fits in the CPU's cache.
"""

from math import log2

import numpy as np

from engine.arrays import Int32s
from engine.blueprint.abstraction import Abstraction
from engine.blueprint.graph import FOLDED, SHOWDOWN, Deals, Edge, GraphBuilder, Layout, Pruning
from engine.blueprint.groups import Grouping, build_grouping, card_group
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
from engine.cards.deck import DECK_SIZE, card_mask
from engine.cards.evaluator import evaluate
from engine.cards.holdings import HOLDING_MASKS, holding_index
from engine.cards.texture import board_texture
from engine.game import rules
from engine.game.dice import roll
from engine.game.rules import BIG_BLIND, FOLD, RIVER, Betting
from engine.kernel import kernel

PRUNING = Pruning(stacks=3.0, noise=3.0)

_RATIOS_PER_DOUBLING = 4
_SMALLEST_RATIO = 1 / 32
_GRID_POT = 60_000


class Holdem:
    def __init__(self, abstraction: Abstraction) -> None:
        self.abstraction = abstraction
        self._lines = build_lines(abstraction)
        self._grouping = build_grouping(abstraction)
        self._builder = GraphBuilder()
        self._street_roots: dict[Betting, int] = {}
        self._stacks = np.array(abstraction.stacks) * BIG_BLIND
        starts = [rules.start_hand((stack, stack)) for stack in self._stacks.tolist()]
        self._roots = np.array([self._street_root(start) for start in starts], np.int32)
        self.graph = self._builder.build(self._lines.memories, PRUNING)

    def deal(self, count: int, seed: int) -> Deals:
        depths = np.random.default_rng(seed).integers(len(self._roots), size=count)
        groups, textures = np.empty((count, 2, 4), np.int32), np.empty((count, 4), np.int32)
        winners = np.empty(count, np.float32)
        deals = Deals(self._roots[depths], groups, textures, winners, self._stacks[depths].astype(np.float32))
        _deal_cards(self._grouping, seed, deals)
        return deals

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
            self._add_edge(betting, action, band, line, slot)
            for action, slot in slots.items()
            if rules.is_legal(betting, action)
        ]
        key = (betting.street, band, betting.previous_aggressor + 1, line)
        count = int(self._lines.layouts[betting.street, line].prod())
        layout = Layout(count, *strides(self._lines, betting.street, line))
        return self._builder.add(key, betting.actor, betting.street, layout, width, edges)

    def _add_edge(self, betting: Betting, action: int, band: int, line: int, slot: int) -> Edge:
        after = rules.apply(betting, action)
        if action == FOLD:
            return Edge(FOLDED, slot, rules.winnings(after, 0, 0.0))
        if rules.is_over(after):
            return Edge(SHOWDOWN, slot, rules.stake(after))
        if after.street == betting.street:
            return Edge(self._add_node(after, band, int(self._lines.children[line, slot])), slot, 1.0)
        ratio = max(rules.effective_stack(after) / rules.pot(after), _SMALLEST_RATIO)
        on_grid = 2 ** (round(log2(ratio) * _RATIOS_PER_DOUBLING) / _RATIOS_PER_DOUBLING)
        start = rules.start_street(
            after.street, _GRID_POT, round(on_grid * _GRID_POT), after.previous_aggressor
        )
        return Edge(self._street_root(start), slot, rules.pot(after) / _GRID_POT, street_ending(betting))


@kernel
def _deal_cards(grouping: Grouping, seed: int, deals: Deals) -> None:
    deck = np.empty(DECK_SIZE, np.int64)
    for card in range(DECK_SIZE):
        deck[card] = card
    for deal in range(len(deals.winners)):
        for place in range(9):
            other = place + int(roll(seed, 9 * deal + place) * (DECK_SIZE - place))
            deck[place], deck[other] = deck[other], deck[place]
        holdings = (holding_index(deck[0], deck[1]), holding_index(deck[2], deck[3]))
        flop = card_mask(deck[4]) | card_mask(deck[5]) | card_mask(deck[6])
        turn = flop | card_mask(deck[7])
        boards = (0, flop, turn, turn | card_mask(deck[8]))
        for street in range(4):
            deals.textures[deal, street] = board_texture(boards[street])
            for seat in range(2):
                deals.groups[deal, seat, street] = card_group(
                    grouping, street, holdings[seat], boards[street]
                )
        lead = evaluate(HOLDING_MASKS[holdings[0]] | boards[RIVER]) - evaluate(
            HOLDING_MASKS[holdings[1]] | boards[RIVER]
        )
        deals.winners[deal] = (lead > 0) - (lead < 0)
