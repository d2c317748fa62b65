"""`bluffr slumbot`"""

import os
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.table import Column, Table

from engine.arena.slumbot.connection import Connection, SlumbotError
from engine.arena.slumbot.log import LoggedHand, append_hand, open_log
from engine.arena.slumbot.report import ACTION_WORDS, summarise
from engine.arena.slumbot.session import Session
from engine.arena.specs import AgentSpec
from engine.arena.statistics import Score
from engine.cli.common import JsonOption, SeedOption, emit, progress
from engine.cli.scoring import MOST_HANDS, AgentOption, read_agent, score_table
from engine.errors import InputError
from engine.folders import home_folder
from engine.game.dice import derive_seed
from engine.jobs.interrupts import safe_interrupts

DEFAULT_URL = "https://slumbot.com/slumbot/api/"
_PASSWORD_VARIABLE = "SLUMBOT_PASSWORD"


def command(
    hands: Annotated[int, typer.Option(min=0, max=MOST_HANDS, help="Hands to add; 0 only reports.")],
    agent: AgentOption = "bluffr",
    url: Annotated[str, typer.Option(metavar="BASE", help="Where the API is.")] = DEFAULT_URL,
    log: Annotated[
        Path | None, typer.Option(help="The log to add to.", show_default="slumbot.jsonl in BLUFFR_HOME")
    ] = None,
    username: Annotated[
        str | None, typer.Option(help=f"Log in, with the password in {_PASSWORD_VARIABLE}.")
    ] = None,
    timeout: Annotated[float, typer.Option(min=0.01, max=600, help="Seconds to wait for a reply.")] = 30,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Play Slumbot at 200 big blinds, and report over every hand logged so far."""
    spec, path = read_agent(agent), log or home_folder() / "slumbot.jsonl"
    if username and not os.environ.get(_PASSWORD_VARIABLE):
        raise InputError(f"--username needs the password in {_PASSWORD_VARIABLE}")
    login = (username, os.environ[_PASSWORD_VARIABLE]) if username else None
    with closing(Connection(url, timeout, login)) as connection:
        earlier = open_log(path)
        gave_up = _play(connection, spec, hands, derive_seed(seed, len(earlier)), path) if hands else None
    summary = summarise(open_log(path))
    emit(summary, as_json, _result_table(summary, path), _frequency_table(summary))
    if gave_up:
        print(f"error: {gave_up}", file=sys.stderr)
        raise typer.Exit(1)


def _play(connection: Connection, spec: AgentSpec, hands: int, seed: int, path: Path) -> str | None:
    """Returns why it gave up, if it did so after playing some hands."""
    finished = 0

    def record(hand: LoggedHand) -> None:
        nonlocal finished
        append_hand(path, hand)
        finished += hand.winnings is not None
        report(finished)

    try:
        with safe_interrupts(), redirect_stdout(sys.stderr), progress("Playing", hands) as report:
            spec.warm_up()
            Session(connection, spec.start(), spec.name, record).play(hands, seed)
    except KeyboardInterrupt:
        print(f"Stopped early, after {finished:,} of {hands:,} hands.", file=sys.stderr)
    except SlumbotError as error:
        if not finished:
            raise InputError(f"cannot play Slumbot at {connection.address}: {error}") from error
        return f"gave up after {finished:,} of {hands:,} hands: {error}"
    return None


def _result_table(summary: dict[str, Any], path: Path) -> Table:
    rows = [
        (name, Score(summary["hands"], summary[f"{prefix}bb_per_100"], summary[f"{prefix}margin"]))
        for name, prefix in (("all-in adjusted", ""), ("raw", "raw_"))
    ]
    faults = ", ".join(f"{summary[key]:,} {key}" for key in ("abandoned", "refusals", "mismatches"))
    return score_table(", ".join(summary["agents"]), rows, f"{faults}. Log: {path}")


def _frequency_table(summary: dict[str, Any]) -> Table:
    numbers = (Column(name, justify="right") for name in ("decisions", *ACTION_WORDS))
    table = Table("player", "street", *numbers, box=box.SIMPLE)
    for player, streets in summary["frequencies"].items():
        for street, shares in streets.items():
            table.add_row(
                player, street, f"{shares['decisions']:,}", *(f"{shares[word]:.0%}" for word in ACTION_WORDS)
            )
    return table
