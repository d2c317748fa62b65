"""Public spots from the blueprint's play against itself, for measuring."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import count as count_up
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import holding_mix
from engine.bot.belief import Belief, Viewpoint, advance, advise, begin, blueprint_ranges
from engine.game.agent import Mix
from engine.game.dealer import deal_cards, play_hand
from engine.game.dice import derive_seed
from engine.game.mix import RangeMix, Ranges
from engine.game.rules import BIG_BLIND, CALL
from engine.game.tree import Line, Node, Tree
from engine.game.view import Public, View
from engine.search.cache import PROCESS_CACHE
from engine.search.resolve import Solves

SOLVES = Solves(PROCESS_CACHE)


class PublicSpot(NamedTuple):
    public: Public  # at the start of a street
    ranges: Ranges  # by seat, as the blueprint plays

    def belief(self, blueprint: Blueprint, seat: int, seed: int = 0) -> Belief:
        """It comes to the street by the blueprint, so that only this street's search is measured."""
        return begin(Viewpoint(blueprint, seat, seed), self.public, self.ranges)


def after_line(belief: Belief, line: Line) -> Belief:
    return reduce(lambda known, action: advance(known, action, SOLVES), line, belief)


def searched_mix(belief: Belief, line: Line) -> RangeMix:
    return advise(after_line(belief, line), SOLVES).mix


def as_played(
    tree: Tree, seat: int, weights: Floats, mix_at: Callable[[Line], RangeMix]
) -> tuple[Tree, dict[Line, RangeMix]]:
    """The tree without the bets that no holding of a seat makes on the first street, and its mixes there."""
    mixes = {}

    def prune(node: Node, reach: Floats) -> Node:
        if node.betting.street != tree.start.street or not node.actions:
            return node
        kept = dict.fromkeys(node.actions, reach)
        if node.betting.actor == seat:
            mix = mix_at(node.line)
            onward = {action: reach * mix.chances(action) for action in mix.actions if action in node.actions}
            kept = {action: own for action, own in onward.items() if action <= CALL or own.any()}
            mixes[node.line] = RangeMix(tuple(kept), np.array([mix.chances(action) for action in kept]))
        children = [prune(node.children[node.actions.index(action)], own) for action, own in kept.items()]
        return Node(node.betting, node.line, tuple(kept), children)

    return Tree(tree.start, prune(tree.root, weights)), mixes


@dataclass(frozen=True)
class _BlueprintPlayer:
    blueprint: Blueprint

    def act(self, view: View, seed: int) -> Mix:
        actions, mix = holding_mix(self.blueprint, view, seed)
        return dict(zip(actions.tolist(), mix.tolist(), strict=True))


def self_play(blueprint: Blueprint, seed: int, stack: int = 100 * BIG_BLIND) -> Iterator[Public]:
    """Finished hands, without end."""
    players = [_BlueprintPlayer(blueprint)] * 2
    for number in count_up():
        cards, *dice = (derive_seed(derive_seed(seed, number), index) for index in range(3))
        yield play_hand(players, (stack, stack), deal_cards(cards), (dice[0], dice[1])).public


def sample_spots(
    blueprint: Blueprint, street: int, count: int, seed: int, stack: int = 100 * BIG_BLIND
) -> list[PublicSpot]:
    """The start of a street in the first `count` hands that have a decision on it."""
    starts = (
        hand.rewind(number)
        for hand in self_play(blueprint, seed, stack)
        for number, step in enumerate(hand.steps)
        if step.before.street == street and not step.before.moves
    )
    return [PublicSpot(start, blueprint_ranges(blueprint, start, 0)) for start in islice(starts, count)]
