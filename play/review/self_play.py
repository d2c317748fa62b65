"""Bluffr's own statistics at each depth, counted from its play against itself in the background."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache
from django_tasks import task

from engine.arena.plan import MatchPlan
from engine.arena.registry import parse_agent
from engine.arena.stretches import play_stretch
from engine.arrays import Ints
from engine.blueprint.preflop_file import load_preflop
from engine.cached_arrays import cached_arrays
from engine.folders import cache_folder
from engine.game.rules import BIG_BLIND
from engine.game.view import Public
from engine.histories.acpc import read_betting
from play.compute.capacity import Priority, capacity
from play.compute.queue import find, report, unfinished
from play.review.statistics import count_events
from play.versions.blueprints import live_name
from play.versions.models import blueprint_path

AGENT = "bluffr-blueprint-gto"
HANDS = 20_000  # at each depth

_FORMAT = 1
_PROBE = 200  # hands; the way that they are played and counted names the cached figures

EventCounts = Counter[tuple[int, int]]  # hands, by a seat and its events

# By the blueprint's name, the depth and the edition.
_measured: LRUCache[tuple[str, int, str], EventCounts] = LRUCache(256)
_lock = Lock()


def own_events(depths: Iterable[int]) -> dict[int, EventCounts]:
    """For those depths that are measured. The others join the queue."""
    name = live_name()
    return {depth: counts for depth in depths if (counts := _events_at(name, depth))}


def depths_waiting() -> int:
    return len(unfinished(measure))


def _events_at(name: str, depth: int) -> EventCounts | None:
    key = name, depth, _edition()
    with _lock:
        if counts := _measured.get(key):
            return counts
    if not (ticket := find(measure, *key)):
        measure.enqueue(*key)
    elif ticket.result:
        counts = Counter({(seat, events): hands for seat, events, hands in ticket.result})
        with _lock:
            _measured[key] = counts
    return counts


def _edition() -> str:
    """A task's result outlives an upgrade, which may bring another preflop book."""
    return f"{_FORMAT} {load_preflop().origin.created.isoformat()}"


@task()
def measure(name: str, depth: int, edition: str) -> Any:
    return capacity.run(Priority.BACKGROUND, _measure, blueprint_path(name), depth, edition, watch=report)


def _measure(blueprint: Path, depth: int, edition: str, watch: Callable[[float], bool]) -> Any:
    """Rows of a seat, its events and their number of hands."""
    agent = parse_agent(f"{AGENT}:blueprint={blueprint}")
    plan = MatchPlan(agent, agent, HANDS, stack=depth * BIG_BLIND, logged=True)
    probe = play_stretch(replace(plan, deals=_PROBE), 0, 0, None).log
    facts = _FORMAT, HANDS, depth, edition, _outcomes(probe), _count(probe, plan)
    path = cache_folder() / "self-play" / f"{hashlib.sha256(ascii(facts).encode()).hexdigest()[:20]}.npy"

    def play() -> list[Ints]:
        counts: EventCounts = Counter()
        for first in range(0, HANDS, plan.stretch_deals):
            watch(first / HANDS)
            counts += _count(play_stretch(plan, first, 0, None).log, plan)
        return [np.array([(*key, hands) for key, hands in counts.items()], np.int64)]

    return cached_arrays([path], play)[0].tolist()


def _outcomes(log: list[str]) -> Counter[tuple[str, tuple[bool, bool]]]:
    """Hands by their betting, and by who took any of the pot."""
    fields = (line.split(":") for line in log)
    return Counter(
        (betting, (not nets.startswith("-"), "|-" not in nets)) for _, _, betting, _, nets, *_ in fields
    )


def _count(log: list[str], plan: MatchPlan) -> EventCounts:
    counts: EventCounts = Counter()
    for (betting, won), hands in _outcomes(log).items():
        steps = Public(plan.stacks, actions=read_betting(betting, plan.stacks)).steps
        for seat_and_events in enumerate(count_events(steps, won)):
            counts[seat_and_events] += hands
    return counts
