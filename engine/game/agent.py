"""What it takes to play: an `act` method, and if you like an `observe` method."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from engine.game.view import Public, View

Hole = tuple[int, int]
Mix = Mapping[int, float]  # the probability of each action


@dataclass(frozen=True)
class FinishedHand:
    """What one player knows when a hand is over."""

    seat: int
    hole: Hole
    public: Public
    shown: Hole | None  # the other player's cards, only after a showdown
    winnings: float  # net chips


class Agent(Protocol):
    def act(self, view: View, seed: int) -> int | Mix:
        """One action, or a mix for the dealer to draw from. `seed` is its dice for the whole hand."""


@runtime_checkable
class Observer(Protocol):
    """An agent that remembers. One instance plays a whole session against one opponent."""

    def observe(self, hand: FinishedHand) -> None: ...
