"""`bluffr solve`: an equilibrium of one spot."""

import math
import sys
import time
from functools import partial
from typing import Annotated, Any

import typer

from engine.cards.deck import parse_cards
from engine.cli.common import JsonOption, emit, progress
from engine.cli.node_text import describe_node, node_tables
from engine.cli.spot_text import AccuracyOption, SpotArgument, check_accuracy, print_warnings
from engine.errors import InputError
from engine.game.rules import BOARD_SIZES
from engine.solver.fields import naming
from engine.solver.iterating import CONVERGENCE_POWER, Progress
from engine.solver.leaves import Leaves
from engine.solver.lines import find_node, split_words
from engine.solver.locks import edits_by_node, locked_mixes, unlocked_node
from engine.solver.merged_sizes import merged_sizes
from engine.solver.rules import RULES
from engine.solver.solver import MAX_ITERATIONS, Solver, warm_up
from engine.solver.spot import read_spot
from engine.solver.symmetry import NO_SYMMETRY, Symmetry


def command(
    spot_file: SpotArgument,
    accuracy: AccuracyOption = 0.1,
    threads: Annotated[int, typer.Option(min=1, max=256, help="Threads to share the cards to come.")] = 1,
    rule: Annotated[str, typer.Option(help=f"The update rule: {', '.join(RULES)}.")] = "dcfr",
    line: Annotated[str, typer.Option(help="Show the node after these actions: 'check, bet 300'.")] = "",
    cards: Annotated[str, typer.Option(help="The cards dealt along that line.")] = "",
    classes: Annotated[
        bool, typer.Option("--classes", help="Show classes of hand and equity curves.")
    ] = False,
    ranges: Annotated[
        bool, typer.Option("--ranges", help="Show the node's ranges as text to paste.")
    ] = False,
    memory: Annotated[
        float | None, typer.Option(metavar="GB", help="Refuse a larger tree.", show_default="half of all")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Solve a spot, range against range, and show the strategy."""
    check_accuracy(accuracy)
    if rule not in RULES:
        raise InputError(f"--rule must be one of {', '.join(RULES)}")
    if memory is not None and not 0 < memory < 1e9:
        raise InputError("--memory must be a positive number of gigabytes")
    warnings: list[str] = []
    spot, dealt = read_spot(spot_file, warnings.append), parse_cards(cards)
    tree = spot.tree()
    with naming("--line"):
        shown = find_node(tree, split_words(line), spot.unit)
    if not shown.actions:
        raise InputError("the betting is over after --line")
    needed = BOARD_SIZES[shown.betting.street] - len(spot.board)
    if len(set(dealt) - set(spot.board)) != needed or len(dealt) != needed:
        raise InputError(f"--cards must name the new board cards that come along --line: {needed} here")
    edits_by_node(tree, spot.board, spot.locks, spot.unit)
    limit = math.ceil(memory * 1e9) if memory else None

    def new_solver(symmetry: Symmetry) -> Solver:
        leaves = Leaves(rake=spot.rake)
        return Solver(tree, spot.board, spot.ranges, leaves, RULES[rule], threads, limit, symmetry)

    def result(solver: Solver, seconds: float) -> dict[str, Any]:
        facts = {
            "oop_ev": solver.value(0) / spot.unit,
            "ip_ev": solver.value(1) / spot.unit,
            "exploitability": solver.exploitability(),
            "iterations": solver.iterations,
            "seconds": seconds,
            "decision_nodes": len(tree.decisions(spot.start.street)),
        }
        return facts | describe_node(solver, shown, dealt, spot.unit)

    solver = new_solver(spot.symmetry)
    print_warnings(warnings + merged_sizes(spot, tree.decisions()))
    warm_up()
    seconds, is_whole = _solve_with_progress(solver, accuracy, "Solving")
    document = result(solver, seconds)
    if spot.locks and not is_whole:
        print_warnings(["this is the solve without the locks, which comes first"])
    elif spot.locks:
        warnings, unlocked = [], document
        locks = locked_mixes(solver, spot.locks, spot.unit, partial(unlocked_node, solver), warnings.append)
        print_warnings(warnings)
        del solver  # so that only one is in memory
        solver = new_solver(NO_SYMMETRY)
        for lock in locks:
            solver.lock(*lock)
        document = result(solver, _solve_with_progress(solver, accuracy, "Solving with locks")[0])
        document["unlocked"] = unlocked
    emit(document, as_json, *node_tables(document, classes, ranges))


def _solve_with_progress(solver: Solver, accuracy: float, label: str) -> tuple[float, bool]:
    """Seconds taken, and whether it ran its course. Ctrl-C ends it early, with the strategy as it stands."""
    started = time.perf_counter()
    with progress(label, 1) as report:

        def watch(now: Progress) -> bool:
            if now.exploitability:
                report(min((accuracy / now.exploitability) ** (1 / CONVERGENCE_POWER), 0.99))
            return True

        try:
            solver.solve(MAX_ITERATIONS, accuracy, watch)
        except KeyboardInterrupt:
            print("Stopped early.", file=sys.stderr)
            return time.perf_counter() - started, False
    return time.perf_counter() - started, True
