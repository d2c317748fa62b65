"""The structures of a heads-up sit-and-go: the blinds of each hand, and match chips as the engine's chips.

The engine always plays at 100 chips to the big blind. Every big blind here is a hundred times a divisor of
the chips in play, so at each level both stacks are whole numbers of the engine's chips.
"""

from typing import NamedTuple

from engine.game.rules import BIG_BLIND

STARTING_CHIPS = 30_000
CHIPS_IN_PLAY = 2 * STARTING_CHIPS
ANTE = BIG_BLIND // 10  # in the engine's chips, from each player

# Stored matches count their levels along these, so a different ladder needs a new match format.
BIG_BLINDS = (
    *(200, 300, 400, 500, 600, 800, 1000, 1200, 1600, 2000),
    *(2400, 3000, 4000, 5000, 6000, 8000, 10_000, 12_000, 16_000, 20_000),
)


class Structure(NamedTuple):
    name: str
    first_big_blind: int
    hands_per_level: int  # even, so that each player has as many buttons at each level

    @property
    def depth(self) -> int:
        """At the start, in big blinds."""
        return STARTING_CHIPS // self.first_big_blind

    @property
    def big_blinds(self) -> tuple[int, ...]:
        """By level."""
        return BIG_BLINDS[BIG_BLINDS.index(self.first_big_blind) :]

    def big_blind_after(self, hands: int) -> int:
        """The last level never ends.

        >>> [STRUCTURES["hyper"].big_blind_after(hands) for hands in (0, 7, 8, 5000)]
        [1200, 1200, 1600, 20000]
        """
        return self.big_blinds[min(hands // self.hands_per_level, len(self.big_blinds) - 1)]

    def level_of(self, big_blind: int) -> int:
        """From 1."""
        return self.big_blinds.index(big_blind) + 1


STRUCTURES = {
    "hyper": Structure("Hyper", 1200, 8),
    "turbo": Structure("Turbo", 400, 12),
    "deep": Structure("Deep", 200, 20),
}


def colour_up(chips: int, big_blind: int) -> tuple[int, int]:
    """A player's stack and the other's, to the nearest engine chip. As in a chip race, nobody is put out.

    >>> colour_up(30_000, 1200), colour_up(12, 20_000)
    ((2500, 2500), (1, 299))
    """
    both = CHIPS_IN_PLAY * BIG_BLIND // big_blind
    own = min(max(round(chips * BIG_BLIND / big_blind), 1), both - 1)
    return own, both - own


def match_chips(chips: int, big_blind: int) -> int:
    """What some of the engine's chips are worth at a level."""
    return chips * big_blind // BIG_BLIND
