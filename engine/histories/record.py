"""One finished heads-up hand, whatever format it came from."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from engine.cards.deck import mask_of
from engine.cards.evaluator import evaluate
from engine.game.rules import NOBODY, Betting, BySeat, apply, stake, start_hand
from engine.game.view import Step

Hole = tuple[int, int]
Holes = tuple[Hole | None, Hole | None]
POSITIONS = ("big_blind", "button")


class Origin(NamedTuple):
    """Where and when a hand was played. Whatever its file did not say is empty."""

    site: str = ""
    number: str = ""
    table: str = ""
    tournament: str = ""
    level: str = ""
    symbol: str = ""  # of the currency
    played_at: datetime | None = None


@dataclass(frozen=True, kw_only=True)
class HandRecord:
    """Pairs go by seat: the big blind, then the button. Amounts are in the units of `money.ONE`."""

    names: tuple[str, str]
    stacks: BySeat
    small_blind: int
    big_blind: int
    antes: BySeat = (0, 0)
    holes: Holes
    board: tuple[int, ...]
    actions: tuple[int, ...]  # as in the rules, except that a player may fold instead of checking
    collected: BySeat  # from the pot, after the rake
    mucker: int = NOBODY  # who gave up at the showdown without showing
    hero: int = NOBODY  # whose history this is
    origin: Origin

    @cached_property
    def moments(self) -> list[Betting]:
        """The betting before each action, and at the end. The antes are not in it."""
        behind = (self.stacks[0] - self.antes[0], self.stacks[1] - self.antes[1])
        moments = [start_hand(behind, self.small_blind, self.big_blind)]
        for action in self.actions:
            moments.append(apply(moments[-1], action))
        return moments

    @property
    def steps(self) -> list[Step]:
        return list(map(Step, self.moments, self.actions))

    @property
    def ending(self) -> Betting:
        return self.moments[-1]

    @property
    def pot(self) -> int:
        """Before the rake, and without an uncalled bet."""
        return final_pot(self.ending, self.antes)

    @property
    def rake(self) -> int:
        return self.pot - sum(self.collected)

    @property
    def nets(self) -> BySeat:
        paid = stake(self.ending)
        return self.collected[0] - paid - self.antes[0], self.collected[1] - paid - self.antes[1]

    @property
    def serial(self) -> str:
        """The hand's number, or digits made from the hand itself if it has none."""
        number = self.origin.number
        if number.isascii() and number.isdigit():
            return number
        return str(int(self._digest(f"{number} {self.origin.played_at}")[:12], 16))

    @property
    def fingerprint(self) -> str:
        """The same for the same hand, in whichever format it is written."""
        return self._digest(self.serial)

    def _digest(self, label: str) -> str:
        holes = [sorted(hole or ()) for hole in self.holes]
        facts = (label, self.names, self.big_blind, holes, self.board, self.actions)
        return hashlib.blake2b(ascii(facts).encode(), digest_size=16).hexdigest()


class Skipped(NamedTuple):
    """A hand, or a whole file, that could not be read."""

    file: str
    line: int
    reason: str
    whole_file: bool = False


def final_pot(ending: Betting, antes: BySeat) -> int:
    return 2 * stake(ending) + antes[0] + antes[1]


def strength(hole: Hole, board: tuple[int, ...]) -> int:
    return evaluate(mask_of(hole + board))
