"""`bluffr acpc`"""

import sys
import time
from contextlib import redirect_stdout, suppress
from typing import Annotated

import typer

from engine.arena.acpc import play_dealer
from engine.arena.statistics import score_hands
from engine.bot.luck import all_in_adjusted
from engine.cards.matchups import load_matchups
from engine.cli.common import JsonOption, SeedOption, emit, progress
from engine.cli.scoring import AgentOption, StackOption, read_agent, result_document, score_table, stack_chips
from engine.errors import InputError
from engine.jobs.interrupts import safe_interrupts


def command(
    host: Annotated[str, typer.Argument(help="Where the dealer listens.")],
    port: Annotated[int, typer.Argument(min=1, max=65_535, help="The port of this seat.")],
    agent: AgentOption = "bluffr",
    stack: StackOption = 200,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Play against an ACPC dealer, with blinds of 50 and 100, until it hangs up."""
    spec, chips = read_agent(agent), stack_chips(stack)
    # The dealer's clock starts on connecting.
    load_matchups()
    spec.warm_up()
    raw: list[float] = []
    adjusted: list[float] = []
    started = time.perf_counter()
    with (
        safe_interrupts(),
        suppress(KeyboardInterrupt),
        redirect_stdout(sys.stderr),
        progress("Playing", None) as report,
    ):
        for hand in play_dealer(host, port, spec.start(), (chips, chips), seed):
            adjusted.append(all_in_adjusted(hand))
            raw.append(hand.winnings)
            report(len(raw))
        if not raw:
            raise InputError(f"the dealer at {host}:{port} hung up before a hand was finished")
    seconds, score, raw_score = time.perf_counter() - started, score_hands(adjusted), score_hands(raw)
    document = result_document(score, seconds) | {
        "raw_bb_per_100": raw_score.bb_per_100,
        "raw_margin": raw_score.margin,
    }
    table = score_table(spec.name, [("all-in adjusted", score), ("raw", raw_score)], f"{seconds:,.1f} s")
    emit(document, as_json, table)
