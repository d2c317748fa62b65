"""`bluffr train`"""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from threading import Event
from typing import Annotated, Literal

import typer

from engine.blueprint.export import export_blueprint
from engine.blueprint.file import Blueprint, write_blueprint
from engine.blueprint.hardening.run import harden
from engine.blueprint.holdem import Holdem
from engine.blueprint.toy_games import ToyGame
from engine.blueprint.training import (
    MethodName,
    Training,
    load_checkpoint,
    open_game,
    save_checkpoint,
    start_training,
    train_locally,
    train_on_cluster,
)
from engine.cli.common import ClusterOption, JsonOption, SeedOption, WorkersOption, emit, progress
from engine.cli.leaf_training import train_network, train_preflop
from engine.errors import InputError
from engine.jobs.executor import available_cores, open_executor
from engine.network_training.rounds import NetworkTraining, load_network_training
from engine.preflop.training import LeafTraining, load_leaf_training

# Checkpoints come early in a run and then ever more rarely, up to this many seconds apart.
_FIRST_CHECKPOINT, _LONGEST_UNSAVED = 2.0, 60.0


def command(
    game: Annotated[
        Literal["holdem", "preflop", "network", "kuhn", "leduc"],
        typer.Option(
            help="A blueprint, the preflop's file or the value network. Kuhn and Leduc check the trainer."
        ),
    ] = "holdem",
    method: Annotated[
        MethodName, typer.Option(help="Vector CFR, or external-sampling Monte Carlo CFR.")
    ] = "vector",
    abstraction: Annotated[str, typer.Option(help="v4, or the coarser v3 or v2.")] = "v4",
    minutes: Annotated[
        float | None, typer.Option(help="Train for this long, on top of any resumed run.")
    ] = None,
    iterations: Annotated[
        int | None,
        typer.Option(min=1, help="Stop at this many of the method's traversals, or flop solves, in all."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The file to write. FILE.checkpoint is kept beside it.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the checkpoint.")] = False,
    harden_minutes: Annotated[
        float | None,
        typer.Option("--harden", help="Then train against a best response, for this many minutes."),
    ] = None,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Train a blueprint by self-play, or the leaves of the preflop or the flop."""
    if game in ("preflop", "network"):
        if not (iterations and out) or minutes is not None or harden_minutes is not None:
            raise InputError(
                f"--game {game} needs --iterations and --out, and takes no --minutes or --harden"
            )
        saved = _checkpoint_of(out, resume)
        if game == "preflop":
            train = partial(train_preflop, load_leaf_training(saved) if resume else LeafTraining(seed))
        else:
            train = partial(train_network, load_network_training(saved) if resume else NetworkTraining(seed))
        with open_executor(workers, cluster) as executor, _interruption() as stop:
            emit(train(iterations, out, saved, executor, stop), as_json)
        return
    only_hardens = minutes is None and iterations is None
    if only_hardens and not (resume and harden_minutes is not None):
        raise InputError("say how long to train, with --minutes or --iterations")
    for option, length in (("--minutes", minutes), ("--harden", harden_minutes)):
        if length is not None and not 0 < length < float("inf"):
            raise InputError(f"{option} must be a number above 0")
    if game == "holdem":
        if out is None:
            raise InputError("name the blueprint to write, with --out")
        checkpoint, name = _checkpoint_of(out, resume), abstraction.lower()
        training = load_checkpoint(checkpoint, name, method) if resume else start_training(name, seed, method)
    elif out or resume or harden_minutes:
        raise InputError(
            f"--out and --resume are for hold'em, as is --harden; {game} trains in seconds and writes no file"
        )
    else:
        training, checkpoint = start_training(game, seed, method), None
        # Threads would only fight over the few regrets of so small a game.
        workers = workers or 1

    threads, until = workers or available_cores(), 0 if only_hardens else iterations or sys.maxsize
    with ExitStack() as stack:
        if cluster:
            rounds = train_on_cluster(training, stack.enter_context(open_executor(cluster=cluster)), until)
        else:
            rounds = train_locally(training, threads, until)
        stop = stack.enter_context(_interruption())
        _run(training, rounds, minutes, iterations, checkpoint, stop)

    result: dict[str, float] = {
        "iterations": training.progress.iterations,
        "seconds": training.progress.seconds,
    }
    played = open_game(training.progress.game)
    if isinstance(played, ToyGame):
        result["value"] = played.value(training.state)
        result["exploitability"] = played.exploitability(training.state)
    elif out and isinstance(played, Holdem):
        blueprint = export_blueprint(training, out.stem[:80])
        if harden_minutes and not stop.is_set():
            blueprint = _harden(blueprint, played, harden_minutes, threads)
        write_blueprint(blueprint, out)
        result["situations"] = blueprint.situations
    emit(result, as_json)


def _checkpoint_of(out: Path, resume: bool) -> Path:
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(
            f"cannot write {out}: {'it is a folder' if out.is_dir() else 'its folder does not exist'}"
        )
    checkpoint = out.with_name(f"{out.name}.checkpoint")
    for earlier in () if resume else (checkpoint, out):
        if earlier.exists() and earlier.stat().st_size:
            raise InputError(f"{earlier} already exists: pass --resume to go on, or choose another --out")
    return checkpoint


def _run(
    training: Training,
    rounds: Iterator[None],
    minutes: float | None,
    iterations: int | None,
    checkpoint: Path | None,
    stop: Event,
) -> None:
    began = saved = None
    with progress("Training", 1) as report:
        for _ in rounds:
            now = time.monotonic()
            began, saved = began or now, saved or now
            by_time = (now - began) / (60 * minutes) if minutes else 0
            done = max(by_time, training.progress.iterations / iterations if iterations else 0)
            report(done)
            if by_time >= 1 or stop.is_set():
                break
            if checkpoint and now - saved > min(max(saved - began, _FIRST_CHECKPOINT), _LONGEST_UNSAVED):
                save_checkpoint(training, checkpoint)
                saved = now
    if checkpoint:
        save_checkpoint(training, checkpoint)


def _harden(blueprint: Blueprint, game: Holdem, minutes: float, threads: int) -> Blueprint:
    with _interruption() as stop, progress("Hardening", 1) as report:

        def goes_on(done: float) -> bool:
            report(done)
            return not stop.is_set()

        return harden(blueprint, game, 60 * minutes, threads, goes_on)


@contextmanager
def _interruption() -> Iterator[Event]:
    """Turn Ctrl-C into a flag, so that the round in hand finishes and is kept."""
    stop = Event()
    previous = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, previous)
