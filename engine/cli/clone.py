"""`bluffr clone`: learn a player from self-play or from hand histories."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from engine.cli.common import JsonOption, SeedOption, emit, facts_table, progress
from engine.errors import InputError
from engine.histories.files import read_file
from engine.opponents.choices import CHOICE_NAMES
from engine.opponents.cloning import ChoiceShares, HoldOut, make_clone
from engine.opponents.examples import Examples
from engine.opponents.model_file import network_text, save_network
from engine.opponents.network import count_parameters
from engine.opponents.self_play import self_play
from engine.opponents.watching import Watcher

# An option takes one value, so the further files of `--from A B C` arrive as extra arguments.
CONTEXT_SETTINGS = {"allow_extra_args": True}


def command(
    context: typer.Context,
    sources: Annotated[
        list[Path] | None, typer.Option("--from", metavar="FILE...", help="Learn from these hand histories.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the model here.")] = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Learn only from this player.")
    ] = None,
    without: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Leave this player out.")] = None,
    hold_out: Annotated[HoldOut, typer.Option(help="Test on a fifth of these.")] = HoldOut.HANDS,
    hands: Annotated[int, typer.Option(min=100, max=200_000, help="Hands of self-play.")] = 10_000,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Train a network to play like the five personalities, or like the people in hand histories."""
    files = [*(sources or []), *map(Path, context.args)]
    if not sources and (files or player or without):
        raise InputError("name the hand histories with --from")
    if out:
        _check_target(out, files)
    warnings: list[str] = []
    if files:
        examples, warnings = _watch(files, Watcher(player or (), without or ()))
    else:
        with progress("Playing", hands) as advance:
            examples = self_play(hands, seed, advance)

    network, report = make_clone(examples, seed, hold_out)
    if out:
        save_network(network, out)
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    document = {
        "parameters": count_parameters(network),
        "bytes": len(network_text(network)),
        **asdict(report),
    }
    facts = {key: value for key, value in document.items() if isinstance(value, int | float)}
    emit(
        document | {"choices": CHOICE_NAMES, "warnings": warnings},
        as_json,
        facts_table(facts | {"file": out or "not saved: add --out FILE"}),
        _confusion_table(report.confusion),
        _comparison_table(report.streets | report.spots),
    )


def _check_target(out: Path, files: list[Path]) -> None:
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"cannot write {out}: " + ("it is a folder" if out.is_dir() else "no such folder"))
    if out.resolve() in [file.resolve() for file in files]:
        raise InputError(f"{out} is one of the hand histories, and would be overwritten")


def _watch(files: list[Path], watcher: Watcher) -> tuple[Examples, list[str]]:
    with progress("Reading", None) as advance:
        for file in files:
            watcher.watch(read_file(file), advance)
    watcher.check()
    return watcher.recorder.examples(), watcher.warnings()


def _choice_table(title: str, *first_columns: str) -> Table:
    table = Table(*first_columns, title=title)
    for name in CHOICE_NAMES:
        table.add_column(name, justify="right")
    return table


def _confusion_table(confusion: list[list[int]]) -> Table:
    table = _choice_table("Held-out decisions, by the clone's likeliest choice", "choice made")
    for name, row in zip(CHOICE_NAMES, confusion, strict=True):
        table.add_row(name, *(f"{count:,}" for count in row))
    return table


def _comparison_table(comparisons: dict[str, ChoiceShares]) -> Table:
    table = _choice_table("Percent of held-out decisions: the clone's / those observed", "spot")
    for name, shares in comparisons.items():
        pairs = zip(shares.clone, shares.observed, strict=True)
        table.add_row(name, *(f"{100 * clone:.0f} / {100 * observed:.0f}" for clone, observed in pairs))
    return table
