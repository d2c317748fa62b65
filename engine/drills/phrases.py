"""One holding's figures in a lesson, and the phrases that state them."""

import math

import numpy as np

from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from engine.drills.hand_words import hand_words
from engine.drills.lesson import Lesson
from engine.game.options import in_words
from engine.game.rules import CALL, PREFLOP, all_in_to
from engine.game.words import action_word, format_big_blinds
from engine.solver.equity import holding_strengths

LEVEL = 0.02  # two shares that are closer are about the same

_SIZES = {
    "minimum": "the minimum bet",
    "quarter pot": "a quarter-pot bet",
    "third pot": "a third-pot bet",
    "half pot": "a half-pot bet",
    "two-thirds pot": "a two-thirds-pot bet",
    "pot": "a pot-sized bet",
}


def percent(share: float) -> str:
    """
    >>> percent(0.256), percent(0.001), percent(0.998), percent(1)
    ('26%', 'under 1%', 'over 99%', '100%')
    """
    return "under 1%" if 1e-6 < share < 0.005 else "over 99%" if 0.995 <= share < 0.99999 else f"{share:.0%}"


def beside(share: float, needed: float) -> str:
    return "about" if abs(share - needed) < LEVEL else "more than" if share > needed else "short of"


class HandFacts:
    def __init__(self, lesson: Lesson, holding: int) -> None:
        self.lesson, self.holding, self.betting = lesson, holding, lesson.public.betting
        self.hand = hand_words(holding, lesson.public.board)
        self.equity = float(lesson.equities[holding])
        self.advised = lesson.advised(holding)
        tables = lesson.values, lesson.probabilities, lesson.losses
        self.values, self.chances, self.losses = map(self._by_action, tables)
        self.folds, self.raises, self.called = map(
            self._by_action, (lesson.folds, lesson.raises, lesson.called_equities)
        )
        self.share_below = float(lesson.likelihoods[lesson.equities < self.equity].sum())  # of its own range
        self.acts_first = self.betting.street != PREFLOP and not self.betting.moves
        self.theirs = "Bluffr's range" if lesson.public.actions else "any two cards"

    def _by_action(self, table: np.ndarray) -> dict[int, float]:
        return dict(zip(self.lesson.actions, table[:, self.holding].tolist(), strict=True))

    def blocked(self) -> tuple[float, float]:
        """On the river: the shares that its cards remove of the hands that beat it, and that it beats."""
        other = self.lesson.other_range
        strengths = holding_strengths([self.lesson.public.board], np.arange(HOLDING_COUNT))[:, 0]
        removed = other * (HOLDING_MASKS & HOLDING_MASKS[self.holding] != 0)
        parts = strengths > strengths[self.holding], strengths < strengths[self.holding]
        better, worse = (float(removed[part].sum() / max(other[part].sum(), 1e-9)) for part in parts)
        return better, worse

    def word(self, action: int) -> str:
        if action == CALL and not self.lesson.public.actions:
            return "limp"
        is_shove = self.betting.street == PREFLOP and action >= all_in_to(self.betting)
        return "shove" if is_shove else action_word(self.betting, action)

    def name(self, size: int) -> str:
        if size >= all_in_to(self.betting):
            return "an all-in"
        if max(self.betting.bets):
            return f"a raise to {format_big_blinds(size)}"
        return _SIZES.get(words := in_words(self.betting, size), f"a bet of {words}")

    def place(self) -> str:
        """In its own range, by equity."""
        at_most = float(self.lesson.likelihoods[self.lesson.equities <= self.equity].sum())
        hands = "all hands" if self.betting.street == PREFLOP and self.betting.moves < 2 else "your range"
        if self.share_below >= 2 / 3:
            return f"in the top {max(math.ceil(100 * (1 - self.share_below)), 1)}% of {hands}"
        if at_most <= 1 / 3:
            return f"in the bottom {max(math.ceil(100 * at_most), 1)}% of {hands}"
        return f"in the middle third of {hands}"

    def has_equity(self) -> str:
        return f"{self.hand} has {percent(self.equity)} equity against {self.theirs}"

    def standing(self) -> str:
        return f"{self.hand} is {self.place()}, with {percent(self.equity)} equity against {self.theirs}"

    def showdowns(self, only: str = "") -> str:
        if self.equity < 0.005:
            return f"{self.hand} {'hardly ever' if self.equity > 1e-6 else 'never'} wins a showdown"
        return f"{self.hand} has {only}{percent(self.equity)} equity at showdown"

    def effect(self, size: int) -> str:
        """Of a bet or raise, which is the subject."""
        if (folds := self.folds[size]) >= 0.995:
            return "folds out nearly everything"
        if folds < 0.005:
            return "folds out next to nothing"
        return f"folds out {percent(folds)} and leaves it {percent(self.called[size])} against the rest"

    def worth(self, size: int) -> str:
        """Beside the advised action."""
        gap = self.values[self.advised] - self.values[size]
        return (
            f"is worth {format_big_blinds(gap)} bb less" if self.losses[size] else "is worth about the same"
        )
