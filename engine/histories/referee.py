"""Follows a written hand through the rules, so that every format is checked in the same way."""

import re
from collections.abc import Iterable, Sequence

from engine.cards.deck import format_card, parse_cards
from engine.errors import InputError
from engine.game.rules import (
    BOARD_SIZES,
    FOLD,
    NOBODY,
    RIVER,
    BySeat,
    apply,
    effective_stack,
    is_over,
    min_raise_to,
    start_hand,
)
from engine.game.words import why_illegal
from engine.histories.money import format_money
from engine.histories.record import HandRecord, Hole, Origin, final_pot, strength

_DEEPEST = 10**12  # big blinds, so that any amount in chips fits 64 bits
_LONGEST_LABEL = 100  # characters
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\xa0\u2028\u2029\ufeff\ud800-\udfff]")


def clean_label(text: object) -> str:
    """A name that is safe on one line of any format."""
    return _UNPRINTABLE.sub(" ", str(text))[:_LONGEST_LABEL].strip()


def require_heads_up(players: int) -> None:
    if players != 2:
        raise InputError(f"not heads-up: {players} player{'' if players == 1 else 's'}")


class Referee:
    """Tell it what happened, in order. Whatever cannot have happened raises InputError."""

    def __init__(self, names: Sequence[str], stacks: BySeat, blinds: BySeat, antes: BySeat = (0, 0)) -> None:
        """`blinds` is the small one, then the big one."""
        if not 0 <= blinds[0] <= blinds[1] > 0:
            raise InputError(f"the blinds cannot be {format_money(blinds[0])}/{format_money(blinds[1])}")
        if min(stacks) <= 0:
            raise InputError("a player has no chips")
        if max(stacks) > _DEEPEST * blinds[1]:
            raise InputError(f"a stack is deeper than {_DEEPEST:,} big blinds")
        first, second = (clean_label(name) or f"p{seat}" for seat, name in enumerate(names, 1))
        self.names = (first, second if second != first else f"{second[: _LONGEST_LABEL - 2]} 2")
        self.stacks, self.blinds = stacks, blinds
        if antes[0] == antes[1]:
            self.antes = (min(antes[0], *stacks),) * 2
        else:
            self.antes = (min(antes[0], stacks[0]), min(antes[1], stacks[1]))
        self.betting = start_hand((stacks[0] - self.antes[0], stacks[1] - self.antes[1]), *blinds)
        self.holes: list[Hole | None] = [None, None]
        self.board: tuple[int, ...] = ()
        self.actions: list[int] = []
        self.mucker = self.hero = NOBODY

    @property
    def pot(self) -> int:
        return final_pot(self.betting, self.antes)

    def reveal(self, seat: int, text: str) -> None:
        """Learn a player's cards. One card alone says too little to keep."""
        cards = parse_cards(text)
        if len(cards) > 2:
            raise InputError(f"not hold'em: {self.names[seat]} has {len(cards)} cards")
        if len(cards) == 2:
            known = self.holes[seat]
            if known and set(known) != set(cards):
                raise InputError(f"{self.names[seat]} shows other cards than were dealt")
            self.holes[seat] = known or (cards[0], cards[1])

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
        if action >= effective_stack(betting):
            # Some sites let a raise stop at the shorter stack, even short of a full raise.
            action = max(action, min_raise_to(betting))
        if action != FOLD and (reason := why_illegal(betting, action)):
            raise InputError(f"{self.names[seat]} breaks the rules: {reason}")
        self.betting = apply(betting, action)
        self.actions.append(action)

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

    def finish(self, origin: Origin, collected: BySeat | None = None) -> HandRecord:
        """The record. `collected` is the stated result, if there is one."""
        self.require_finished()
        cards = [*self.board, *(self.holes[0] or ()), *(self.holes[1] or ())]
        if len(set(cards)) < len(cards):
            raise InputError(f"the card {format_card(max(cards, key=cards.count))} appears twice")
        due = self._due()
        if collected is None:
            if due is None:
                raise InputError("no result: the cards at the showdown are unknown")
            collected = due
        self._check_result(collected, due)
        return HandRecord(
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
        )

    def _due(self) -> BySeat | None:
        """What each player wins before the rake, if the hand itself tells."""
        loser = self.betting.folder if self.betting.folder != NOBODY else self.mucker
        if loser == NOBODY:
            first, second = self.holes
            if not (first and second):
                return None
            lead = strength(first, self.board) - strength(second, self.board)
            if lead == 0:
                return self.pot - self.pot // 2, self.pot // 2
            loser = int(lead > 0)
        return (self.pot, 0) if loser else (0, self.pot)

    def _check_result(self, collected: BySeat, due: BySeat | None) -> None:
        if min(collected) < 0 or not self.pot <= 2 * sum(collected) <= 2 * self.pot:
            paid, pot = format_money(sum(collected)), format_money(self.pot)
            raise InputError(f"the stated result pays out {paid}, but the bets make a pot of {pot}")
        if due is None:
            return
        if [won > 0 for won in collected] != [won > 0 for won in due]:
            truth = "the pot is split" if all(due) else f"{self.names[due.index(self.pot)]} wins"
            raise InputError(f"the stated result is wrong: {truth}")
        if all(due) and abs(collected[0] - collected[1]) > self.blinds[1]:
            raise InputError("the stated result is wrong: the pot is split evenly")
