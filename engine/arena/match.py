"""Duplicate matches: each deal is played twice with the seats swapped, which cancels much of the cards' luck.

The two halves are separate sessions, so an agent that remembers never meets the same deal twice. Each half is
cut into stretches, which are the executor's jobs. A stretch depends only on the seed, its place and the
memory handed on from the one before, so the result is the same wherever it runs.
"""

import heapq
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from engine.arena.plan import MatchPlan
from engine.arena.statistics import Score, score_deals
from engine.arena.stretches import Memory, Stretch, play_stretch, warm_up
from engine.arrays import Doubles
from engine.jobs.executor import Executor, InlineExecutor, open_executor


class DealBlock(NamedTuple):
    """Consecutive deals of one match, played from both seats."""

    match: int
    chips: Doubles  # [deal, half]: the agent's net chips
    log: list[str]


@dataclass
class Results:
    plans: Sequence[MatchPlan]
    seconds: float = 0.0
    interrupted: bool = False
    blocks: dict[int, list[Doubles]] = field(default_factory=dict)

    def chips(self, match: int = 0) -> Doubles:
        """[deal, half]"""
        return np.concatenate(self.blocks.get(match, [np.empty((0, 2))]))

    def score(self, match: int = 0) -> Score:
        return score_deals(self.chips(match), batched=self.plans[match].remembers)


def play_match(plan: MatchPlan, executor: Executor | None = None) -> Score:
    """Play one match to its end, in this process unless given an executor."""
    results = play_matches([plan], executor or InlineExecutor())
    if results.interrupted:
        raise KeyboardInterrupt
    return results.score()


def executor_for(plans: Sequence[MatchPlan], workers: int | None, cluster: str | None) -> "closing[Executor]":
    """Threads are enough where all the time is spent in kernels."""
    return open_executor(workers, cluster, threads=all(plan.compiled and not plan.logged for plan in plans))


def play_matches(
    plans: Sequence[MatchPlan], executor: Executor, on_block: Callable[[DealBlock], object] | None = None
) -> Results:
    """Play side by side. Ctrl-C ends the matches early, and the results say so."""
    results, started = Results(plans), None
    try:
        # Here first, so that workers find the code compiled and the tables built.
        warm_up(plans[0])
        if not isinstance(executor, InlineExecutor):
            executor.prepare(warm_up, plans[0])
        started = time.perf_counter()
        for block in _play_blocks(plans, executor):
            results.blocks.setdefault(block.match, []).append(block.chips)
            if on_block:
                on_block(block)
    except KeyboardInterrupt:
        results.interrupted = True
    results.seconds = time.perf_counter() - started if started else 0.0
    return results


class _Place(NamedTuple):
    match: int
    first_deal: int
    half: int


def _play_blocks(plans: Sequence[MatchPlan], executor: Executor) -> Iterator[DealBlock]:
    """Each match's blocks in order. The earliest stretch goes first, to keep the halves level."""
    ready: list[tuple[_Place, Memory]] = [
        (_Place(match, 0, half), None) for match in range(len(plans)) for half in (0, 1)
    ]
    running: dict[Future[Stretch], _Place] = {}
    finished: dict[_Place, Stretch] = {}
    reported = [0] * len(plans)
    in_flight = 2 * executor.workers - 1

    def queue_next(place: _Place, memory: Memory) -> None:
        plan = plans[place.match]
        if (first_deal := place.first_deal + plan.stretch_deals) < plan.deals:
            heapq.heappush(ready, (place._replace(first_deal=first_deal), memory))

    while ready or running:
        while ready and len(running) < in_flight:
            place, memory = heapq.heappop(ready)
            running[
                executor.submit(play_stretch, plans[place.match], place.first_deal, place.half, memory)
            ] = place
            if not plans[place.match].remembers:
                queue_next(place, None)
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            match = (place := running.pop(future)).match
            finished[place] = future.result()
            if plans[match].remembers:
                queue_next(place, finished[place].memory)
            while all(_Place(match, reported[match], half) in finished for half in (0, 1)):
                first, second = (finished.pop(_Place(match, reported[match], half)) for half in (0, 1))
                reported[match] += len(first.chips)
                log = [line for pair in zip(first.log, second.log, strict=True) for line in pair]
                yield DealBlock(match, np.column_stack((first.chips, second.chips)), log)
