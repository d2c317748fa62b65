"""The fair view: all that a player may know. It has no place for the other hand or the deck."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.cards.deck import mask_of
from engine.cards.holdings import holding_index
from engine.cards.texture import board_texture
from engine.errors import InputError
from engine.game.rules import BOARD_SIZES, FOLD, Betting, BySeat, apply, is_over, start_hand
from engine.game.words import why_illegal


class Step(NamedTuple):
    before: Betting
    action: int

    @property
    def closes_street(self) -> bool:
        """Whether more cards, and more betting, follow."""
        return apply(self.before, self.action).street > self.before.street


@dataclass(frozen=True)
class Public:
    """What both players have seen. The blinds are 50 and 100 chips."""

    stacks: BySeat  # at the start of the hand: the big blind's, then the button's
    board: tuple[int, ...] = ()
    actions: tuple[int, ...] = ()
    ante: int = 0  # from each player

    @cached_property
    def _moments(self) -> list[Betting]:
        moments = [start_hand(self.stacks, ante=self.ante)]
        for number, action in enumerate(self.actions, 1):
            # Leaving the table is a fold even when a check is free, and histories hold such folds too.
            leaves = action == FOLD and not is_over(moments[-1])
            if not leaves and (reason := why_illegal(moments[-1], action)):
                raise InputError(f"action {number} is illegal: {reason}")
            moments.append(apply(moments[-1], action))
        return moments

    @property
    def betting(self) -> Betting:
        """The present moment. Raises InputError if an action broke the rules."""
        return self._moments[-1]

    @property
    def steps(self) -> list[Step]:
        """Each action, with the moment at which it was taken."""
        return list(map(Step, self._moments, self.actions))

    @cached_property
    def board_mask(self) -> int:
        return mask_of(self.board)

    @cached_property
    def texture(self) -> int:
        return board_texture(np.array(self.board, np.int64), len(self.board))

    def rewind(self, count: int) -> "Public":
        """What had been seen after the first `count` actions."""
        street = self._moments[count].street
        return Public(self.stacks, self.board[: BOARD_SIZES[street]], self.actions[:count], self.ante)


@dataclass(frozen=True)
class View:
    """What the player to act knows."""

    hole: tuple[int, int]
    public: Public

    @property
    def betting(self) -> Betting:
        return self.public.betting

    @property
    def board(self) -> tuple[int, ...]:
        return self.public.board

    @property
    def seat(self) -> int:
        return self.betting.actor

    @property
    def holding(self) -> int:
        return holding_index(*self.hole)
