"""Running the trainer: on this machine's cores or on a cluster, with checkpoints."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from engine.arrays import Floats
from engine.blueprint import cfr, mccfr
from engine.blueprint.abstraction import abstraction_named
from engine.blueprint.graph import REGRET, Graph, TrainingGame, new_state
from engine.blueprint.holdem import Holdem
from engine.blueprint.pooling import is_due, pool_regrets
from engine.blueprint.toy_games import TOY_RULES, ToyGame
from engine.errors import InputError
from engine.game.dice import derive_seed
from engine.jobs.executor import Executor, run_jobs
from engine.lanes import BLOCK
from engine.tensor_file import read_tensor_file, write_tensor_file

_CHECKPOINT_FORMAT = 2
_CHECKPOINT_LIMIT = 4 << 30
_UNIT_WEIGHT_AT = 1e5  # traversals; only keeps float32 sums in a comfortable range
# The next three count traversals of vector CFR. A method with cheaper ones takes more.
_BATCH = 256  # traversals dealt at once, and given one weight
_SMALLEST_SHARE, _LARGEST_SHARE = 64, 2048  # a worker's traversals in a round: at most a second, for Ctrl-C
_ENTRIES_PER_TRAVERSAL = 400  # sending this much state to a cluster's worker and back takes as long as one
# A round is a small part of what came before, so weights stay linear and cluster workers see fresh regrets.
_ROUND_GROWTH = 0.05

MethodName = Literal["vector", "mccfr"]


class TrainingMethod(NamedTuple):
    learn: Callable[..., None]
    new_scratch: Callable[[Graph], Any]  # one thread's working memory
    holdings: int  # dealt to each seat
    cheapness: int  # about how many of its traversals cost as much as one of vector CFR
    visit: float  # about what one holding adds to the average of a common line
    description: str


METHODS: dict[MethodName, TrainingMethod] = {
    "vector": TrainingMethod(
        cfr.learn,
        lambda _: cfr.new_stack(),
        holdings=BLOCK,
        cheapness=1,
        visit=2e-5,
        description="Vector CFR with public chance sampling, linear weighting, "
        "and pooling between like situations.",
    ),
    "mccfr": TrainingMethod(
        mccfr.learn,
        mccfr.new_queue,
        holdings=1,
        cheapness=8,
        visit=1,
        description="External-sampling MCCFR with linear weighting and pruning.",
    ),
}


class TrainingProgress(BaseModel):
    game: str  # "kuhn", "leduc", or the name of an abstraction of hold'em
    seed: int
    method: MethodName = "vector"  # which a checkpoint need not name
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


def start_training(game: str, seed: int, method: MethodName = "vector") -> Training:
    return Training(TrainingProgress(game=game, seed=seed, method=method), new_state(open_game(game).graph))


def train_locally(training: Training, threads: int, until: int) -> Iterator[None]:
    """Train to `until` traversals, pausing after each round. All threads update the one state."""
    progress = training.progress
    _warm_up(progress)
    with ThreadPoolExecutor(threads) as pool:
        for shares in _rounds(progress, threads, _LARGEST_SHARE, until):
            for job in [pool.submit(_learn, progress, training.state, *share) for share in shares]:
                job.result()
            _pool(training, shares[0][0])
            yield


def train_on_cluster(training: Training, executor: Executor, until: int) -> Iterator[None]:
    """The same, with each worker learning on a copy, and their changes averaged after every round."""
    progress = training.progress
    executor.prepare(_warm_up, progress)
    # Long enough to be worth sending the state there and back.
    largest = max(_LARGEST_SHARE, training.state.size // _ENTRIES_PER_TRAVERSAL)
    for shares in _rounds(progress, executor.workers, largest, until):
        jobs = [(progress, training.state, *share) for share in shares]
        # Every worker makes much the same correction, so adding them up would overshoot.
        training.state = training.state + sum(run_jobs(executor, _learn_changes, jobs)) / len(jobs)
        _pool(training, shares[0][0])
        yield


def _rounds(
    progress: TrainingProgress, workers: int, largest: int, until: int
) -> Iterator[list[tuple[int, int]]]:
    """Each worker's first traversal and how many it makes, round by round, keeping `progress` up to date."""
    largest *= METHODS[progress.method].cheapness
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
    if isinstance(game, Holdem) and training.progress.method == "vector" and is_due(round_start, traversals):
        pool_regrets(training.state[REGRET], game.graph, game.abstraction, game.blocks, traversals)


def weights_at(game: TrainingGame, traversals: int) -> tuple[float, float]:
    """What a traversal counts for in the regrets, and in the average."""
    linear = traversals / _UNIT_WEIGHT_AT
    return linear, linear**game.average_power


def _learn(run: TrainingProgress, state: Floats, first: int, count: int) -> None:
    game, method = open_game(run.game), METHODS[run.method]
    scratch, batch = method.new_scratch(game.graph), _BATCH * method.cheapness
    for start in range(first, first + count, batch):
        size = min(batch, first + count - start)
        deals = game.deal((size + 1) // 2, derive_seed(run.seed, 2 * start), method.holdings)
        weights = weights_at(game, start + size)
        method.learn(game.graph, state, scratch, deals, weights, derive_seed(run.seed, 2 * start + 1))


def _learn_changes(run: TrainingProgress, state: Floats, first: int, count: int) -> Floats:
    learned = state.copy()
    _learn(run, learned, first, count)
    return learned - state


def _warm_up(run: TrainingProgress) -> None:
    _learn(run, new_state(open_game(run.game).graph), first=0, count=2)


def save_checkpoint(training: Training, path: Path) -> None:
    write_tensor_file(path, "checkpoint", _CHECKPOINT_FORMAT, training.progress, {"state": training.state})


def load_checkpoint(path: Path, game: str, method: MethodName = "vector") -> Training:
    progress, tensors = read_tensor_file(
        path, "checkpoint", _CHECKPOINT_FORMAT, TrainingProgress, _CHECKPOINT_LIMIT
    )
    if progress.game != game:
        raise InputError(f"{path.name} is a checkpoint of {progress.game}, not of {game}")
    if progress.method != method:
        raise InputError(f"{path.name} was trained with --method {progress.method}, not {method}")
    state, fresh = tensors.get("state"), new_state(open_game(game).graph)
    if state is None or (state.shape, state.dtype) != (fresh.shape, fresh.dtype):
        raise InputError(f"{path.name} does not have the shape of a {game} checkpoint")
    fresh[:] = state  # NumPy asks for huge pages for its own arrays, which speeds random access
    return Training(progress, fresh)
