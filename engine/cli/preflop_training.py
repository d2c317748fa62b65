"""`bluffr train --game preflop`"""

import time
from datetime import UTC, datetime
from pathlib import Path
from threading import Event

import numpy as np

from engine.blueprint.preflop_file import ADDED_SHAPE, Preflop, PreflopOrigin, write_preflop
from engine.cli.common import progress
from engine.jobs.executor import Executor
from engine.preflop.book_making import DEPTHS, bind_book, solve_trees
from engine.preflop.training import LeafTraining

_SECONDS_UNSAVED = 60


def train_preflop(
    training: LeafTraining, solves: int, out: Path, checkpoint: Path, executor: Executor, stop: Event
) -> dict[str, float]:
    """Solve flops until there are so many, fit the leaves, and make the book. A stop keeps the solves."""
    began = saved = time.monotonic()
    with progress("Solving flops", solves) as report:
        for _ in training.solve_flops(executor, solves):
            report(len(training.samples))
            if stop.is_set():
                break
            if time.monotonic() - saved > _SECONDS_UNSAVED:
                training.save(checkpoint)
                saved = time.monotonic()
    training.save(checkpoint)

    leaves, roots = training.leaves(), []
    with progress("Making the book", 2 * len(DEPTHS)) as report:
        for root in solve_trees(leaves, DEPTHS, executor):
            if stop.is_set():
                break
            roots.append(root)
            report(len(roots))
        else:
            origin = PreflopOrigin(
                flop_solves=len(training.samples),
                seed=training.seed,
                core_seconds=training.core_seconds,
                created=datetime.now(UTC),
            )
            added = np.frombuffer(leaves.added, np.float32).reshape(ADDED_SHAPE)
            write_preflop(Preflop(origin, added, bind_book(DEPTHS, roots)), out)
    return {"iterations": len(training.samples), "seconds": time.monotonic() - began}
