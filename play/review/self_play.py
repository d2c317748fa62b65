"""Bluffr's own statistics at each depth, counted from its play against itself in the background."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import NamedTemporaryFile

from engine.arena.plan import MatchPlan
from engine.arena.registry import parse_agent
from engine.arena.stretches import play_stretch
from engine.folders import cache_folder
from engine.game.rules import BIG_BLIND
from engine.game.view import Public
from engine.histories.acpc import read_betting
from play.review.statistics import count_events
from play.versions.blueprints import live_name
from play.versions.models import blueprint_path

AGENT = "bluffr-blueprint-gto"
HANDS = 20_000  # at each depth

_FORMAT = 1
_PROBE = 200  # hands; the way that they are played and counted names the cached figures

EventCounts = Counter[tuple[int, int]]  # hands, by a seat and its events

# Each by the blueprint's name and the depth.
_measured: dict[tuple[str, int], EventCounts] = {}
_wanted: dict[tuple[str, int], Iterator[EventCounts | None]] = {}


def own_events(depths: Iterable[int]) -> dict[int, EventCounts]:
    """For those depths that are measured. The others join the queue."""
    name, found = live_name(), {}
    for depth in depths:
        if (name, depth) not in _measured:
            _wanted.setdefault((name, depth), _measure(blueprint_path(name), depth))
        elif counts := _measured[name, depth]:
            found[depth] = counts
    return found


def depths_waiting() -> int:
    return len(_wanted)


def measure_some() -> bool:
    """Play a stretch at one depth. False when no depth is wanted."""
    for key, measuring in list(_wanted.items())[:1]:
        try:
            if counts := next(measuring):
                _measured[key] = counts
                del _wanted[key]
        except Exception:
            _measured[key] = Counter()  # or the page that waits for it would ask again without end
            del _wanted[key]
            raise
        return True
    return False


def _measure(blueprint: Path, depth: int) -> Iterator[EventCounts | None]:
    """None after each stretch, and then the result."""
    agent = parse_agent(f"{AGENT}:blueprint={blueprint}")
    plan = MatchPlan(agent, agent, HANDS, stack=depth * BIG_BLIND, logged=True)
    probe = play_stretch(replace(plan, deals=_PROBE), 0, 0, None).log
    facts = _FORMAT, HANDS, depth, _outcomes(probe), _count(probe, plan)
    path = cache_folder() / "self-play" / f"{hashlib.sha256(ascii(facts).encode()).hexdigest()[:20]}.json"
    if not path.exists():
        counts: EventCounts = Counter()
        for first in range(0, HANDS, plan.stretch_deals):
            counts += _count(play_stretch(plan, first, 0, None).log, plan)
            yield None
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as file:
            json.dump({"format": _FORMAT, "counts": list(counts.items())}, file)
        Path(file.name).replace(path)
    yield Counter({(seat, events): hands for (seat, events), hands in json.loads(path.read_text())["counts"]})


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
