"""Time the solver on the reference spots, on one thread, beside another solver if one is given.

A peer is a command that reads one JSON request and prints one JSON answer; docs/solver.md has the keys.
"""

import json
import shlex
import subprocess
import time
from pathlib import Path
from statistics import geometric_mean
from typing import Annotated, Any

import numpy as np
import typer
from rich.console import Console
from rich.table import Table

from engine.cards.deck import format_cards
from engine.cards.holdings import HOLDINGS
from engine.game.options import in_chips, option_name
from engine.game.rules import Betting, all_in_to
from engine.game.tree import Tree
from engine.solver.rules import RULES
from engine.solver.solver import MAX_ITERATIONS, Solver, warm_up
from engine.solver.spot import Spot, parse_spot

REFERENCE_SPOTS = Path(__file__).parents[1] / "tests" / "engine" / "solver" / "spots.json"
WIDE_RANGE = 1000  # holdings in each range


def main(
    peer: Annotated[str | None, typer.Option(metavar="COMMAND", help="Another solver to time.")] = None,
    accuracy: Annotated[float, typer.Option(help="Percent of the pot.")] = 0.1,
    rule: Annotated[str, typer.Option(help=", ".join(RULES))] = "dcfr",
    repeats: Annotated[int, typer.Option(min=1, help="The fastest run of each solver counts.")] = 3,
) -> None:
    warm_up()
    table = Table(
        "spot", "iterations", "set-up ms", "solve ms", *["peer ms", "speed-up"] * bool(peer), box=None
    )
    speed_ups: dict[str, list[float]] = {"wide-range rivers": [], "turns": []}
    iteration_counts = []
    for fields in json.loads(REFERENCE_SPOTS.read_text()):
        spot = parse_spot(fields)
        seconds, set_up, iterations, value = min(time_solver(spot, accuracy, rule) for _ in range(repeats))
        row = [fields["name"], str(iterations), f"{1e3 * set_up:.1f}", f"{1e3 * seconds:.1f}"]
        if peer:
            answers = [ask_peer(peer, spot, accuracy) for _ in range(repeats)]
            if abs(answers[0]["oop_ev"] - value) > 2 * accuracy / 100 * spot.pot:
                raise SystemExit(
                    f"the peer's value for {fields['name']} is {answers[0]['oop_ev']}, not {value}"
                )
            peer_seconds = min(answer["seconds"] for answer in answers)
            row += [f"{1e3 * peer_seconds:.1f}", f"{peer_seconds / seconds:.1f}"]
            if len(spot.menus) > 1:
                speed_ups["turns"].append(peer_seconds / seconds)
            elif min(map(np.count_nonzero, spot.live_ranges)) >= WIDE_RANGE:
                speed_ups["wide-range rivers"].append(peer_seconds / seconds)
        table.add_row(*row)
        iteration_counts.append(iterations)
    Console().print(table)
    print(f"iterations: {geometric_mean(iteration_counts):.0f} (geometric mean)")
    for kind, ratios in speed_ups.items():
        if ratios:
            print(f"{kind}: {geometric_mean(ratios):.1f} times the peer's speed (geometric mean)")


def time_solver(spot: Spot, accuracy: float, rule: str) -> tuple[float, float, int, float]:
    """Seconds to solve, seconds to set up, iterations and the out-of-position value."""
    started = time.perf_counter()
    solver = Solver(spot.tree(), spot.board, spot.ranges, rule=RULES[rule], symmetry=spot.symmetry)
    set_up = time.perf_counter() - started
    progress = solver.solve(MAX_ITERATIONS, accuracy)
    return progress.seconds, set_up, progress.iterations, solver.value(0)


def ask_peer(command: str, spot: Spot, accuracy: float) -> Any:
    ranges = [
        {format_cards(HOLDINGS[holding]): float(weights[holding]) for holding in np.flatnonzero(weights)}
        for weights in spot.live_ranges
    ]
    request = {"board": format_cards(spot.board), "pot": spot.pot, "stack": spot.stack, "ranges": ranges}
    request |= {"nodes": describe_nodes(spot.tree()), "accuracy": accuracy}
    answer = subprocess.run(
        shlex.split(command), input=json.dumps(request), stdout=subprocess.PIPE, text=True, check=True
    )
    return json.loads(answer.stdout)


def describe_nodes(tree: Tree) -> list[dict[str, list[str]]]:
    return [
        {
            "line": [_name(tree.node(node.line[:at]).betting, action) for at, action in enumerate(node.line)],
            "actions": [_name(node.betting, action) for action in node.actions],
        }
        for node in tree.decisions()
    ]


def _name(betting: Betting, action: int) -> str:
    return f"all-in {action}" if action == all_in_to(betting) else option_name(betting, action, in_chips)


if __name__ == "__main__":
    typer.run(main)
