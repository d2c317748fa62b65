"""`bluffr grade`: what one player's decisions lost, hand by hand."""

import sys
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from engine.arena.statistics import mean_and_margin
from engine.blueprint.file import load_blueprint
from engine.bot.grading import grade_decision
from engine.cards.deck import format_cards
from engine.cli.common import ClusterOption, JsonOption, WorkersOption, emit, facts_table, progress
from engine.cli.records import read_records
from engine.errors import InputError
from engine.game.options import in_big_blinds, option_name
from engine.game.rake import NO_RAKE, Rake
from engine.game.rules import BIG_BLIND, NOBODY, STREET_NAMES
from engine.histories.record import HandRecord
from engine.histories.terms import game_of, rake_of, with_antes
from engine.histories.views import decisions
from engine.jobs.executor import open_executor, run_jobs

_COSTLIEST_SHOWN = 10
_NAMES_SHOWN = 5


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Hand histories.")],
    player: Annotated[str | None, typer.Option(help="Whose play.", show_default="the files' own")] = None,
    hands: Annotated[
        int | None, typer.Option(min=1, help="Only the first so many.", show_default="all")
    ] = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Grade one player's heads-up decisions by the value that they lost."""
    records = read_records(files)
    games = defaultdict(list)
    for record in records:
        games[game_of(record)].append(record)
    rakes = {game: rake_of(played) for game, played in games.items()}
    seats = [(record, seat, rakes[game_of(record)]) for record, seat in _seats_of(records, player)[:hands]]
    graded = []
    with open_executor(workers, cluster, threads=True) as executor, progress("Grading", len(seats)) as report:
        try:
            for hand in run_jobs(executor, grade_hand, seats):
                graded.append(hand)
                report(len(graded))
        except KeyboardInterrupt:
            print("Stopped early.", file=sys.stderr)
    mean, margin = mean_and_margin(
        [100 * sum(one["loss"] for one in hand["decisions"]) for hand in graded] or [0]
    )
    totals = {"loss_bb_per_100": mean, "margin": margin}
    emit(totals | {"hands": graded}, as_json, _facts(totals, graded), _costliest(graded))


def grade_hand(record: HandRecord, seat: int, rake: Rake = NO_RAKE) -> dict[str, Any]:
    """Amounts are big blinds."""
    graded = []
    for decision in decisions(record):
        if decision.seat == seat:
            view = replace(decision.view, public=with_antes(record, decision.view.public))
            grade, betting = grade_decision(view, decision.action, load_blueprint(), rake=rake), view.betting
            best = max(grade.options, key=lambda option: option.value or 0)
            graded.append(
                {
                    "street": STREET_NAMES[betting.street],
                    "played": option_name(betting, decision.action, in_big_blinds),
                    "best": option_name(betting, best.move, in_big_blinds),
                    "loss": grade.loss / BIG_BLIND,
                    "precision": grade.precision / BIG_BLIND,
                    "grade": grade.grade,
                }
            )
    cards = {"cards": format_cards(record.holes[seat] or ()), "board": format_cards(record.board)}
    return {"number": record.origin.number, "player": record.names[seat], **cards, "decisions": graded}


def _seats_of(records: list[HandRecord], player: str | None) -> list[tuple[HandRecord, int]]:
    """The hands in which the player's cards are known. Unnamed, that is whoever the files were saved by."""
    known = [(record, seat) for record in records for seat in range(2) if record.holes[seat]]
    names = Counter(record.names[seat] for record, seat in known)
    if player is not None:
        own = [(record, seat) for record, seat in known if record.names[seat] == player]
    elif any(record.hero != NOBODY for record in records):
        own = [(record, seat) for record, seat in known if seat == record.hero]
    else:
        own = known if len(names) == 1 else []
    if own:
        return own
    listed = ", ".join(repr(name) for name, _ in islice(names.most_common(), _NAMES_SHOWN)) or "nobody"
    cause = (
        "say whose hands to grade with --player" if player is None else f"no hand shows {player!r}'s cards"
    )
    raise InputError(f"{cause}; the files show the cards of {listed}")


def _facts(totals: dict[str, Any], graded: list[dict[str, Any]]) -> Table:
    grades = Counter(one["grade"] for hand in graded for one in hand["decisions"])
    margin = f" ± {totals['margin']:.1f}" if totals["margin"] else ""
    loss = f"{totals['loss_bb_per_100']:.1f}{margin} bb/100"
    return facts_table({"hands": len(graded), "EV loss": loss, **dict(grades.most_common())})


def _costliest(graded: list[dict[str, Any]]) -> Table:
    table = Table("hand", "cards", "board", "street", "played", "best", "EV loss", "grade", box=None)
    losses = [hand | one for hand in graded for one in hand["decisions"] if one["loss"]]
    for one in sorted(losses, key=lambda one: -one["loss"])[:_COSTLIEST_SHOWN]:
        words = (one[key] for key in ("number", "cards", "board", "street", "played", "best"))
        table.add_row(*words, f"{one['loss']:.2f}", one["grade"])
    return table
