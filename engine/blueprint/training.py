"""Running the trainer: on this machine's cores or on a cluster, with checkpoints."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from engine.arrays import Floats
from engine.blueprint.abstraction import abstraction_named
from engine.blueprint.cfr import REGRET, learn, new_stack, new_state
from engine.blueprint.graph import TrainingGame
from engine.blueprint.holdem import Holdem
from engine.blueprint.pooling import is_due, pool_regrets
from engine.blueprint.toy_games import TOY_RULES, ToyGame
from engine.errors import InputError
from engine.game.dice import derive_seed
from engine.jobs.executor import Executor, run_jobs
from engine.tensor_file import read_tensor_file, write_tensor_file

_CHECKPOINT_FORMAT = 2
_CHECKPOINT_LIMIT = 4 << 30
_UNIT_WEIGHT_AT = 1e5  # traversals; only keeps float32 sums in a comfortable range
_BATCH = 256  # traversals dealt at once, and given one weight
_SMALLEST_SHARE, _LARGEST_SHARE = 64, 2048  # a worker's traversals in a round: at most a second, for Ctrl-C
_ENTRIES_PER_TRAVERSAL = 400  # sending this much state to a cluster's worker and back takes as long as one
# A round is a small part of what came before, so weights stay linear and cluster workers see fresh regrets.
_ROUND_GROWTH = 0.05


class TrainingProgress(BaseModel):
    game: str  # "kuhn", "leduc", or the name of an abstraction of hold'em
    seed: int
    iterations: int = 0  # traversals
    seconds: float = 0.0
    core_seconds: float = 0.0


@dataclass
class Training:
    progress: TrainingProgress
    state: Floats


@cache
def open_game(name: str) -> TrainingGame:
    return ToyGame(TOY_RULES[name]) if name in TOY_RULES else Holdem(abstraction_named(name))


def start_training(game: str, seed: int) -> Training:
    return Training(TrainingProgress(game=game, seed=seed), new_state(open_game(game).graph))


def train_locally(training: Training, threads: int, until: int) -> Iterator[None]:
    """Train to `until` traversals, pausing after each round. All threads update the one state."""
    progress = training.progress
    _warm_up(progress.game)
    with ThreadPoolExecutor(threads) as pool:
        for shares in _rounds(progress, threads, _LARGEST_SHARE, until):
            jobs = [
                pool.submit(_learn, progress.game, training.state, progress.seed, *share) for share in shares
            ]
            for job in jobs:
                job.result()
            _pool(training, shares[0][0])
            yield


def train_on_cluster(training: Training, executor: Executor, until: int) -> Iterator[None]:
    """The same, with each worker learning on a copy, and their changes averaged after every round."""
    progress = training.progress
    executor.prepare(_warm_up, progress.game)
    # Long enough to be worth sending the state there and back.
    largest = max(_LARGEST_SHARE, training.state.size // _ENTRIES_PER_TRAVERSAL)
    for shares in _rounds(progress, executor.workers, largest, until):
        jobs = [(progress.game, training.state, progress.seed, *share) for share in shares]
        # Every worker makes much the same correction, so adding them up would overshoot.
        training.state = training.state + sum(run_jobs(executor, _learn_changes, jobs)) / len(jobs)
        _pool(training, shares[0][0])
        yield


def _rounds(
    progress: TrainingProgress, workers: int, largest: int, until: int
) -> Iterator[list[tuple[int, int]]]:
    """Each worker's first traversal and how many it makes, round by round, keeping `progress` up to date."""
    while progress.iterations < until:
        share = 2 * (
            min(max(int(progress.iterations * _ROUND_GROWTH / workers), _SMALLEST_SHARE), largest) // 2
        )
        end = min(progress.iterations + share * workers, until)
        shares = [(first, min(share, end - first)) for first in range(progress.iterations, end, share)]
        began = time.perf_counter()
        progress.iterations = end
        yield shares
        elapsed = time.perf_counter() - began
        progress.seconds += elapsed
        progress.core_seconds += elapsed * workers


def _pool(training: Training, round_start: int) -> None:
    game, traversals = open_game(training.progress.game), training.progress.iterations
    if isinstance(game, Holdem) and is_due(round_start, traversals):
        pool_regrets(training.state[REGRET], game.graph, game.abstraction, game.blocks, traversals)


def weights_at(game: TrainingGame, traversals: int) -> tuple[float, float]:
    """What a traversal counts for in the regrets, and in the average."""
    linear = traversals / _UNIT_WEIGHT_AT
    return linear, linear**game.average_power


def _learn(name: str, state: Floats, seed: int, first: int, count: int) -> None:
    game = open_game(name)
    stack = new_stack()
    for start in range(first, first + count, _BATCH):
        size = min(_BATCH, first + count - start)
        deals = game.deal((size + 1) // 2, derive_seed(seed, 2 * start))
        learn(
            game.graph, state, stack, deals, weights_at(game, start + size), derive_seed(seed, 2 * start + 1)
        )


def _learn_changes(name: str, state: Floats, seed: int, first: int, count: int) -> Floats:
    learned = state.copy()
    _learn(name, learned, seed, first, count)
    return learned - state


def _warm_up(name: str) -> None:
    _learn(name, new_state(open_game(name).graph), seed=0, first=0, count=2)


def save_checkpoint(training: Training, path: Path) -> None:
    write_tensor_file(path, "checkpoint", _CHECKPOINT_FORMAT, training.progress, {"state": training.state})


def load_checkpoint(path: Path, game: str) -> Training:
    progress, tensors = read_tensor_file(
        path, "checkpoint", _CHECKPOINT_FORMAT, TrainingProgress, _CHECKPOINT_LIMIT
    )
    if progress.game != game:
        raise InputError(f"{path.name} is a checkpoint of {progress.game}, not of {game}")
    state, fresh = tensors.get("state"), new_state(open_game(game).graph)
    if state is None or (state.shape, state.dtype) != (fresh.shape, fresh.dtype):
        raise InputError(f"{path.name} does not have the shape of a {game} checkpoint")
    fresh[:] = state  # NumPy asks for huge pages for its own arrays, which speeds random access
    return Training(progress, fresh)
