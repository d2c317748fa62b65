"""The slow, obvious way to value a solver's strategy: every pair of holdings, down every line and board."""

from functools import cache
from itertools import combinations, permutations

import numpy as np

from engine.cards.deck import mask_of
from engine.cards.evaluator import evaluate
from engine.cards.holdings import HOLDING_MASKS
from engine.game.rake import NO_RAKE
from engine.game.rules import BOARD_SIZES, NOBODY, stake


class BruteForce:
    def __init__(self, solver, rake=NO_RAKE):
        self.solver, self.rake = solver, rake
        self.holdings = [np.flatnonzero(weights) for weights in solver.ranges()]
        self.masks = [HOLDING_MASKS[own] for own in self.holdings]
        self.shares = cache(self._shares)

    def value(self, seat, best=False):
        weights = [own[holdings] for own, holdings in zip(self.solver.ranges(), self.holdings, strict=True)]
        totals = self.totals(seat, self.solver.tree.root, (), weights[1 - seat], best)
        return weights[seat] @ totals / (weights[seat] @ self.fits(seat, ()) @ weights[1 - seat])

    def holding_values(self, seat, line, cards=(), action=None):
        """Net of what the player has put in on the way to `line`."""
        node = self.solver.tree.node(line)
        reach = self.solver.ranges(line, cards)[1 - seat][self.holdings[1 - seat]]
        after = node if action is None else node.children[node.actions.index(action)]
        met = self.fits(seat, cards) @ reach
        sunk = node.betting.spent[seat] - self.solver.tree.start.spent[seat]
        values = np.zeros(len(HOLDING_MASKS))
        totals = self.totals(seat, after, cards, reach, best=False) + sunk * met
        values[self.holdings[seat]] = np.divide(totals, met, out=np.zeros(len(met)), where=met > 0)
        return values

    def fits(self, seat, cards):
        own, other = self.masks[seat][:, None], self.masks[1 - seat][None, :]
        return ((own & other == 0) & ((own | other) & mask_of(cards) == 0)).astype(float)

    def unseen(self, cards):
        return [card for card in range(52) if card not in self.solver.board + cards]

    def totals(self, seat, node, cards, reach, best):
        betting, board = node.betting, self.solver.board + cards
        if not node.actions:
            share = self.shares(seat, cards) if betting.folder == NOBODY else float(betting.folder != seat)
            chips = (2 * share - 1) * stake(betting) + self.solver.tree.start.spent[seat]
            chips = chips - share * min(self.rake.fraction * 2 * stake(betting), self.rake.cap)
            return (self.fits(seat, cards) * chips) @ reach
        if missing := BOARD_SIZES[betting.street] - len(board):
            deals = permutations(self.unseen(cards), missing)
            ways = np.prod([52 - len(board) - 4 - dealt for dealt in range(missing)])
            return sum(self.totals(seat, node, cards + deal, reach, best) for deal in deals) / ways
        mix = self.solver.mix(node.line, cards).probabilities[:, self.holdings[betting.actor]]
        if betting.actor != seat:
            pairs = zip(node.children, mix, strict=True)
            return sum(self.totals(seat, child, cards, reach * chance, best) for child, chance in pairs)
        values = np.array([self.totals(seat, child, cards, reach, best) for child in node.children])
        return values.max(axis=0) if best else (values * mix).sum(axis=0)

    def _shares(self, seat, cards):
        points = count = 0
        for runout in combinations(self.unseen(cards), 5 - len(self.solver.board + cards)):
            board = mask_of(self.solver.board + cards + runout)
            own, other = (
                [0 if one & board else evaluate(one | board) for one in self.masks[at]]
                for at in (seat, 1 - seat)
            )
            fits = self.fits(seat, cards + runout)
            points, count = points + fits * (np.sign(np.subtract.outer(own, other)) + 1) / 2, count + fits
        return points / np.maximum(count, 1)
