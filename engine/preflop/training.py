"""Training the preflop's leaves. The ranges depend on them, so it goes round: solve flops, fit, repeat."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from engine.blueprint.preflop_file import ADDED_SHAPE
from engine.errors import InputError
from engine.game.dice import derive_seed
from engine.game.view import Public
from engine.jobs.executor import Executor
from engine.jobs.rounds import Rounds
from engine.preflop.fitting import fit_leaves
from engine.preflop.samples import Sample, solve_sample
from engine.search.preflop_leaves import PreflopLeaves
from engine.tensor_file import read_tensor_file, write_tensor_file

ROUNDS = Rounds(first=100, growth=2)  # of flop solves
_FORGOTTEN = 1 / 8  # of the solves: the oldest, whose ranges came from the roughest leaves
_CHECKPOINT_KIND, _CHECKPOINT_FORMAT, _CHECKPOINT_LIMIT = "preflop checkpoint", 1, 2 << 30


class _Saved(BaseModel):
    seed: int
    core_seconds: float
    flops: list[Public]


@dataclass
class LeafTraining:
    seed: int
    core_seconds: float = 0.0
    samples: list[Sample] = field(default_factory=list)

    def leaves(self, count: int | None = None) -> PreflopLeaves:
        """As the first `count` solves teach them, or all. With none, later betting adds nothing."""
        known = self.samples[:count]
        added = (
            fit_leaves(known[int(_FORGOTTEN * len(known)) :]) if known else np.zeros(ADDED_SHAPE, np.float32)
        )
        return PreflopLeaves(added=added.tobytes())

    def solve_flops(self, executor: Executor, until: int) -> Iterator[int]:
        """Yields the number of solves after each."""
        seed_of = partial(derive_seed, self.seed)
        wanted = range(len(self.samples), until)
        for sample, seconds in ROUNDS.solve(executor, solve_sample, self.leaves, seed_of, wanted):
            self.samples.append(sample)
            self.core_seconds += seconds
            yield len(self.samples)

    def save(self, path: Path) -> None:
        saved = _Saved(
            seed=self.seed, core_seconds=self.core_seconds, flops=[one.flop for one in self.samples]
        )
        arrays = np.array([(one.ranges, one.added) for one in self.samples], np.float32)
        write_tensor_file(path, _CHECKPOINT_KIND, _CHECKPOINT_FORMAT, saved, {"samples": arrays})


def load_leaf_training(path: Path) -> LeafTraining:
    saved, tensors = read_tensor_file(path, _CHECKPOINT_KIND, _CHECKPOINT_FORMAT, _Saved, _CHECKPOINT_LIMIT)
    if len(arrays := tensors.get("samples", ())) != len(saved.flops):
        raise InputError(f"{path.name} does not hold a sample for each of its flops")
    samples = [Sample(flop, *own) for flop, own in zip(saved.flops, arrays, strict=True)]
    return LeafTraining(saved.seed, saved.core_seconds, samples)
