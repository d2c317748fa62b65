"""Training the network. The ranges that it meets depend on it, so it goes round: solve, fit, repeat."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from engine.errors import InputError
from engine.game.dice import derive_seed
from engine.jobs.executor import Executor
from engine.jobs.rounds import Rounds
from engine.network.file import NetworkOrigin
from engine.network.layers import SILENT, Weights
from engine.network.leaves import ValueNetwork
from engine.network_training.samples import SolvedTurn, solve_samples
from engine.tensor_file import read_tensor_file, write_tensor_file

ROUNDS = Rounds(first=40, growth=3)  # of flops
HELD_OUT = 20  # one flop in so many only measures the error
_CHECKPOINT_KIND, _CHECKPOINT_FORMAT, _CHECKPOINT_LIMIT = "network checkpoint", 1, 4 << 30


class _SavedTurns(BaseModel):
    seed: int
    core_seconds: float
    turns: list[list[tuple[tuple[int, ...], float]]]  # by flop: each sample's board and stack-to-pot ratio


@dataclass
class NetworkTraining:
    seed: int
    core_seconds: float = 0.0
    flops: list[list[SolvedTurn]] = field(default_factory=list)

    def fit(self, count: int | None = None) -> tuple[NetworkOrigin, Weights]:
        """To the first `count` flops, or all."""
        from engine.network_training.fitting import examples_of, fit_network

        flops, started = self.flops[:count], time.process_time()
        kept = [one for number, flop in enumerate(flops) for one in flop if number % HELD_OUT != 1]
        held_out = [one for flop in flops[1::HELD_OUT] for one in flop]
        weights, error = fit_network(examples_of(kept), examples_of(held_out or kept), self.seed)
        self.core_seconds += time.process_time() - started
        origin = NetworkOrigin(
            flops=len(flops),
            turn_solves=len(kept) + len(held_out),
            rounds=len(ROUNDS.until(len(flops))),
            seed=self.seed,
            core_seconds=self.core_seconds,
            held_out_error=error,
            created=datetime.now(UTC),
        )
        return origin, weights

    def solve_flops(self, executor: Executor, until: int) -> Iterator[int]:
        """Yields their number after each. The first round searches as if later betting added nothing."""
        seed_of = partial(derive_seed, self.seed)
        wanted = range(len(self.flops), until)
        for samples, seconds in ROUNDS.solve(executor, solve_samples, self._network, seed_of, wanted):
            self.flops.append(samples)
            self.core_seconds += seconds
            yield len(self.flops)

    def _network(self, count: int) -> ValueNetwork:
        return ValueNetwork(self.fit(count)[1] if count else SILENT)

    def save(self, path: Path) -> None:
        turns = [[(one.board, one.stack_to_pot) for one in flop] for flop in self.flops]
        saved = _SavedTurns(seed=self.seed, core_seconds=self.core_seconds, turns=turns)
        arrays = np.array([(one.ranges, one.added) for flop in self.flops for one in flop], np.float16)
        write_tensor_file(path, _CHECKPOINT_KIND, _CHECKPOINT_FORMAT, saved, {"samples": arrays})


def load_network_training(path: Path) -> NetworkTraining:
    saved, tensors = read_tensor_file(
        path, _CHECKPOINT_KIND, _CHECKPOINT_FORMAT, _SavedTurns, _CHECKPOINT_LIMIT
    )
    if len(tensors.get("samples", ())) != sum(map(len, saved.turns)):
        raise InputError(f"{path.name} does not hold a sample for each of its turns")
    arrays = iter(tensors["samples"])
    flops = [[SolvedTurn(*turn, *next(arrays)) for turn in turns] for turns in saved.turns]
    return NetworkTraining(saved.seed, saved.core_seconds, flops)
