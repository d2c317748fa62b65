"""`bluffr train --game preflop` and `--game network`: the leaves of the preflop and of the flop."""

import time
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from threading import Event

import numpy as np

from engine.blueprint.preflop_file import ADDED_SHAPE, Preflop, PreflopOrigin, write_preflop
from engine.cli.common import progress
from engine.errors import InputError
from engine.jobs.executor import Executor
from engine.network.file import write_network
from engine.network_training.rounds import NetworkTraining
from engine.preflop.book_making import DEPTHS, bind_book, solve_trees
from engine.preflop.training import LeafTraining

_SECONDS_UNSAVED = 60


def train_preflop(
    training: LeafTraining, solves: int, out: Path, checkpoint: Path, executor: Executor, stop: Event
) -> dict[str, float]:
    """Solve flops until there are so many, fit the leaves, and make the book. A stop keeps the solves."""
    began = time.monotonic()
    _solve_flops(training, solves, checkpoint, executor, stop)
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


def train_network(
    training: NetworkTraining, flops: int, out: Path, checkpoint: Path, executor: Executor, stop: Event
) -> dict[str, float]:
    """Search flops and solve turns below them until there are so many, and fit the network."""
    if not all(map(find_spec, ("jax", "optax"))):
        raise InputError("training the network needs JAX and Optax: pip install 'bluffr[train]'")
    began = time.monotonic()
    _solve_flops(training, flops, checkpoint, executor, stop)
    result = {}
    if not stop.is_set():
        origin, weights = training.fit()
        write_network(origin, weights, out)
        result = {"turn_solves": origin.turn_solves, "held_out_error": origin.held_out_error}
    return {"iterations": len(training.flops), "seconds": time.monotonic() - began} | result


def _solve_flops(
    training: LeafTraining | NetworkTraining, flops: int, checkpoint: Path, executor: Executor, stop: Event
) -> None:
    saved = time.monotonic()
    with progress("Solving flops", flops) as report:
        for done in training.solve_flops(executor, flops):
            report(done)
            if stop.is_set():
                break
            if time.monotonic() - saved > _SECONDS_UNSAVED:
                training.save(checkpoint)
                saved = time.monotonic()
    training.save(checkpoint)
