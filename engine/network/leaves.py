"""Leaves that ask the network about each card that can come next."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.cards.deck import DECK_SIZE
from engine.cards.holdings import HOLDING_COUNT, HOLDINGS
from engine.game.rules import BOARD_SIZES, Betting, effective_stack, is_over, pot
from engine.kernel import kernel
from engine.lanes import BATCH, BLOCK, aligned_zeros, fill_batch, larger, load_batch, store
from engine.network.buckets import BLOCKED, Buckets, make_buckets
from engine.network.features import Features, describe, empty_features
from engine.network.layers import SILENT, Weights, empty_activations, run
from engine.solver.leaves import Estimator, Leaves
from engine.solver.runouts import Cards, spread_deck

DEEPEST = 60  # pots behind; the network has seen no more, and deeper stacks play much the same
CARDS_ASKED = 4  # in each pass, in a fixed rotation
# How far the other cards' old answers are moved as those few have moved. At 1 the estimate has no lag, but
# the solve swings; at 0 it lags by six passes.
FOLLOWING = 0.3
_CARD_SECONDS = 7e-5  # to ask about one card, for one seat and one batch of ends


@dataclass(frozen=True, eq=False)
class ValueNetwork:
    """Compared by identity, so that leaves are a cheap cache key."""

    weights: Weights = SILENT


@dataclass(frozen=True)
class NetworkLeaves(Leaves):
    network: ValueNetwork = field(default=ValueNetwork(), kw_only=True)
    finest: ClassVar[float] = 0.4

    def estimator(self, board: Cards, ends: Sequence[Betting]) -> Estimator:
        return _Exact(self.network.weights, board, ends)

    def running_estimator(self, board: Cards, ends: Sequence[Betting]) -> Estimator:
        return _Running(self.network.weights, board, ends)

    def work(self, board: Cards, ends: Sequence[Betting]) -> float:
        return 2 * CARDS_ASKED * _CARD_SECONDS * -(-len(bet_on(board, ends)) // BATCH)


def bet_on(board: Cards, ends: Sequence[Betting]) -> Ints:
    """Which ends of the street have betting after them."""
    return np.flatnonzero([not is_over(end) and BOARD_SIZES[end.street] > len(board) for end in ends])


def depth_inputs(stack_to_pot: Floats) -> tuple[Floats, Floats]:
    """[input, end] for the network, and [end]: the pots that its output counts in."""
    depth = np.minimum(stack_to_pot, DEEPEST)
    inputs = np.array([np.log1p(depth), 1 / (1 + depth), np.minimum(depth, 1.5), np.minimum(depth, 5)])
    return inputs.astype(np.float32), np.sqrt(depth / (4 + depth), dtype=np.float32)


class _Workspace(NamedTuple):
    reach: Floats  # [holding, BLOCK]
    features: Features
    activations: Floats
    added: Floats  # [bucket, BATCH]
    by_card: Floats  # [card, BATCH]


class _Batch(NamedTuple):
    """Up to BATCH ends after which there is betting."""

    ends: Ints
    depth: Floats  # [input, BATCH]
    chips: Floats  # [end, 1]: in which the network's output counts
    known: Floats  # [seat, next card, bucket, BATCH]: its last answers
    sums: Floats  # [seat, holding, BATCH]: of those over the cards


class _Asker:
    def __init__(self, weights: Weights, board: Cards, ends: Sequence[Betting]) -> None:
        self.weights, self.buckets = weights, _next_buckets(board)
        self.deck = np.arange(len(self.buckets.counts))
        self.space = _Workspace(
            aligned_zeros(HOLDING_COUNT, BLOCK),
            empty_features(),
            empty_activations(),
            aligned_zeros(BLOCKED + 1, BATCH),
            aligned_zeros(DECK_SIZE, BATCH),
        )
        self.change, self.met = aligned_zeros(HOLDING_COUNT, BATCH), aligned_zeros(HOLDING_COUNT, BATCH)
        live = bet_on(board, ends)
        self.batches = [self._batch(live[at : at + BATCH], ends) for at in range(0, len(live), BATCH)]

    def _batch(self, chosen: Ints, ends: Sequence[Betting]) -> _Batch:
        pots, stacks = np.array([(pot(ends[at]), effective_stack(ends[at])) for at in chosen], np.float32).T
        depth, scale = depth_inputs(np.resize(stacks / pots, BATCH))
        known = aligned_zeros(2, len(self.deck), BLOCKED, BATCH)
        chips = (pots * scale[: len(pots)])[:, None]
        return _Batch(chosen, depth, chips, known, aligned_zeros(2, HOLDING_COUNT, BATCH))

    def _load(self, batch: _Batch, seat: int, own: Floats, other: Floats) -> None:
        for lane, reach in ((seat * BATCH, own), ((1 - seat) * BATCH, other)):
            self.space.reach[:, lane : lane + len(batch.ends)] = reach[batch.ends].T

    def _ask(self, batch: _Batch, seat: int, cards: Ints) -> None:
        """Bring the sums up to date for some cards. Keeps their `change`, and the reach that is `met`."""
        _revalue(
            self.weights, seat, self.buckets, cards, batch.depth, self.space, batch.known[seat], self.change
        )
        batch.sums[seat] += self.change
        _meet(HOLDINGS, self.space, 1 - seat, self.met)


class _Running(_Asker):
    """While solving: old answers for every card, corrected by how a few have changed, as in SAGA."""

    def __init__(self, weights: Weights, board: Cards, ends: Sequence[Betting]) -> None:
        super().__init__(weights, board, ends)
        self.asked = [0, 0]  # cards, by seat

    def __call__(self, seat: int, own: Floats, other: Floats) -> Floats:
        added, deck = np.zeros_like(own), len(self.deck)
        count = CARDS_ASKED if self.asked[seat] else deck
        cards = (self.asked[seat] + self.deck[:count]) % deck
        self.asked[seat] += count
        for batch in self.batches:
            self._load(batch, seat, own, other)
            self._ask(batch, seat, cards)
            mean = batch.sums[seat] + self.change * np.float32(FOLLOWING * (deck / count - 1))
            added[batch.ends] = (mean * self.met).T[: len(batch.ends)] * batch.chips
        return added


class _Exact(_Asker):
    """Over every card, and shifted so that what one seat gains the other loses."""

    _reach: Floats = np.zeros(0, np.float32)
    _added: Floats

    def __call__(self, seat: int, own: Floats, other: Floats) -> Floats:
        reach = np.array((other, own) if seat else (own, other))
        if not np.array_equal(reach, self._reach):
            self._reach, self._added = reach, np.zeros_like(reach)
            for batch in self.batches:
                self._added[:, batch.ends] = self._both_seats(batch, reach)
        return np.asarray(self._added[seat])

    def _both_seats(self, batch: _Batch, reach: Floats) -> Floats:
        self._load(batch, 0, *reach)
        batch.known.fill(0)
        batch.sums.fill(0)
        met = np.zeros_like(reach[:, batch.ends])
        for seat in range(2):
            self._ask(batch, seat, self.deck)
            met[seat] = self.met.T[: len(batch.ends)]
        means, pairs = batch.sums.transpose(0, 2, 1)[:, : len(batch.ends)], met * reach[:, batch.ends]
        excess = (means * pairs).sum(axis=(0, 2)) / np.maximum(pairs.sum(axis=(0, 2)), 1e-30)
        return np.asarray((means - excess[:, None]) * met * batch.chips)


@lru_cache(maxsize=2)
def _next_buckets(board: Cards) -> Buckets:
    return make_buckets([(*board, card) for card in spread_deck(board, np.random.default_rng(0))])


@kernel(_nrt=False)
def _revalue(
    weights: Weights,
    seat: int,
    buckets: Buckets,
    cards: Ints,
    depth: Floats,
    space: _Workspace,
    known: Floats,
    change: Floats,
) -> None:
    """Replace what is `known` for some cards, and put in `change` what that does to each holding's mean."""
    added, total = space.added, fill_batch(1e-30)
    for holding in range(HOLDING_COUNT):
        store(change, holding, fill_batch(0))
        total += load_batch(space.reach, 2 * holding + 1 - seat)
    for card in cards:
        count = buckets.counts[card, 0]
        describe(buckets, card, space.reach, depth, space.features)
        run(weights, seat, space.features, count, space.activations, added)
        # A card comes less often when the other player likely holds it, and never when either does.
        chance = (load_batch(space.features.totals, 1 - seat) + 1e-30) / (total * (len(known) - 4))
        for bucket in range(count):
            answer = load_batch(added, bucket) * chance
            store(added, bucket, answer - load_batch(known[card], bucket))
            store(known[card], bucket, answer)
        for holding in range(HOLDING_COUNT):
            moved = load_batch(added, buckets.of_holding[card, holding])
            store(change, holding, load_batch(change, holding) + moved)


@kernel(_nrt=False)
def _meet(holdings: Ints, space: _Workspace, other: int, met: Floats) -> None:
    """[holding, BATCH]: the other seat's reach that shares no card with it."""
    by_card, total = space.by_card, fill_batch(0)
    for card in range(DECK_SIZE):
        store(by_card, card, total)
    for holding in range(HOLDING_COUNT):
        reach = load_batch(space.reach, 2 * holding + other)
        total += reach
        for card in holdings[holding]:
            store(by_card, card, load_batch(by_card, card) + reach)
    for holding in range(HOLDING_COUNT):
        blocked = load_batch(by_card, holdings[holding, 0]) + load_batch(by_card, holdings[holding, 1])
        store(met, holding, larger(total - blocked + load_batch(space.reach, 2 * holding + other), 0))
