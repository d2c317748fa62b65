"""Both ranges at each frame of a hand, as Bluffr saw them: worked out on the pool, and kept a while."""

import threading
from collections import OrderedDict
from concurrent.futures import Future, wait
from typing import TypedDict

import numpy as np

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.bot.belief import NO_STREET, Viewpoint
from engine.bot.replay import ranges_by_step
from engine.cards.deck import mask_of
from engine.cards.equity import equity_against_range
from engine.cards.holdings import any_two, by_starting_hand, holding_index
from engine.cards.matchups import load_matchups
from engine.game.rules import RIVER
from engine.histories.record import HandRecord, Hole
from engine.histories.views import public_of
from engine.jobs.offload import offload
from engine.jobs.pool import Priority, shared_pool
from play.blueprints import blueprint_named
from play.models import Hand
from play.review.models import Entry
from play.review.records import record_for
from play.review.replay import moments

_KEPT = 64  # hands
_PATIENCE = 1.0  # seconds that a request waits before it tells the browser to ask again


class RangesFrame(TypedDict):
    grids: list[list[float]]  # by seat, the weight of each starting hand; the heaviest is 1
    equity: float | None  # of the hero's cards against the other range


_jobs: OrderedDict[tuple[int, object], Future[list[RangesFrame]]] = OrderedDict()
_lock = threading.Lock()


def ranges_when_ready(entry: Entry) -> list[RangesFrame] | None:
    """None while they are being worked out. May raise PoolFullError."""
    hand = entry.hand
    key, record, blueprint = (hand.pk, hand.finished_at), record_for(hand), blueprint_named(hand.blueprint)
    searched = any(decision["source"] == "search" for decision in hand.decisions)
    with _lock:
        if key not in _jobs:
            priority = Priority.BACKGROUND if searched else Priority.API
            _jobs[key] = shared_pool().submit(priority, _work_out, hand, record, blueprint, searched)
        job = _jobs[key]
        while len(_jobs) > _KEPT:
            _jobs.popitem(last=False)[1].cancel()
    return job.result() if wait([job], _PATIENCE).done and not job.cancelled() else None


def _work_out(hand: Hand, record: HandRecord, blueprint: Blueprint, searched: bool) -> list[RangesFrame]:
    public, hole, other = public_of(record), record.holes[hand.seat], 1 - hand.seat
    dynamic_sizes = bool(hand.setup.get("dynamic_sizes"))
    viewpoint = Viewpoint(blueprint, other, hand.dice, RIVER if searched else NO_STREET, dynamic_sizes)
    by_step = offload(ranges_by_step, viewpoint, public)
    found: list[RangesFrame] = []
    for moment in moments(public):
        pair = by_step[len(moment.actions)]
        equity = _equity(hole, moment.board_mask, pair[other]) if hole else None
        found.append({"grids": [_grid(weights, moment.board_mask) for weights in pair], "equity": equity})
    return found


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
