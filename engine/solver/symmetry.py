"""Suit isomorphism in a solve: renamings of the suits that leave the board and the ranges as they are.

Cards to come that such a renaming joins are dealt once, and holdings that it joins share their values.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Floats, Ints
from engine.cards.deck import DECK_SIZE
from engine.cards.isomorphism import RENAMED_CARDS, RENAMED_HOLDINGS
from engine.solver.runouts import Cards


class Symmetry(NamedTuple):
    """What each card and each holding becomes. The first renaming changes nothing."""

    cards: Ints  # [renaming, card]
    holdings: Ints  # [renaming, holding]

    def keeps(self, figures: Floats | Doubles) -> np.ndarray:
        """[renaming]: whether it leaves an array over holdings as it is."""
        return np.array([np.array_equal(figures[..., renamed], figures) for renamed in self.holdings])

    def canonical(self, dealt: list[Cards], is_ordered: bool) -> list[tuple[Cards, int]]:
        """For each deal, the least one that it can be renamed to, and the renaming that does it."""
        renamed = self.cards[:, np.array(dealt, np.int64)]
        if not is_ordered:
            renamed.sort()
        choices = (renamed @ DECK_SIZE ** np.arange(renamed.shape[2])[::-1]).argmin(axis=0)
        least = renamed[choices, np.arange(len(dealt))]
        return list(zip(map(tuple, least.tolist()), choices.tolist(), strict=True))

    def leaders(self, holdings: Ints) -> tuple[Ints, Ints]:
        """The place of the first of each kind among ascending holdings, and how many are of that kind."""
        _, places, counts = np.unique(
            self.holdings[:, holdings].min(axis=0), return_index=True, return_counts=True
        )
        return places, counts

    def fixes(self, dealt: list[Cards]) -> np.ndarray:
        """[renaming, deal]: whether it leaves those cards alone."""
        cards = np.array(dealt, np.int64)
        return np.asarray((self.cards[:, cards] == cards).all(axis=2))


_EVERY_RENAMING = Symmetry(RENAMED_CARDS, RENAMED_HOLDINGS)
NO_SYMMETRY = Symmetry(*(own[:1] for own in _EVERY_RENAMING))


def find_symmetry(board: Cards, *figures: Floats) -> Symmetry:
    """`figures` are both ranges, and the probabilities of every mix that is to be locked."""
    kept = (np.sort(RENAMED_CARDS[:, board]) == np.sort(board)).all(axis=1)
    symmetry = Symmetry(*(own[kept] for own in _EVERY_RENAMING))
    kept = np.all([symmetry.keeps(own) for own in figures], axis=0)
    kept[0] = True  # even for figures that the solver will refuse
    return Symmetry(*(own[kept] for own in symmetry))
