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
from engine.lanes import (
    BATCH,
    BLOCK,
    aligned_zeros,
    fill_batch,
    fill_block,
    larger,
    load_batch,
    load_block,
    store,
)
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
    chances: Floats  # [BLOCK]: of the card in hand, against each seat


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
            aligned_zeros(BLOCK),
        )
        self.change, self.met = aligned_zeros(2, 2, HOLDING_COUNT, BATCH)  # each by seat
        live = bet_on(board, ends)
        self.batches = [self._batch(live[at : at + BATCH], ends) for at in range(0, len(live), BATCH)]

    def _batch(self, chosen: Ints, ends: Sequence[Betting]) -> _Batch:
        pots, stacks = np.array([(pot(ends[at]), effective_stack(ends[at])) for at in chosen], np.float32).T
        depth, scale = depth_inputs(np.resize(stacks / pots, BATCH))
        known = aligned_zeros(2, len(self.deck), BLOCKED, BATCH)
        chips = (pots * scale[: len(pots)])[:, None]
        return _Batch(chosen, depth, chips, known, aligned_zeros(2, HOLDING_COUNT, BATCH))

    def _load(self, batch: _Batch, seat: int, own: Floats, other: Floats) -> None:
        for side, reach in ((seat, own), (1 - seat, other)):
            _into_lanes(reach, batch.ends, side * BATCH, self.space.reach)

    def _ask(self, batch: _Batch, seats: range, cards: Ints) -> None:
        """Bring the sums up to date for some cards. Keeps their `change`, and the reach that is `met`."""
        _revalue(self.weights, np.array(seats), self.buckets, cards, batch, self.space, self.change)
        for seat in seats:
            _meet(HOLDINGS, self.space, 1 - seat, self.met[seat])


class _Running(_Asker):
    """While solving: old answers for every card, corrected by how a few have changed, as in SAGA."""

    def __init__(self, weights: Weights, board: Cards, ends: Sequence[Betting]) -> None:
        super().__init__(weights, board, ends)
        self.asked = [0, 0]  # cards, by seat

    def __call__(self, seat: int, own: Floats, other: Floats) -> Floats:
        added, deck = np.zeros(own.shape, np.float32, order="F"), len(self.deck)
        count = CARDS_ASKED if self.asked[seat] else deck
        cards = (self.asked[seat] + self.deck[:count]) % deck
        lead = np.float32(FOLLOWING * (deck / count - 1))
        self.asked[seat] += count
        for batch in self.batches:
            self._load(batch, seat, own, other)
            self._ask(batch, range(seat, seat + 1), cards)
            _out_of_lanes(batch, seat, self.change[seat], lead, self.met[seat], added.T)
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
        self._ask(batch, range(2), self.deck)
        means, met = (own.transpose(0, 2, 1)[:, : len(batch.ends)] for own in (batch.sums, self.met))
        pairs = met * reach[:, batch.ends]
        excess = (means * pairs).sum(axis=(0, 2)) / np.maximum(pairs.sum(axis=(0, 2)), 1e-30)
        return np.asarray((means - excess[:, None]) * met * batch.chips)


@lru_cache(maxsize=2)
def _next_buckets(board: Cards) -> Buckets:
    return make_buckets([(*board, card) for card in spread_deck(board, np.random.default_rng(0))])


@kernel(_nrt=False)
def _into_lanes(reach: Floats, ends: Ints, first_lane: int, lanes: Floats) -> None:
    for holding in range(HOLDING_COUNT):
        target = lanes[holding, first_lane:]
        for lane in range(len(ends)):
            target[lane] = reach[np.uint32(ends[lane]), holding]


@kernel(_nrt=False)
def _out_of_lanes(
    batch: _Batch, seat: int, change: Floats, lead: np.float32, met: Floats, added: Floats
) -> None:
    """Fill the batch's ends of `added`, [holding, end], with the sums moved by `lead` times their change."""
    for holding in range(HOLDING_COUNT):
        for lane in range(len(batch.ends)):
            mean = batch.sums[seat, holding, lane] + change[holding, lane] * lead
            added[holding, np.uint32(batch.ends[lane])] = mean * met[holding, lane] * batch.chips[lane, 0]


@kernel(_nrt=False)
def _revalue(
    weights: Weights,
    seats: Ints,
    buckets: Buckets,
    cards: Ints,
    batch: _Batch,
    space: _Workspace,
    change: Floats,
) -> None:
    """Replace what is known for some cards, and put in `change` what that does to each holding's mean."""
    added, totals, features = space.added, fill_block(1e-30), space.features
    for holding in range(HOLDING_COUNT):
        totals += load_block(space.reach, holding)
        for seat in seats:
            store(change[seat], holding, fill_batch(0))
    for card in cards:
        count = buckets.counts[card, 0]
        describe(buckets, card, space.reach, batch.depth, features)
        # A card comes less often when the other player likely holds it, and never when either does.
        chances = (load_block(features.totals, 0) + 1e-30) / (totals * (len(buckets.counts) - 4))
        store(space.chances, 0, chances)
        for seat in seats:
            run(weights, seat, features, count, space.activations, added)
            known, moved = batch.known[seat, card], change[seat]
            for bucket in range(count):
                answer = load_batch(added, bucket) * load_batch(space.chances, 1 - seat)
                store(added, bucket, answer - load_batch(known, bucket))
                store(known, bucket, answer)
            for holding, bucket in enumerate(buckets.of_holding[card]):
                store(moved, holding, load_batch(moved, holding) + load_batch(added, bucket))
    for seat in seats:
        sums, moved = batch.sums[seat], change[seat]
        for holding in range(HOLDING_COUNT):
            store(sums, holding, load_batch(sums, holding) + load_batch(moved, holding))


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
