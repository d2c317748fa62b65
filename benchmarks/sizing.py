"""What one size a node loses on rivers from self-play: dynamic sizing, pruning, and a fixed two thirds.

Each finished spot is added to the results file, so the same command takes up an interrupted run.
"""

import json
import math
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from rich.console import Console
from rich.table import Table

from benchmarks.sizing_plot import plot_losses
from benchmarks.sizing_pruning import prune, restricted_tree
from benchmarks.spots import PublicSpot, sample_spots
from engine.arena.statistics import mean_and_margin
from engine.blueprint.file import load_blueprint
from engine.cli.common import ClusterOption, SeedOption, WorkersOption, progress
from engine.game.rules import RIVER, effective_stack, pot
from engine.game.tree import ALL_IN, Menu, Tree, build_tree
from engine.jobs.executor import open_executor, run_jobs
from engine.solver.sizing import Keep, simplified_menus, simplify
from engine.solver.solver import MAX_ITERATIONS, Solver, warm_up
from engine.solver.spot import Spot
from engine.solver.subsets import SizingNode, compare_subsets

RESULTS_VERSION = 1
ACCURACY = 0.05  # percent of the pot
FIXED_SIZE = 2 / 3
BETS = (0.15, 1 / 3, 0.5, FIXED_SIZE, 1.0, 1.5, 2.5, ALL_IN)
RAISES = (1 / 3, FIXED_SIZE, 1.0, 2.0, ALL_IN)
DEPTHS = {
    "under 2": (0, 2),
    "2 to 6": (2, 6),
    "6 to 15": (6, 15),
    "over 15": (15, math.inf),
    "all": (0, math.inf),
}


def dynamic_tree(spot: Spot, seat: int) -> Tree:
    return build_tree(spot.start, simplified_menus(spot, simplify(spot, Keep(seats=(seat,)))))


def pruned_tree(spot: Spot, seat: int) -> Tree:
    return restricted_tree(spot, prune(spot, seat))


def fixed_tree(spot: Spot, seat: int) -> Tree:
    fixed = replace(spot.menus[0], bets=(FIXED_SIZE,), raises=(FIXED_SIZE,))
    return build_tree(spot.start, lambda betting, _line: fixed if betting.actor == seat else spot.menus[0])


METHODS: dict[str, Callable[[Spot, int], Tree]] = {
    "dynamic": dynamic_tree,
    "pruning": pruned_tree,
    "fixed 2/3": fixed_tree,
}


def main(
    results: Annotated[Path, typer.Option(help="Where finished spots are kept.")] = Path(
        "sizing-results.jsonl"
    ),
    plot: Annotated[Path | None, typer.Option(help="Write an SVG chart here.")] = None,
    spots: Annotated[int, typer.Option(min=1)] = 100,
    max_bets: Annotated[int, typer.Option(min=1, help="The cap on bets and raises together.")] = 2,
    source: Annotated[Path | None, typer.Option("--blueprint", help="Whose rivers to take.")] = None,
    seed: SeedOption = 1,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
) -> None:
    blueprint = load_blueprint(source, own_preflop=True)
    settings = {"version": RESULTS_VERSION, "seed": seed, "max_bets": max_bets}
    settings |= {"blueprint_iterations": blueprint.iterations}
    records = read_results(results, settings)
    waiting = sample_spots(blueprint, RIVER, spots, seed)[len(records) :]
    with open_executor(workers, cluster) as executor, progress("Spots", spots) as report:
        executor.prepare(warm_up)
        try:
            for record in run_jobs(executor, measure, [(river_spot(one, max_bets),) for one in waiting]):
                with results.open("a") as file:
                    file.write(json.dumps(record) + "\n")
                records.append(record)
                report(len(records))
        except KeyboardInterrupt:
            print(f"Stopped after {len(records)} spots.")
    if records:
        summarise(records[:spots], max_bets, plot)


def read_results(path: Path, settings: dict[str, int]) -> list[Any]:
    """The spots already measured with these settings. A line that was cut short is dropped."""
    if not path.exists():
        path.write_text(json.dumps(settings) + "\n")
    content = path.read_bytes()
    if not content.startswith(json.dumps(settings).encode() + b"\n"):
        raise SystemExit(
            f"{path} is not a run with these settings and this blueprint: name another with --results"
        )
    whole_lines = content[: content.rindex(b"\n") + 1]
    with path.open("r+b") as file:
        file.truncate(len(whole_lines))
    return [json.loads(line) for line in whole_lines.splitlines()[1:]]


def river_spot(sampled: PublicSpot, max_bets: int) -> Spot:
    betting, menu = sampled.public.betting, Menu(BETS, RAISES, max_bets, all_in=False)
    return Spot(tuple(sampled.public.board), pot(betting), effective_stack(betting), sampled.ranges, (menu,))


def measure(spot: Spot) -> dict[str, Any]:
    """For each method and seat: the loss in percent of the pot, and the CPU seconds spent on choosing."""
    full = solved(spot, spot.tree())
    started = time.thread_time()
    compare_subsets(SizingNode(spot.board, spot.start, spot.ranges), BETS, keep=1)
    record: dict[str, Any] = {
        "depth": spot.stack / spot.pot,
        "one_node_seconds": time.thread_time() - started,
    }
    for name, choose in METHODS.items():
        record[name] = {"losses": [], "seconds": []}
        for seat in range(2):
            started = time.thread_time()
            tree = choose(spot, seat)
            record[name]["seconds"].append(time.thread_time() - started)
            record[name]["losses"].append(
                100 * (full.value(seat) - solved(spot, tree).value(seat)) / spot.pot
            )
    return record


def solved(spot: Spot, tree: Tree) -> Solver:
    solver = Solver(tree, spot.board, spot.ranges)
    solver.solve(MAX_ITERATIONS, ACCURACY)
    return solver


def worst_share(losses: list[float], share: float = 0.05) -> float:
    """The mean of the largest losses."""
    return float(np.mean(sorted(losses)[-math.ceil(share * len(losses)) :]))


def summarise(records: list[Any], max_bets: int, plot: Path | None) -> None:
    table = Table("stack/pot", "spots", "method", "mean loss", "worst 5%", "CPU seconds", box=None)
    bars: dict[str, dict[str, tuple[float, float]]] = {}
    for depth, (low, high) in DEPTHS.items():
        chosen = [record for record in records if low <= record["depth"] < high]
        for name in METHODS if chosen else ():
            losses = [loss for record in chosen for loss in record[name]["losses"]]
            seconds = np.mean([record[name]["seconds"] for record in chosen])
            mean, worst = bars.setdefault(depth, {})[name] = float(np.mean(losses)), worst_share(losses)
            table.add_row(depth, str(len(chosen)), name, f"{mean:.3f}", f"{worst:.3f}", f"{seconds:.2f}")
    Console().print(table)
    print(f"Losses are in percent of the pot, over both seats, with at most {max_bets} bets on the street.")
    for name in list(METHODS)[1:] if len(records) > 1 else ():
        gaps = [np.mean(record[name]["losses"]) - np.mean(record["dynamic"]["losses"]) for record in records]
        margin = mean_and_margin(gaps)[1]
        print(f"{name} loses {np.mean(gaps):.3f} ± {margin:.3f} more than dynamic (95%, paired by spot).")
    node_seconds = [record["one_node_seconds"] for record in records]
    median, most = np.median(node_seconds), max(node_seconds)
    print(f"One size from eight at the root: median {median:.2f} s, most {most:.2f} s of CPU.")
    if plot:
        plot.write_text(plot_losses(bars))


if __name__ == "__main__":
    typer.run(main)
