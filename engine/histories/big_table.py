"""What happened before the flop at a table of three or more, where exactly two players went on."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.game.rules import NOBODY, BySeat

Hole = tuple[int, int]

_LATE_POSITIONS = ("lojack", "hijack", "cutoff")


class DealtPlayer(NamedTuple):
    name: str
    position: str
    stack: int
    ante: int  # with any other post that does not count toward a call
    blind: int  # or a straddle, or a newcomer's post
    hole: Hole | None


class PreflopAction(NamedTuple):
    player: int  # among the table's players
    word: str  # fold, check, call or raise
    total: int  # the player's bet afterwards


@dataclass(frozen=True)
class BigTable:
    players: tuple[DealtPlayer, ...]  # all who were dealt in, in the order of play after the flop
    actions: tuple[PreflopAction, ...]
    hero: int = NOBODY  # whose history this is, even if that player folded

    @cached_property
    def pair(self) -> BySeat:
        """The two players who saw the flop, by seat of the hand: out of position first."""
        folded = {action.player for action in self.actions if action.word == "fold"}
        first, second = (player for player in range(len(self.players)) if player not in folded)
        return first, second

    @cached_property
    def totals(self) -> list[int]:
        """What each player bet before the flop, without antes."""
        totals = [player.blind for player in self.players]
        for action in self.actions:
            totals[action.player] = action.total
        return totals

    @cached_property
    def bets(self) -> list[int]:
        """The same, without an uncalled bet."""
        called = sorted(self.totals)[-2]
        return [min(total, called) for total in self.totals]

    @cached_property
    def dead_money(self) -> int:
        """The antes, blinds and bets of those who folded."""
        paid = [player.ante + bet for player, bet in zip(self.players, self.bets, strict=True)]
        return sum(paid) - paid[self.pair[0]] - paid[self.pair[1]]

    @property
    def side_pots(self) -> BySeat:
        """By seat, what the other player cannot win, being all-in for less than someone who folded."""
        first, second = (self._beyond(player) for player in self.pair)
        return max(second - first, 0), max(first - second, 0)

    def _beyond(self, player: int) -> int:
        own = self.players[player]
        antes = sum(max(one.ante - own.ante, 0) for one in self.players) if own.ante == own.stack else 0
        return antes + sum(max(bet - self.bets[player], 0) for bet in self.bets)

    @property
    def raises(self) -> int:
        """0 for a limped pot, 1 for a single-raised pot, 2 for a 3-bet pot, and so on."""
        return sum(action.word == "raise" for action in self.actions)

    @property
    def last_raiser(self) -> int:
        """The seat of the hand that raised last, if either did."""
        raisers = [action.player for action in self.actions if action.word == "raise"]
        return self.pair.index(raisers[-1]) if raisers and raisers[-1] in self.pair else NOBODY

    def line(self, player: int) -> tuple[str, ...]:
        """A player's actions: `fold`, `check`, `limp`, `open`, `call`, `3-bet`, `call 3-bet`, `4-bet`..."""
        words, raises = [], 0
        for actor, word, _ in self.actions:
            if word == "raise":
                raises += 1
                word = "open" if raises == 1 else f"{raises + 1}-bet"
            elif word == "call" and raises != 1:
                word = f"call {raises + 1}-bet" if raises else "limp"
            if actor == player:
                words.append(word)
        return tuple(words)


def position_names(players: int, small_blind: bool = True) -> list[str]:
    """From the first to act after the flop. A table has no small blind when that seat has just been left.

    >>> position_names(6)
    ['small_blind', 'big_blind', 'under_the_gun', 'hijack', 'cutoff', 'button']
    """
    blinds = ["small_blind", "big_blind"] if small_blind else ["big_blind"]
    between = players - len(blinds) - 1
    late = between if between < 3 else min(between - 1, 3)
    early = [f"under_the_gun_{place}" if place else "under_the_gun" for place in range(between - late)]
    return [*blinds, *early, *_LATE_POSITIONS[3 - late :], "button"]
