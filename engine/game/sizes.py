"""The size of a bet or raise, as a rule that gives its chips at any moment."""

import math
from dataclasses import dataclass

from engine.game.rules import (
    RIVER,
    Betting,
    all_in_to,
    effective_stack,
    min_raise_to,
    pot_after_call,
    raise_by_pot,
)

ALL_IN = math.inf


@dataclass(frozen=True)
class Multiple:
    """A raise to so many times the bet that it faces."""

    times: float


@dataclass(frozen=True)
class Geometric:
    """The one fraction of the pot that, bet and called on each street, ends all-in."""

    streets: int | None = None  # this one included; None for all that are left


Size = float | Multiple | Geometric  # a number is a fraction of the pot, or ALL_IN


def sized_action(betting: Betting, size: Size) -> int:
    """At least the minimum raise, and at most all-in.

    >>> from engine.game.rules import TURN, start_street
    >>> sized_action(start_street(TURN, pot=1000, stack=4000), Geometric())
    1000
    """
    faced = betting.bets[1 - betting.actor]
    if isinstance(size, Multiple):
        return min(max(round(size.times * faced), min_raise_to(betting)), all_in_to(betting))
    if isinstance(size, Geometric):
        growth = 1 + 2 * (effective_stack(betting) - faced) / pot_after_call(betting)
        return raise_by_pot(betting, (growth ** (1 / (size.streets or RIVER + 1 - betting.street)) - 1) / 2)
    return all_in_to(betting) if size == ALL_IN else raise_by_pot(betting, size)


def ascending(betting: Betting, sizes: tuple[Size, ...]) -> tuple[Size, ...]:
    """Without repeats. Among sizes that come to the same chips, the smaller fraction is first."""

    def order(size: Size) -> tuple[int, float]:
        return sized_action(betting, size), 0 if isinstance(size, Multiple | Geometric) else size

    return tuple(sorted(dict.fromkeys(sizes), key=order))
