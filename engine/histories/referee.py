"""Follows two players through the rules, so that every format is checked in the same way."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.cards.deck import format_card
from engine.errors import InputError
from engine.game.rules import (
    BOARD_SIZES,
    CALL,
    NOBODY,
    RIVER,
    BySeat,
    apply,
    effective_stack,
    is_legal,
    is_over,
    min_raise_to,
    start_hand,
)
from engine.game.words import why_illegal
from engine.histories.big_table import BigTable
from engine.histories.money import format_money
from engine.histories.record import HandRecord, Hole, Origin, start_flop, strength, wagers_at

_DEEPEST = 10**12  # big blinds, so that any amount in chips fits 64 bits
_LONGEST_LABEL = 100  # characters
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\xa0\u2028\u2029\ufeff\ud800-\udfff]")


def clean_label(text: object) -> str:
    """A name that is safe on one line of any format."""
    label = str(text)
    return (label if label.isprintable() else _UNPRINTABLE.sub(" ", label))[:_LONGEST_LABEL].strip()


def distinct_names(names: Iterable[str]) -> list[str]:
    labels: list[str] = []
    for number, name in enumerate(names, 1):
        label = clean_label(name) or f"p{number}"
        labels.append(f"{label[: _LONGEST_LABEL - 3]} {number}" if label in labels else label)
    return labels


@lru_cache(maxsize=1024)
def _pair(*names: str) -> tuple[str, str]:
    first, second = distinct_names(names)
    return first, second


def learn_hole(known: Hole | None, cards: tuple[int, ...], name: str) -> Hole | None:
    """One card alone says too little to keep."""
    if len(cards) > 2:
        raise InputError(f"not hold'em: {name} has {len(cards)} cards")
    if len(cards) < 2:
        return known
    if known and known != cards and known != cards[::-1]:
        raise InputError(f"{name} shows other cards than were dealt")
    return known or (cards[0], cards[1])


def require_heads_up(players: int) -> None:
    if players != 2:
        raise InputError(f"not heads-up: {players} player{'' if players == 1 else 's'}")


class Referee:
    """Tell it what happened, in order. Whatever cannot have happened raises InputError."""

    def __init__(
        self,
        names: Sequence[str],
        stacks: BySeat,
        blinds: BySeat,
        antes: BySeat = (0, 0),
        big_table: BigTable | None = None,
    ) -> None:
        """`blinds` is the small one, then the big one. At a bigger table the hand begins with the flop."""
        if not 0 <= blinds[0] <= blinds[1] > 0:
            raise InputError(f"the blinds cannot be {format_money(blinds[0])}/{format_money(blinds[1])}")
        if min(stacks) <= 0:
            raise InputError("a player has no chips")
        if max(stacks) > _DEEPEST * blinds[1]:
            raise InputError(f"a stack is deeper than {_DEEPEST:,} big blinds")
        self.names, self.stacks, self.blinds, self.big_table = _pair(*names), stacks, blinds, big_table
        if big_table:
            self.antes, self.betting = antes, start_flop(big_table, blinds[1])
        else:
            if antes[0] == antes[1]:
                self.antes = (min(antes[0], *stacks),) * 2
            else:
                self.antes = (min(antes[0], stacks[0]), min(antes[1], stacks[1]))
            self.betting = start_hand((stacks[0] - self.antes[0], stacks[1] - self.antes[1]), *blinds)
        self._moments = [self.betting]
        self.holes: list[Hole | None] = [None, None]
        self.board: tuple[int, ...] = ()
        self.later_boards: tuple[tuple[int, ...], ...] = ()
        self.actions: list[int] = []
        self.mucker = self.hero = NOBODY
        self.min_bet = self.promotion = 0

    @property
    def pot(self) -> int:
        table = self.big_table
        dead_money = sum(self.antes) + self.promotion + (table.dead_money if table else 0)
        return sum(wagers_at(self.betting, table)) + dead_money

    def reveal(self, seat: int, cards: tuple[int, ...]) -> None:
        self.holes[seat] = learn_hole(self.holes[seat], cards, self.names[seat])

    def deal(self, cards: tuple[int, ...]) -> None:
        self.board += cards
        if self.betting.folder != NOBODY:
            raise InputError("cards are dealt after a fold")
        if len(self.board) not in BOARD_SIZES:
            raise InputError(f"the board cannot have {len(self.board)} cards")
        if not is_over(self.betting) and len(self.board) > BOARD_SIZES[self.betting.street]:
            raise InputError(f"cards are dealt while {self.names[self.betting.actor]} is still to act")

    def act(self, seat: int, action: int) -> None:
        betting = self.betting
        if seat != betting.actor:
            when = "after the betting is over" if is_over(betting) else "out of turn"
            raise InputError(f"{self.names[seat]} acts {when}")
        if len(self.board) != BOARD_SIZES[betting.street]:
            raise InputError(f"{self.names[seat]} acts before the next card is dealt")
        if action > CALL:
            rules = (
                betting._replace(raise_size=self.min_bet) if self.min_bet > betting.raise_size else betting
            )
            if not is_legal(rules, action):
                if action >= effective_stack(rules):
                    # Some sites let a raise stop at the shorter stack, even short of a full raise.
                    action = max(action, min_raise_to(rules))
                if reason := why_illegal(rules, action):
                    raise InputError(f"{self.names[seat]} breaks the rules: {reason}")
        self.betting = apply(betting, action)
        self.actions.append(action)
        self._moments.append(self.betting)

    def replay(self, board: tuple[int, ...], actions: Iterable[int]) -> None:
        """Follow a hand whose cards and betting are listed apart."""
        for action in actions:
            if dealt := board[len(self.board) : BOARD_SIZES[self.betting.street]]:
                self.deal(dealt)
            self.act(max(self.betting.actor, 0), action)
        if rest := board[len(self.board) :]:
            self.deal(rest)

    def require_finished(self) -> None:
        if not is_over(self.betting):
            raise InputError(f"cut off: {self.names[self.betting.actor]} is still to act")
        if self.betting.folder == NOBODY and len(self.board) < BOARD_SIZES[RIVER]:
            raise InputError("cut off: the board is not dealt to the river")

    def finish(
        self, origin: Origin, collected: BySeat | None = None, cash_outs: BySeat = (0, 0)
    ) -> HandRecord:
        """The record. `collected` is the stated result, if there is one."""
        self.require_finished()
        self._check_cards()
        pot = self.pot
        due = self.due(pot)
        if collected is None:
            if due is None:
                raise InputError("no result: the cards at the showdown are unknown")
            collected = due
        if collected != due:
            self._check_result(collected, due, pot)
        record = HandRecord(
            names=self.names,
            stacks=self.stacks,
            small_blind=self.blinds[0],
            big_blind=self.blinds[1],
            antes=self.antes,
            holes=(self.holes[0], self.holes[1]),
            board=self.board,
            actions=tuple(self.actions),
            collected=collected,
            mucker=self.mucker if self.betting.folder == NOBODY else NOBODY,
            hero=self.hero,
            origin=origin,
            big_table=self.big_table,
            later_boards=self.later_boards,
            cash_outs=cash_outs,
            promotion=self.promotion,
        )
        vars(record)["moments"] = self._moments  # which saves it from replaying the hand
        return record

    def _check_cards(self) -> None:
        cards = list(self.board)
        for hole in [player.hole for player in self.big_table.players] if self.big_table else self.holes:
            cards += hole or ()
        for board in self.later_boards:
            shared = BOARD_SIZES[self.betting.street]
            if self.betting.folder != NOBODY or len(board) != 5 or board[:shared] != self.board[:shared]:
                raise InputError("a second board is dealt, but not to finish an all-in")
            cards += (card for card, first in zip(board, self.board, strict=True) if card != first)
        if len(set(cards)) < len(cards):
            raise InputError(f"the card {format_card(max(cards, key=cards.count))} appears twice")

    def due(self, pot: int) -> BySeat | None:
        """What each player wins before the rake, if the hand itself tells."""
        if (folder := self.betting.folder) != NOBODY:
            return (pot, 0) if folder else (0, pot)
        first, second = self.holes
        if self.mucker != NOBODY:
            halves = [2 * self.mucker]
        elif first and second:
            leads = [strength(first, one) - strength(second, one) for one in (self.board, *self.later_boards)]
            halves = [(lead >= 0) + (lead > 0) for lead in leads]
        else:
            return None
        side_pots = self.big_table.side_pots if self.big_table else (0, 0)
        main_pot = pot - sum(side_pots)
        share = main_pot * (2 * len(halves) - sum(halves)) // (2 * len(halves)) + side_pots[1]
        return pot - share, share

    def _check_result(self, collected: BySeat, due: BySeat | None, pot: int) -> None:
        paid = collected[0] + collected[1]
        if min(collected) < 0 or not pot <= 2 * paid <= 2 * pot:
            sums = f"{format_money(paid)}, but the bets make a pot of {format_money(pot)}"
            raise InputError(f"the stated result pays out {sums}")
        if due is None:
            return
        if (collected[0] > 0, collected[1] > 0) != (due[0] > 0, due[1] > 0):
            truth = "the pot is split" if all(due) else f"{self.names[due.index(pot)]} wins"
            raise InputError(f"the stated result is wrong: {truth}")
        if all(due):
            # Sites differ in who gets the odd chips, and in which of unequal shares pays the rake.
            even = abs(due[0] - due[1]) <= 1
            slack = self.blinds[1] // 2 + (0 if even else pot - paid + self.blinds[1] // 2)
            if abs(collected[0] - due[0] * paid // pot) > slack:
                shares = "evenly" if even else f"{format_money(due[0])} to {format_money(due[1])}"
                raise InputError(f"the stated result is wrong: the pot is split {shares}")
