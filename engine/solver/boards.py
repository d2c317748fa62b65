"""The boards of each stage, and where each player's holdings sit on them. The words are those of `tables`."""

from collections.abc import Mapping, Sequence
from math import comb, sqrt
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Floats, Int32s, Ints
from engine.cards.deck import DECK_SIZE, mask_of
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, HOLDINGS
from engine.lanes import BLOCK, aligned_zeros
from engine.solver.equity import holding_strengths
from engine.solver.runouts import FULL_BOARD, Cards
from engine.solver.symmetry import Symmetry
from engine.solver.tables import LINK, ORBIT, SLOT, UNBEATEN, Counts, Records

# Groups ignore card removal, so they are scaled by the usual chance that two river holdings fit together.
GROUP_FIT = comb(45, 2) / comb(47, 2)
GROUP_SKEW = 1.5  # above 1, groups are narrower among the strong holdings, where the big pots are played


class Seating(NamedTuple):
    """One player's holdings on every board of a stage."""

    sizes: Counts  # like the next five, as in a Side
    slots: Records
    links: Records
    weights: Floats
    orbits: Records
    sharing: Counts
    slot_of: Ints  # [board, holding of the range]; the spare slot when blocked
    scales: Doubles  # [board, holding of the range]: the product of the links down to here


class Boards(NamedTuple):
    dealt: list[Cards]  # [board]: the cards since the first stage
    parents: Ints  # [board]: its board in the stage before
    seatings: tuple[Seating, ...]  # by seat
    is_grouped: bool


def slot_capacity(holding_counts: Sequence[int]) -> int:
    return -(-max(holding_counts) // BLOCK) * BLOCK


def deal_boards(
    board: Cards,
    copies: Mapping[Cards, int],
    ranges: Sequence[Floats],
    before: Boards | None,
    groups: int,
    symmetry: Symmetry,
) -> Boards:
    """Seat both ranges on the board after each deal: in strength groups, or else one holding to a slot.

    `copies` says how many deals each one stands for.
    """
    dealt, holdings = list(copies), [np.flatnonzero(weights) for weights in ranges]
    parent_of = {cards: index for index, cards in enumerate(before.dealt if before else [()])}
    known = len(before.dealt[0]) if before else 0
    parents = np.array([parent_of[cards[:known]] for cards in dealt])
    masks = np.array([mask_of(cards) for cards in dealt])
    live = [HOLDING_MASKS[own] & masks[:, None] == 0 for own in holdings]
    if len(board + dealt[0]) == FULL_BOARD:
        strengths = [holding_strengths([board + cards for cards in dealt], own).T for own in holdings]
    else:
        strengths = [np.zeros(alive.shape, np.int32) for alive in live]

    capacity = slot_capacity([groups] if groups else [len(own) for own in holdings])
    if groups:
        weights = [alive * weights[own] for alive, weights, own in zip(live, ranges, holdings, strict=True)]
        places = _group(strengths, weights, groups)
    else:
        places = [_rank(np.where(alive, own, UNBEATEN)) for alive, own in zip(live, strengths, strict=True)]
    slot_of = [np.where(alive, own, capacity) for alive, own in zip(live, places, strict=True)]

    seatings = []
    for seat, own in enumerate(holdings):
        if groups:
            slots, sizes = _group_slots(seat, len(dealt), groups, capacity), np.full(len(dealt), groups)
        else:
            twins = np.full((len(dealt), HOLDING_COUNT), capacity)
            twins[:, holdings[1 - seat]] = slot_of[1 - seat]
            slots = _holding_slots(own, strengths[seat], twins[:, own], slot_of[seat], capacity)
            sizes = live[seat].sum(axis=1)
        scales, links = np.ones(live[seat].shape), np.zeros((1, 0), LINK)
        renamed = np.searchsorted(own, symmetry.holdings[:, own])
        if before:
            above, counts = before.seatings[seat], np.array(list(copies.values()))
            open_share = _open_share(live[seat], counts, parents, renamed, symmetry.fixes(before.dealt))
            scales = live[seat] * np.sqrt(counts / np.bincount(parents, counts)[parents])[:, None]
            scales *= _fit(DECK_SIZE - len(board) - known, len(dealt[0]) - known) / open_share[parents]
            scales *= GROUP_FIT**0.5 if groups else 1
            links = _links(above.slot_of[parents], above.weights.shape[1], slot_of[seat], scales, capacity)
            scales *= above.scales[parents]
        seated = _sum_by_slot(slot_of[seat], scales * ranges[seat][own], capacity)
        fixes = symmetry.fixes(dealt)[: 1 if groups else None]
        sizes, sharing = sizes.astype(np.uint32), (sizes * fixes[1:].any(axis=0)).astype(np.uint32)
        orbits = _orbits(slot_of[seat], renamed, fixes, capacity)
        seatings.append(Seating(sizes, slots, links, seated, orbits, sharing, slot_of[seat], scales))
    return Boards(dealt, parents, tuple(seatings), groups > 0)


def _rank(strengths: Int32s) -> Ints:
    """Each holding's place in ascending order, board by board."""
    count = strengths.shape[1]
    order = np.sort(strengths.astype(np.int64) * count + np.arange(count), axis=1) % count
    places = np.empty(strengths.shape, np.int64)
    np.put_along_axis(places, order, np.arange(count), axis=1)
    return places


def _group(strengths: list[Int32s], weights: list[Floats], groups: int) -> list[Ints]:
    """Cut both ranges at the same strengths, by their combined weight. Holdings that tie stay together."""
    shares = [own / np.maximum(own.sum(axis=1, keepdims=True), 1e-30) / 2 for own in weights]
    both, share = np.hstack(strengths), np.hstack(shares)
    places = _rank(both)
    ordered, ordered_share = np.empty_like(both), np.empty_like(share)
    np.put_along_axis(ordered, places, both, axis=1)
    np.put_along_axis(ordered_share, places, share, axis=1)
    weaker = np.cumsum(ordered_share, axis=1) - ordered_share
    is_first_of_tie = np.diff(ordered, axis=1, prepend=ordered[:, :1]) > 0
    weaker = np.maximum.accumulate(weaker * is_first_of_tie, axis=1)
    group = np.minimum(weaker**GROUP_SKEW * groups, groups - 1).astype(np.int64)
    return np.hsplit(np.take_along_axis(group, places, axis=1), [strengths[0].shape[1]])


def _holding_slots(holdings: Ints, strengths: Int32s, twins: Ints, slot_of: Ints, capacity: int) -> Records:
    entries = np.empty(slot_of.shape, SLOT)
    entries["strength"], entries["twin"] = strengths, twins
    entries["low"], entries["high"] = HOLDINGS[holdings].T
    slots = np.zeros((len(slot_of), capacity + 1), SLOT)
    slots["strength"] = UNBEATEN
    np.put_along_axis(slots, slot_of, entries, axis=1)
    slots["strength"][:, capacity] = UNBEATEN
    return slots


def _group_slots(seat: int, boards: int, groups: int, capacity: int) -> Records:
    slots = np.zeros((boards, capacity + 1), SLOT)
    slots[:] = (UNBEATEN, capacity, DECK_SIZE + seat, DECK_SIZE + seat)
    slots["strength"][:, :groups] = np.arange(groups)
    return slots


def _fit(unseen: int, drawn: int) -> float:
    """With this, two players' scales multiply to the chance of a board, given both holdings."""
    one_fits, both_fit = (comb(unseen - held, drawn) / comb(unseen, drawn) for held in (2, 4))
    return one_fits / sqrt(both_fit)


def _open_share(live: np.ndarray, counts: Ints, parents: Ints, renamed: Ints, fixes: np.ndarray) -> Doubles:
    """[parent, holding]: the share of the deals that it does not block, with those that they stand for.

    In a sample, a holding that blocks some boards counts the rest for more.
    """
    shares = []
    for parent, kept in enumerate(fixes.T):
        below = parents == parent
        shares.append(np.average(live[below], axis=0, weights=counts[below])[renamed[kept]].mean(axis=0))
    return np.maximum(shares, 1e-9)


def _orbits(slot_of: Ints, renamed: Ints, fixes: np.ndarray, capacity: int) -> Records:
    if not fixes[1:].any():
        return np.zeros((len(slot_of), 0), ORBIT)
    leaders, stays = slot_of.copy(), np.zeros(slot_of.shape)
    for places, kept in zip(renamed, fixes, strict=False):
        leaders[kept] = np.minimum(leaders[kept], slot_of[kept][:, places])
        stays[kept] += places == renamed[0]
    orbits = np.zeros((len(slot_of), capacity + 1), ORBIT)
    np.put_along_axis(orbits["leader"], slot_of, leaders, axis=1)
    np.put_along_axis(orbits["share"], slot_of, stays / fixes.sum(axis=0)[:, None], axis=1)
    return orbits


def _links(slot_above: Ints, capacity_above: int, slot_of: Ints, scales: Doubles, spare: int) -> Records:
    links = np.zeros((len(slot_of), capacity_above + 1), LINK)
    links["slot"] = spare
    np.put_along_axis(links["slot"], slot_above, slot_of, axis=1)
    np.put_along_axis(links["scale"], slot_above, scales, axis=1)
    return np.ascontiguousarray(links[:, :capacity_above])


def _sum_by_slot(slot_of: Ints, weights: Doubles, capacity: int) -> Floats:
    boards = len(slot_of)
    places = slot_of + np.arange(boards)[:, None] * (capacity + 1)
    sums = aligned_zeros(boards, capacity)
    sums[:] = np.bincount(places.ravel(), weights.ravel(), boards * (capacity + 1)).reshape(boards, -1)[
        :, :-1
    ]
    return sums
