"""Both ranges at each frame of a hand, as Bluffr saw them: worked out by a worker, and kept a while."""

import math
import threading
from concurrent.futures import Future, wait
from typing import TypedDict

import numpy as np
from cachetools import LRUCache

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.bot.belief import NO_STREET, Viewpoint, believe, ranges_of
from engine.bot.replay import ranges_by_step
from engine.cards.deck import mask_of
from engine.cards.equity import equity_against_range
from engine.cards.holdings import any_two, by_starting_hand, holding_index
from engine.cards.matchups import load_matchups
from engine.game.mix import Ranges
from engine.game.rules import RIVER
from engine.histories.record import HandRecord, Hole
from engine.histories.terms import with_antes
from engine.histories.views import public_of
from engine.search.cache import PROCESS_CACHE
from engine.search.resolve import Solves
from play.compute.capacity import BusyError, Priority, capacity
from play.models import Hand
from play.review.assumed_ranges import FlopRanges, flop_ranges_of
from play.review.big_preflop import STAND_INS, with_true_flop
from play.review.models import Entry
from play.review.records import record_for
from play.review.replay import moments
from play.versions.blueprints import blueprint_named

_KEPT = 64  # hands
_PATIENCE = 1.0  # seconds that a request waits before it tells the browser to ask again


class RangesFrame(TypedDict):
    grids: list[list[float]]  # by seat, the weight of each starting hand; the heaviest is 1
    equity: float | None  # of the hero's cards against the other range


_jobs: LRUCache[tuple[int, object], Future[list[RangesFrame]]] = LRUCache(_KEPT)
_lock = threading.Lock()


def ranges_when_ready(entry: Entry) -> list[RangesFrame] | None:
    """None while they are being worked out."""
    hand = entry.hand
    record, blueprint, assumed = record_for(hand), blueprint_named(hand.blueprint), flop_ranges_of(entry)
    key = hand.pk, (hand.finished_at, hand.seat, assumed)
    searched = assumed is not None or any(decision["source"] == "search" for decision in hand.decisions)
    with _lock:
        if (job := _jobs.get(key)) is None:
            arguments = hand, record, blueprint, searched, assumed
            job = _jobs[key] = capacity.submit(Priority.PAGE, _work_out, *arguments, key=hand.pk)
    if not wait([job], _PATIENCE).done:
        return None
    if job.exception():
        with _lock:
            _jobs.pop(key, None)  # so that the next request tries afresh
    return None if isinstance(job.exception(), BusyError) else job.result()


def _work_out(
    hand: Hand, record: HandRecord, blueprint: Blueprint, searched: bool, assumed: FlopRanges | None
) -> list[RangesFrame]:
    public, hole, other = public_of(record), record.holes[hand.seat], 1 - hand.seat
    dynamic_sizes = hand.bluffr_setup.dynamic_sizes
    viewpoint = Viewpoint(blueprint, other, hand.dice, RIVER if searched else NO_STREET, dynamic_sizes)
    if assumed:
        by_step = _narrowed(Viewpoint(blueprint, hand.seat, 0), record, assumed.weights)
    else:
        by_step = ranges_by_step(viewpoint, with_antes(record, public))
    found: list[RangesFrame] = []
    for moment in moments(public):
        pair = by_step[len(moment.actions)]
        equity = _equity(hole, moment.board_mask, pair[other]) if hole else None
        found.append({"grids": [_grid(weights, moment.board_mask) for weights in pair], "equity": equity})
    return found


def _narrowed(viewpoint: Viewpoint, record: HandRecord, assumed: Ranges) -> list[Ranges]:
    """A bigger table's assumed ranges after each action, by the solves that its grades come from."""
    public, solves = public_of(record), Solves(PROCESS_CACHE, tolerance=math.inf)
    later = (
        with_true_flop(record, public.rewind(count))
        for count in range(STAND_INS + 1, len(public.actions) + 1)
    )
    return [assumed] * (STAND_INS + 1) + [
        ranges_of(believe(viewpoint, one, solves, assumed), solves) for one in later
    ]


def _grid(weights: Floats, board_mask: int) -> list[float]:
    live = any_two(board_mask)
    means = by_starting_hand(weights * live) / np.maximum(by_starting_hand(live), 1)
    return [round(float(mean), 3) for mean in means / (means.max() or 1)]


def _equity(hole: Hole, board_mask: int, weights: Floats) -> float | None:
    possible = weights * any_two(mask_of(hole) | board_mask)
    if not possible.any():
        return None
    if board_mask:
        return float(equity_against_range(mask_of(hole), board_mask, possible))
    return float(np.average(load_matchups()[holding_index(*hole)], weights=possible))
