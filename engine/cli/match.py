"""`bluffr match`"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, TextIO

import typer

from engine.arena.match import DealBlock
from engine.arena.plan import MatchPlan
from engine.arena.plot import plot_winnings
from engine.cli.common import ClusterOption, JsonOption, SeedOption, WorkersOption, emit
from engine.cli.scoring import (
    AgentOption,
    AivatOption,
    StackOption,
    describe_score,
    read_agent,
    result_document,
    run_matches,
    score_table,
    stack_chips,
)
from engine.errors import InputError


def command(
    agent: AgentOption,
    opponent: AgentOption,
    deals: Annotated[int, typer.Option(min=1, help="Each is played twice, with the seats swapped.")],
    stack: StackOption = 100,
    aivat: AivatOption = False,
    log: Annotated[Path | None, typer.Option(help="Write the hands here as an ACPC log.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the winnings here as SVG.")] = None,
    seed: SeedOption = 0,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play duplicate deals between two agents, and report bb/100 with its 95% margin."""
    plan = MatchPlan(
        read_agent(agent), read_agent(opponent), deals, seed, stack_chips(stack), aivat, log is not None
    )
    if log and plot and log.resolve() == plot.resolve():
        raise InputError("the log and the plot need different files")
    title = f"{plan.agent.name} against {plan.opponent.name}"
    with _replacing(log) as log_file, _replacing(plot) as plot_file:

        def write_hands(block: DealBlock) -> None:
            if log_file:
                log_file.writelines(f"{line}\n" for line in block.log)

        results = run_matches([plan], workers, cluster, write_hands)
        score = results.score()
        if plot_file:
            plot_file.write(
                plot_winnings(results.chips(), f"{title}: {describe_score(score)}", batched=plan.remembers)
            )
    table = score_table("match", [(title, score)], f"{results.seconds:,.1f} s")
    emit(result_document(score, results.seconds), as_json, table)


@contextmanager
def _replacing(path: Path | None) -> Iterator[TextIO | None]:
    """Opened before the match, so that a bad path costs nothing. An older file stays if the match fails."""
    if path is None:
        yield None
        return
    in_place = path.exists() and not path.is_file()  # a pipe or a device
    partial = path if in_place else path.with_name(f"{path.name}.partial")
    try:
        file = partial.open("w", encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    try:
        with file:
            yield file
        if not in_place:
            partial.replace(path)
    finally:
        if not in_place:
            partial.unlink(missing_ok=True)
