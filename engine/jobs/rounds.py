"""Training whose samples depend on the model: solve some, fit, and solve more with what was learned."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from engine.jobs.executor import Executor, run_jobs

Model = TypeVar("Model")
Sample = TypeVar("Sample")


class Rounds(NamedTuple):
    first: int  # samples in the first round
    growth: int  # how many times as many there are after each later one

    def until(self, total: int) -> list[range]:
        """The numbers of each round's samples."""
        rounds, start, stop = [], 0, self.first
        while start < total:
            rounds.append(range(start, min(stop, total)))
            start, stop = stop, self.growth * stop
        return rounds

    def solve(
        self,
        executor: Executor,
        solve: Callable[[Model, int], Sample],
        fit: Callable[[int], Model],
        seed_of: Callable[[int], int],
        wanted: range,
    ) -> Iterator[tuple[Sample, float]]:
        """Each sample in order, with its core seconds. `fit` gets the number of samples before a round."""
        for numbers in self.until(wanted.stop):
            if missing := [number for number in numbers if number in wanted]:
                model = fit(numbers.start)
                jobs = ((solve, model, seed_of(number)) for number in missing)
                yield from run_jobs(executor, _timed, jobs)


def _timed(solve: Callable[[Model, int], Sample], model: Model, seed: int) -> tuple[Sample, float]:
    started = time.process_time()
    return solve(model, seed), time.process_time() - started
