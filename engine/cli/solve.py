"""`bluffr solve`: an equilibrium of one spot."""

import math
import sys
import time
from typing import Annotated

import typer

from engine.cards.deck import parse_cards
from engine.cli.common import JsonOption, emit, facts_table, progress
from engine.cli.spot_text import (
    AccuracyOption,
    SpotArgument,
    check_accuracy,
    describe_strategy,
    strategy_grid,
)
from engine.errors import InputError
from engine.game.options import in_chips, option_name
from engine.game.rules import BOARD_SIZES
from engine.game.tree import Line, Tree
from engine.solver.iterating import CONVERGENCE_POWER, Progress
from engine.solver.rules import RULES
from engine.solver.solver import MAX_ITERATIONS, Solver, warm_up
from engine.solver.spot import name_line, read_spot


def command(
    spot_file: SpotArgument,
    accuracy: AccuracyOption = 0.1,
    threads: Annotated[int, typer.Option(min=1, max=256, help="Threads to share the cards to come.")] = 1,
    rule: Annotated[str, typer.Option(help=f"The update rule: {', '.join(RULES)}.")] = "dcfr",
    line: Annotated[str, typer.Option(help="Show the node after these actions: 'check, bet 300'.")] = "",
    cards: Annotated[str, typer.Option(help="The cards dealt along that line.")] = "",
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
    spot, dealt = read_spot(spot_file), parse_cards(cards)
    tree = spot.tree()
    shown = _read_line(tree, line)
    needed = BOARD_SIZES[tree.node(shown).betting.street] - len(spot.board)
    if len(set(dealt) - set(spot.board)) != needed or len(dealt) != needed:
        raise InputError(f"--cards must name the new board cards that come along --line: {needed} here")
    limit = math.ceil(memory * 1e9) if memory else None
    solver = Solver(tree, spot.board, spot.ranges, rule=RULES[rule], threads=threads, memory_limit=limit)
    warm_up()

    seconds = _solve_with_progress(solver, accuracy)
    facts = {
        "oop_ev": solver.value(0),
        "ip_ev": solver.value(1),
        "exploitability": solver.exploitability(),
        "iterations": solver.iterations,
        "seconds": seconds,
        "decision_nodes": len(tree.decisions(spot.start.street)),
    }
    mix, ranges = solver.mix(shown, dealt), solver.ranges(shown, dealt)
    strategy = describe_strategy(
        name_line(tree.start, shown), tree.node(shown).betting, mix, ranges, in_chips
    )
    title = f"{strategy['player'].upper()} to act" + (
        f" after {', '.join(strategy['line'])}" if shown else ""
    )
    grid = strategy_grid(title, strategy["actions"], strategy["frequencies"], strategy["hands"])
    emit(facts | {"strategy": strategy}, as_json, facts_table(facts), grid)


def _solve_with_progress(solver: Solver, accuracy: float) -> float:
    """Seconds taken. Ctrl-C ends the solve early, with the strategy as it stands."""
    started = time.perf_counter()
    with progress("Solving", 1) as report:

        def watch(now: Progress) -> bool:
            if now.exploitability:
                report(min((accuracy / now.exploitability) ** (1 / CONVERGENCE_POWER), 0.99))
            return True

        try:
            solver.solve(MAX_ITERATIONS, accuracy, watch)
        except KeyboardInterrupt:
            print("Stopped early.", file=sys.stderr)
    return time.perf_counter() - started


def _read_line(tree: Tree, text: str) -> Line:
    node = tree.root
    for word in filter(None, (" ".join(part.lower().split()) for part in text.split(","))):
        names = [option_name(node.betting, action, in_chips) for action in node.actions]
        if word not in names:
            raise InputError(f"--line has {word[:30]!r} where the choices are: {', '.join(names) or 'none'}")
        node = node.children[names.index(word)]
    if not node.actions:
        raise InputError("the betting is over after --line")
    return node.line
