"""Public spots from the blueprint's play against itself, for measuring."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count as count_up
from itertools import islice
from typing import NamedTuple

from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import holding_mix
from engine.game.agent import Mix
from engine.game.dealer import deal_cards, play_hand
from engine.game.dice import derive_seed
from engine.game.rules import BIG_BLIND
from engine.game.view import Public, View
from engine.search.ranges import blueprint_ranges
from engine.search.street import Ranges


class PublicSpot(NamedTuple):
    public: Public  # at the start of a street
    ranges: Ranges  # by seat, as the blueprint plays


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
