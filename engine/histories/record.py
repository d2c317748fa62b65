"""One finished hand between two players, whatever format it came from."""

import hashlib
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from engine.cards.deck import mask_of
from engine.cards.evaluator import evaluate
from engine.game.rules import FLOP, NOBODY, PREFLOP, Betting, BySeat, apply, stake, start_hand, start_street
from engine.game.view import Step
from engine.histories.big_table import BigTable, DealtPlayer
from engine.histories.big_table import Hole as Hole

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
    """Amounts are in the units of `money.ONE`. Pairs go by seat: 0 is out of position after the flop.

    Heads-up, that is the big blind, and 1 is the button. At a bigger table `actions` begin on the flop.
    """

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
    big_table: BigTable | None = None
    later_boards: tuple[tuple[int, ...], ...] = ()  # five cards each, when an all-in was run more than once
    cash_outs: BySeat = (0, 0)  # what cashing out added to a player's result, or took from it
    promotion: int = 0  # money that the site put into the pot

    def __getstate__(self) -> dict[str, object]:
        """The betting is quicker to replay than to send to another process."""
        return {name: value for name, value in vars(self).items() if name != "moments"}

    @cached_property
    def moments(self) -> list[Betting]:
        """The betting before each action, and at the end. The dead money is not in it."""
        behind = (self.stacks[0] - self.antes[0], self.stacks[1] - self.antes[1])
        if self.big_table:
            moments = [start_flop(self.big_table, self.big_blind)]
        else:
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
    def positions(self) -> tuple[str, str]:
        if not (table := self.big_table):
            return POSITIONS
        return table.players[table.pair[0]].position, table.players[table.pair[1]].position

    @cached_property
    def whole_table(self) -> BigTable:
        """Everyone who was dealt in, for writing any hand in one way. Heads-up, it has no actions."""
        if table := self.big_table:
            return table if self.hero == NOBODY else replace(table, hero=table.pair[self.hero])
        blinds = self.moments[0].bets
        players = map(DealtPlayer, self.names, POSITIONS, self.stacks, self.antes, blinds, self.holes)
        return BigTable(tuple(players), (), self.hero)

    @property
    def table_size(self) -> int:
        """How many players were dealt in."""
        return len(self.big_table.players) if self.big_table else 2

    @property
    def dead_money(self) -> int:
        """All of the pot that the two players did not bet: antes, others' money and the site's."""
        return sum(self.antes) + self.promotion + (self.big_table.dead_money if self.big_table else 0)

    @property
    def wagers(self) -> BySeat:
        """What each player bet, without an uncalled bet."""
        return wagers_at(self.ending, self.big_table)

    @property
    def pot(self) -> int:
        """Before the rake, and without an uncalled bet."""
        return sum(self.wagers) + self.dead_money

    @property
    def rake(self) -> int:
        """With jackpot drops and any other fee."""
        return self.pot - sum(self.collected)

    @property
    def nets(self) -> BySeat:
        """The whole change in each player's stack."""
        won, extra, wagers, antes = self.collected, self.cash_outs, self.wagers, self.antes
        return won[0] + extra[0] - wagers[0] - antes[0], won[1] + extra[1] - wagers[1] - antes[1]

    @property
    def serial(self) -> str:
        """The hand's number, or digits made from the hand itself if it has none."""
        number = self.origin.number
        if number.isascii() and number.isdigit():
            return number
        return str(int(self._digest(f"{number} {self.origin.played_at}")[:12], 16))

    @cached_property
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


def start_flop(table: BigTable, big_blind: int) -> Betting:
    """The two players' betting as the flop is dealt. It is over already if one of them is all-in."""
    spent = table.bets[table.pair[0]], table.bets[table.pair[1]]
    first, second = (table.players[player] for player in table.pair)
    stacks = first.stack - first.ante - spent[0], second.stack - second.ante - spent[1]
    start = start_street(FLOP, 0, 0, table.last_raiser, big_blind)._replace(stacks=stacks, spent=spent)
    return start if min(stacks) else start._replace(street=PREFLOP, actor=NOBODY)


def wagers_at(ending: Betting, table: BigTable | None) -> BySeat:
    """They differ only after an all-in before the flop, where those who folded made a side pot."""
    if table and ending.street == PREFLOP:
        return ending.spent
    return (stake(ending),) * 2


def strength(hole: Hole, board: tuple[int, ...]) -> int:
    return evaluate(mask_of(hole + board))
