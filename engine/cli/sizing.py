"""`bluffr sizing`: the few sizes that lose least at each node of a spot."""

import sys
from dataclasses import replace
from typing import Annotated, Any

import typer
from rich.table import Column, Table

from engine.cli.common import ClusterOption, JsonOption, WorkersOption, emit, progress
from engine.cli.spot_text import AccuracyOption, SpotArgument, check_accuracy, print_warnings
from engine.errors import InputError
from engine.game.size_text import size_entry, size_name
from engine.jobs.executor import open_executor
from engine.search.later_betting import leaves_for
from engine.solver.lines import name_line
from engine.solver.merged_sizes import merged_sizes
from engine.solver.sizing import MAX_KEPT_BETS, MAX_KEPT_RAISES, Keep, SizedNode, check_sizing, simplify
from engine.solver.solver import warm_up
from engine.solver.spot import PLAYERS, Spot, read_spot
from engine.solver.subsets import DEFAULT_EFFORT, Sizes

_SEATS = {"oop": (0,), "ip": (1,), "both": (0, 1)}


def command(
    spot_file: SpotArgument,
    bets: Annotated[int, typer.Option(min=1, max=MAX_KEPT_BETS, help="Bet sizes to keep at a node.")] = 1,
    raises: Annotated[int, typer.Option(min=1, max=MAX_KEPT_RAISES, help="Raise sizes to keep.")] = 1,
    player: Annotated[str, typer.Option(help="Whose sizes to choose: oop, ip or both.")] = "both",
    accuracy: AccuracyOption = DEFAULT_EFFORT.accuracy,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Choose among a spot's candidate sizes, and show what the others would cost."""
    check_accuracy(accuracy)
    if player not in _SEATS:
        raise InputError(f"--player must be one of {', '.join(_SEATS)}")
    warnings: list[str] = []
    spot, keep = read_spot(spot_file, warnings.append), Keep(bets, raises, _SEATS[player])
    check_sizing(spot, keep)
    if spot.locks:
        warnings.append("locks are ignored in choosing sizes")
    shallow = spot._replace(menus=(replace(spot.menus[0], max_bets=min(spot.menus[0].max_bets, 2)),))
    print_warnings(warnings + merged_sizes(spot, shallow.tree().decisions()))
    effort, nodes = DEFAULT_EFFORT._replace(accuracy=accuracy), []
    with open_executor(workers, cluster, threads=True) as executor, progress("Sizing", 1) as report:
        executor.prepare(warm_up)
        try:
            for node in simplify(spot, keep, leaves_for(spot.board), effort, executor, report):
                nodes.append(node)
        except KeyboardInterrupt:
            print("Stopped early.", file=sys.stderr)
    document = {"nodes": [_describe(spot, node) for node in nodes]}
    emit(document, as_json, *(_table(spot, node) for node in nodes))


def _describe(spot: Spot, node: SizedNode) -> dict[str, Any]:
    comparison = node.comparison
    return {
        "line": name_line(spot.start, node.line, spot.unit),
        "player": PLAYERS[node.betting.actor],
        "frequency": node.frequency,
        "chosen": list(map(size_entry, comparison.chosen)),
        "accuracy": max(comparison.accuracy, *(subset.accuracy for subset in comparison.subsets)),
        "subsets": [
            {
                "sizes": list(map(size_entry, one.sizes)),
                "ev_loss": one.ev_loss,
                "tied": comparison.is_tied(one),
            }
            for one in comparison.subsets
        ],
    }


def _table(spot: Spot, node: SizedNode) -> Table:
    where = f"after {', '.join(name_line(spot.start, node.line, spot.unit))}" if node.line else "first to act"
    title = f"\n{PLAYERS[node.betting.actor].upper()} {where} ({node.frequency:.1%} of hands)"
    figures = [Column(heading, justify="right") for heading in ("loss, % of pot", "accuracy")]
    table = Table(
        "sizes", *figures, "", title=title, title_justify="left", title_style="bold", box=None, min_width=72
    )
    for place, subset in enumerate(node.comparison.subsets):
        verdict = "chosen" if place == 0 else "tied" if node.comparison.is_tied(subset) else ""
        table.add_row(_name_sizes(subset.sizes), f"{subset.ev_loss:.3f}", f"{subset.accuracy:.3f}", verdict)
    return table


def _name_sizes(sizes: Sizes) -> str:
    return ", ".join(map(size_name, sizes))
