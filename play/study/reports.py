"""Running a report on the queue, a few boards at a time."""

import time
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django_tasks import task

from engine.cards.deck import format_cards
from engine.errors import InputError
from engine.game.rules import BOARD_SIZES, FLOP, STREET_NAMES
from engine.game.tree import Line
from engine.search.reports import (
    REPORT_ACCURACY,
    USUAL_FLOPS,
    ReportRow,
    describe_report,
    report_boards,
    report_row,
)
from engine.search.study import Plan
from engine.solver.lines import name_line
from engine.solver.spot import PLAYERS
from play.compute import queue
from play.compute.capacity import Priority, capacity
from play.models import Player
from play.study.forms import ReportForm
from play.study.jobs import failures_told, stored_form
from play.study.models import BoardReport, Study
from play.study.walking import named_options

KEPT_REPORTS, REPORTS_UNDER_WAY = 30, 2  # of one player

_BOARD_BUDGET = 6.0  # in the solver's estimated seconds
_STORED_EVERY = 0.5  # seconds


@transaction.atomic
def start_report(player: Player, form: ReportForm, line: Line) -> BoardReport:
    spot, node = form.spot, form.tree.node(line)
    if not node.actions:
        raise InputError("a report is about a decision, and the betting is over there")
    Player.objects.select_for_update().get(pk=player.pk)
    own = BoardReport.objects.filter(player=player)
    if own.filter(state__in=Study.ACTIVE).count() >= REPORTS_UNDER_WAY:
        raise InputError(f"{REPORTS_UNDER_WAY} of your reports are under way: wait for one, or cancel it")
    boards, street = report_boards(spot.board, form.cleaned_data["flops"] or USUAL_FLOPS), spot.start.street
    over = f"{len(boards)} flops"
    if street > FLOP:
        over = f"every {STREET_NAMES[street]} on {format_cards(spot.board[: BOARD_SIZES[street - 1]], ' ')}"
    after = f"after {', '.join(name_line(spot.start, line, spot.unit))}" if line else "first to act"
    report = BoardReport.objects.create(
        player=player,
        title=f"{PLAYERS[node.betting.actor].upper()} {after}, over {over}",
        spot=form.typed,
        line=line,
        actions=named_options(node.betting, node.actions, [0.0] * len(node.actions)),
        boards=boards,
    )
    own.exclude(pk__in=list(own.order_by("-pk").values_list("pk", flat=True)[:KEPT_REPORTS])).delete()
    solve_report.enqueue(report.pk)
    return report


def cancel_reports(reports: QuerySet[BoardReport]) -> None:
    """The boards that are solved stay."""
    reports.filter(state__in=Study.ACTIVE).update(state=Study.State.CANCELLED)


@task()
def solve_report(number: int) -> str | None:
    active = BoardReport.objects.filter(pk=number, state__in=Study.ACTIVE)
    if not (report := active.first()):
        return None
    with failures_told(active):
        spot, started = stored_form(report.spot).spot, time.monotonic()
        plan = Plan(REPORT_ACCURACY, _BOARD_BUDGET)
        while (left := report.boards[len(report.rows) :]) and time.monotonic() - started < _STORED_EVERY:
            jobs = [
                capacity.submit(
                    Priority.BACKGROUND, report_row, spot, tuple(board), tuple(report.line), plan, key=place
                )
                for place, board in enumerate(left[: capacity.turns.cores])
            ]
            report.rows += [job.result() for job in jobs]
        active.update(rows=report.rows, state=Study.State.RUNNING if left else Study.State.DONE)
        return queue.AGAIN if left else None
    return None


def summary_of(report: BoardReport) -> dict[str, Any]:
    rows = [ReportRow(tuple(row[0]), *row[1:]) for row in report.rows if row]
    return describe_report([option["name"] for option in report.actions], rows)
