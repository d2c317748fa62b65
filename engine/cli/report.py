"""`bluffr report`: one decision over every turn or river card, or over a sample of flops."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Column, Table
from rich.text import Text

from engine.cli.common import ClusterOption, JsonOption, WorkersOption, emit, progress
from engine.cli.spot_text import AccuracyOption, SpotArgument, action_colours, check_accuracy, print_warnings
from engine.errors import InputError
from engine.game.options import option_name
from engine.game.rules import is_over
from engine.game.tree import Node
from engine.jobs.executor import open_executor, run_jobs
from engine.search.reports import (
    FIGURES,
    MAX_FLOPS,
    REPORT_ACCURACY,
    USUAL_FLOPS,
    describe_report,
    report_boards,
    report_csv,
    report_row,
)
from engine.search.study import Plan, first_street, next_spot, solve_street
from engine.solver.fields import naming
from engine.solver.lines import find_node, in_unit, split_words
from engine.solver.locks import edits_by_node
from engine.solver.merged_sizes import merged_sizes
from engine.solver.runouts import unseen_cards
from engine.solver.solver import warm_up
from engine.solver.spot import PLAYERS, Spot, read_spot

_BAR_WIDTH = 12  # characters
_SHADES = {"fold": "·", "check": "░", "call": "░"}  # so that a bar reads without colour


def command(
    spot_file: SpotArgument,
    line: Annotated[str, typer.Option(help="The decision after these actions: 'check, bet 300, call'.")] = "",
    flops: Annotated[
        int, typer.Option(min=1, max=MAX_FLOPS, help="How many, for a flop's decision.")
    ] = USUAL_FLOPS,
    sort: Annotated[str, typer.Option(help=f"Most first, by an action or by {', '.join(FIGURES)}.")] = "",
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write each board's row here too.")] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Solve each board through every run-out.")] = False,
    accuracy: AccuracyOption = REPORT_ACCURACY,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Solve one decision on every turn or river card, or on a sample of flops."""
    check_accuracy(accuracy)
    warnings: list[str] = []
    spot, plan = read_spot(spot_file, warnings.append), Plan(accuracy, exact=exact)
    tree = first_street(spot)
    edits_by_node(tree, spot.board, spot.locks, spot.unit)
    warnings += merged_sizes(spot, (spot.tree() if exact else tree).decisions())
    spot, node = _follow(spot, split_words(line), plan)
    actions = [option_name(node.betting, action, in_unit(spot.unit)) for action in node.actions]
    if sort not in ("", *actions, *FIGURES):
        raise InputError(f"--sort must be one of: {', '.join((*actions, *FIGURES))}")
    _write(csv, "")  # A path that cannot be written is refused before the work.
    print_warnings(warnings)

    jobs, rows = [(spot, board, node.line, plan) for board in report_boards(spot.board, flops)], []
    with open_executor(workers, cluster, threads=True) as executor, progress("Solving", len(jobs)) as report:
        executor.prepare(warm_up)
        try:
            for row in run_jobs(executor, report_row, jobs):
                rows.append(row)
                report(len(rows))
        except KeyboardInterrupt:
            print("Stopped early.", file=sys.stderr)
    document = describe_report(actions, list(filter(None, rows)))
    document["player"] = PLAYERS[node.betting.actor]
    for listed in (document["rows"], *document["groups"].values()) if sort else ():
        listed.sort(
            key=lambda row: -(row[sort] if sort in FIGURES else row["frequencies"][actions.index(sort)])
        )
    _write(csv, report_csv(document))
    sections = {
        "board": document["rows"],
        **document["groups"],
        "": list(filter(None, [document["overall"]])),
    }
    emit(document, as_json, *(_table(heading, listed, actions) for heading, listed in sections.items()))


def _follow(spot: Spot, words: tuple[str, ...], plan: Plan) -> tuple[Spot, Node]:
    """A line may go on into the next street. This one is then solved, for the ranges that get there."""
    with naming("--line"):
        node = find_node(spot.tree(), words, spot.unit)
    later = node.betting.street - spot.start.street
    if is_over(node.betting) or later > 1:
        raise InputError("--line must lead to a decision on the spot's own street or the next")
    if not later:
        return spot, node
    ended = len(node.line) - node.betting.moves
    spot = next_spot(spot, solve_street(spot, plan), node.line[:ended], unseen_cards(spot.board)[0])
    return spot, first_street(spot).node(node.line[ended:])


def _write(path: Path | None, text: str) -> None:
    try:
        if path:
            with path.open("w" if text else "a", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _table(heading: str, rows: list[dict[str, Any]], actions: list[str]) -> Table:
    colours = action_colours(actions)
    names = [Text(action, style=colours[action]) for action in actions]
    figures = [
        Column(name, justify="right") for name in (*names, *map(Text, ("OOP equity", "OOP EV", "IP EV")))
    ]
    table = Table(f"\n{heading}", "", *figures, box=None)
    for row in rows:
        bar, reached = Text(), 0.0
        for action, share in zip(actions, row["frequencies"], strict=True):
            reached += share
            bar.append(
                _SHADES.get(action, "█") * (round(_BAR_WIDTH * reached) - len(bar)), style=colours[action]
            )
        shares = (f"{share:.0%}" for share in row["frequencies"])
        values = f"{row['oop_equity']:.1%}", f"{row['oop_ev']:,.2f}", f"{row['ip_ev']:,.2f}"
        table.add_row(row["name"], bar, *shares, *values)
    return table
