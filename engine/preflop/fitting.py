"""From solved flops to the preflop's leaves, by ridge regression.

What betting adds to a holding depends mostly on how it hit the flop. So the model explains each sample by the
holding's strength and draws on that flop, and then averages those exactly over all flops. That takes out the
luck of the sampled flops, and lets neighbouring hands share what is learned.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

import numpy as np

from engine.arrays import Doubles, Floats
from engine.cards.bits import count_bits
from engine.cards.deck import DECK_SIZE, mask_of, suit_ranks
from engine.cards.draws import GUTSHOT, NUT_FLUSH_DRAW, OPEN_ENDED, flush_draw, straight_draw
from engine.cards.equity_table import EquityTable, equity_against_random, load_equity_table
from engine.cards.holdings import (
    HOLDING_COUNT,
    HOLDING_MASKS,
    HOLDINGS,
    any_two,
    by_starting_hand,
)
from engine.cards.isomorphism import canonical_board
from engine.kernel import kernel
from engine.preflop.samples import Sample
from engine.search.preflop_leaves import pot_terms

# Equities against a random hand, between which a holding's worth is taken to be straight.
_KNOTS = np.array([0, 0.22, 0.35, 0.45, 0.55, 0.65, 0.73, 0.8, 0.86, 0.91, 0.96, 1.0001])
_DRAWS = 6
RIDGE = 0.2  # in samples


class Regression:
    """The normal equations. A weight is for one term of the pot, one seat and one feature of a holding."""

    def __init__(self, samples: Iterable[Sample]) -> None:
        terms, grams, moments = [], [], []
        for sample in samples:
            rows, targets = design(sample)
            terms.append(pot_terms(sample.flop.betting))
            grams.append(np.einsum("ri,rj->ij", rows, rows, optimize=True))
            moments.append(np.einsum("ri,r->i", rows, targets))
        by_term = np.array(terms)
        self.moment = np.einsum("st,si->ti", by_term, np.array(moments)).ravel()
        gram = np.einsum("st,su,sij->tiuj", by_term, by_term, np.array(grams), optimize=True)
        self.gram = gram.reshape(len(self.moment), -1)

    def weights(self, ridge: float = RIDGE) -> Doubles:
        """[term, seat, feature]"""
        solved = np.linalg.solve(self.gram + ridge * np.eye(len(self.gram)), self.moment)
        return np.asarray(solved.reshape(-1, 2, mean_features().shape[1]), np.float64)


def fit_leaves(samples: Iterable[Sample]) -> Floats:
    """[term, seat, starting hand]"""
    added = np.einsum("tsf,hf->tsh", Regression(samples).weights(), mean_features())
    return np.ascontiguousarray(added, np.float32)


def design(sample: Sample) -> tuple[Doubles, Doubles]:
    """A weighted row for each seat's holdings: their features, less the mean of the range against them."""
    features = flop_features(sample.flop.board_mask)
    shares = sample.ranges / sample.ranges.sum(axis=1, keepdims=True)
    rows = np.zeros((2, HOLDING_COUNT, 2, features.shape[1]))
    for seat in range(2):
        rows[seat, :, seat], rows[seat, :, 1 - seat] = (
            features,
            -(shares[1 - seat, :, None] * features).sum(axis=0),
        )
    is_held = shares > 0
    # Half of the weight goes by the range and half evenly, since hands outside a range need values too.
    # Deep pots are noisier, and count for less.
    weights = (shares + is_held / is_held.sum(axis=1, keepdims=True)) / (
        0.5 + pot_terms(sample.flop.betting)[1]
    )
    roots = np.sqrt(weights[is_held])
    return rows[is_held].reshape(len(roots), -1) * roots[:, None], sample.added[is_held] * roots


def flop_features(board_mask: int) -> Doubles:
    """[holding, feature]: zeros where the board blocks it."""
    hits = np.zeros((HOLDING_COUNT, len(_KNOTS) + _DRAWS))
    _describe_hits(load_equity_table(), board_mask, hits)
    return np.hstack([hits, _hand_features() * any_two(board_mask)[:, None]])


@cache
def mean_features() -> Doubles:
    """[starting hand, feature]: over every flop."""
    boards = [canonical_board(mask_of(flop))[0] for flop in combinations(range(DECK_SIZE), 3)]
    totals = sum(
        count * flop_features(board)
        for board, count in zip(*np.unique(boards, return_counts=True), strict=True)
    )
    means = by_starting_hand(np.asarray(totals).T).T
    return np.asarray(means / means[:, : len(_KNOTS)].sum(axis=1, keepdims=True))


@cache
def _hand_features() -> Doubles:
    """[holding, feature]: what its cards say whatever the flop."""
    low, high = (HOLDINGS.T >> 2) / 12
    pair, suited = low == high, (HOLDINGS[:, 0] ^ HOLDINGS[:, 1]) & 3 == 0
    close = np.maximum(1 - 3 * (high - low), 0) * ~pair
    columns = (high, high**2, high == 1, low, low**2, low**4, pair, pair * low, pair * low**4, suited, close)
    # Scaled down, so that the ridge prefers to explain a hand by its flops.
    return 0.3 * np.column_stack([*columns, suited * close, suited * high]).astype(np.float64)


@kernel
def _describe_hits(table: EquityTable, board_mask: int, hits: Doubles) -> None:
    for holding in range(HOLDING_COUNT):
        hole = HOLDING_MASKS[holding]
        if hole & board_mask:
            continue
        equity, knot, row = equity_against_random(table, holding, board_mask), 0, hits[holding]
        while _KNOTS[knot + 1] <= equity:
            knot += 1
        row[knot + 1] = (equity - _KNOTS[knot]) / (_KNOTS[knot + 1] - _KNOTS[knot])
        row[knot] = 1 - row[knot + 1]
        flush, straight, draws = (
            flush_draw(hole, board_mask),
            straight_draw(hole, board_mask),
            row[len(_KNOTS) :],
        )
        draws[0], draws[1] = flush > 0, flush == NUT_FLUSH_DRAW
        draws[2], draws[3] = straight == GUTSHOT, straight == OPEN_ENDED
        draws[4] = (flush + straight > 0) * (1 - equity)
        for suit in range(4):
            draws[5] += (
                count_bits(suit_ranks(hole, suit)) == 2 and count_bits(suit_ranks(board_mask, suit)) == 1
            )
