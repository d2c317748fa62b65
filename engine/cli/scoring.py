"""The options and reports that the arena's commands share."""

import math
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import Annotated, Any

import typer
from rich import box
from rich.table import Column, Table

from engine.arena.match import DealBlock, Results, executor_for, play_matches
from engine.arena.plan import MatchPlan
from engine.arena.registry import parse_agent
from engine.arena.specs import AgentSpec
from engine.arena.statistics import Score, combine
from engine.cli.common import emit, progress
from engine.errors import InputError
from engine.game.rules import BIG_BLIND
from engine.jobs.interrupts import safe_interrupts

MOST_HANDS = 100_000_000
_SHORTEST_STACK, _DEEPEST_STACK = 1, 1000  # big blinds

AgentOption = Annotated[
    str, typer.Option(metavar="NAME", help="A name from `bluffr agents`, or module:Class.")
]
StackOption = Annotated[float, typer.Option(help="Each player's stack in big blinds, from 1 to 1,000.")]
AivatOption = Annotated[bool, typer.Option("--aivat", help="Take the luck of cards and known mixes out.")]
HandsEachOption = Annotated[int, typer.Option(min=1, max=MOST_HANDS, help="Hands against each opponent.")]


def read_agent(text: str) -> AgentSpec:
    with redirect_stdout(sys.stderr):  # a user's module may print
        return parse_agent(text)


def stack_chips(big_blinds: float) -> int:
    if math.isnan(big_blinds) or not _SHORTEST_STACK <= big_blinds <= _DEEPEST_STACK:
        raise InputError(f"the stack must be from {_SHORTEST_STACK} to {_DEEPEST_STACK:,} big blinds")
    return round(big_blinds * BIG_BLIND)


def run_matches(
    plans: Sequence[MatchPlan],
    workers: int | None,
    cluster: str | None,
    on_block: Callable[[DealBlock], object] | None = None,
) -> Results:
    """Play, showing progress."""
    total, done = sum(plan.deals for plan in plans), 0
    if 2 * total > MOST_HANDS:
        raise InputError(f"that is {2 * total:,} hands, and the limit for one run is {MOST_HANDS:,}")

    def advance(block: DealBlock) -> None:
        nonlocal done
        if on_block:
            on_block(block)
        done += len(block.chips)
        report(done)

    with (
        safe_interrupts(),
        executor_for(plans, workers, cluster) as executor,
        redirect_stdout(sys.stderr),
        progress("Playing", total) as report,
    ):
        results = play_matches(plans, executor, advance)
    if results.interrupted:
        print(f"Stopped early, after {2 * done:,} of {2 * total:,} hands.", file=sys.stderr)
    return results


def result_document(score: Score, seconds: float) -> dict[str, Any]:
    return asdict(score) | {"seconds": seconds, "verdict": score.verdict}


def describe_score(score: Score) -> str:
    margin = "" if score.margin is None else f" ± {score.margin:,.1f}"
    return f"{score.bb_per_100:+,.1f}{margin} bb/100 over {score.hands:,} hands"


def score_table(heading: str, rows: Iterable[tuple[str, Score]], caption: str) -> Table:
    numbers = (Column(name, justify="right", no_wrap=True) for name in ("hands", "bb/100", "95% margin"))
    table = Table(
        Column(heading, overflow="fold"),
        *numbers,
        "verdict",
        box=box.SIMPLE,
        caption=caption,
        caption_justify="left",
    )
    for name, score in rows:
        margin = "" if score.margin is None else f"± {score.margin:,.1f}"
        table.add_row(name, f"{score.hands:,}", f"{score.bb_per_100:+,.1f}", margin, score.verdict)
    return table


def report_field(results: Results, as_json: bool) -> None:
    """One agent's results against many opponents, and over them all."""
    rows = [(plan.opponent.name, results.score(match)) for match, plan in enumerate(results.plans)]
    rows = [(name, score) for name, score in rows if score.hands]
    overall, wins = combine([score for _, score in rows]), sum(score.verdict == "win" for _, score in rows)
    opponents = [{"name": name} | asdict(score) | {"verdict": score.verdict} for name, score in rows]
    agent = results.plans[0].agent.name
    caption = f"{agent} beats {wins} of {len(rows)} beyond the margin ({results.seconds:,.1f} s)."
    document = result_document(overall, results.seconds) | {"wins": wins, "opponents": opponents}
    emit(document, as_json, score_table("opponent", [*rows, ("overall", overall)], caption))
