"""One decision over many boards: how often each action is taken, and each player's equity and value."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from engine.cards.boards import representative_flops, textures
from engine.cards.deck import format_cards, mask_of
from engine.cards.holdings import any_two
from engine.game.mix import reach_after
from engine.game.rules import BOARD_SIZES, FLOP, apply
from engine.game.tree import Line
from engine.search.study import Plan, solve_street
from engine.solver.equity import range_equities
from engine.solver.readings import deal_weights, mean
from engine.solver.runouts import Cards, unseen_cards
from engine.solver.spot import Spot

FIGURES = ("oop_equity", "ip_equity", "oop_ev", "ip_ev")
USUAL_FLOPS, MAX_FLOPS = 25, 200
REPORT_ACCURACY = 0.5  # percent of the pot


class ReportRow(NamedTuple):
    """Values are in the spot's unit."""

    board: Cards
    weight: float  # the deals that come to the decision on this board
    frequencies: list[float]
    oop_equity: float
    ip_equity: float
    oop_ev: float
    ip_ev: float
    exploitability: float


def report_boards(board: Cards, flops: int = USUAL_FLOPS) -> list[Cards]:
    """A sample in place of a flop, and else every card in place of the last."""
    if len(board) == BOARD_SIZES[FLOP]:
        return representative_flops(flops)
    return [(*board[:-1], card) for card in reversed(unseen_cards(board[:-1]))]


def report_row(spot: Spot, board: Cards, line: Line, plan: Plan) -> ReportRow | None:
    """None on a board that leaves the ranges no way to be dealt, or to come to the decision."""
    spot, live = spot._replace(board=board), any_two(mask_of(board))
    start = spot.ranges[0] * live, spot.ranges[1] * live
    if not deal_weights(start)[0].any():
        return None
    solution, actor = solve_street(spot, plan), reduce(apply, line, spot.start).actor
    ranges = reach_after(spot.start, start, line, lambda at: solution.nodes[at].mix)
    node, weights = solution.nodes[line], deal_weights(ranges)
    if not weights[0].any():
        return None
    equities = [float(mean(range_equities(board, ranges[1 - seat]), weights[seat])) for seat in range(2)]
    values = [float(mean(own, weights[seat])) / spot.unit for seat, own in enumerate(node.values(actor))]
    frequencies = mean(node.mix.probabilities, weights[actor]).tolist()
    total = float(weights[0].sum())
    return ReportRow(
        board, total, frequencies, equities[0], equities[1], values[0], values[1], solution.exploitability
    )


def describe_report(actions: Sequence[str], rows: Sequence[ReportRow]) -> dict[str, Any]:
    """Each board, each texture, and all together. A `weight` is a share of all that comes to the decision."""
    total = sum(row.weight for row in rows)

    def summary(name: str, members: Sequence[ReportRow]) -> dict[str, Any]:
        weights = [row.weight for row in members]
        means = {
            key: np.average([getattr(row, key) for row in members], axis=0, weights=weights).tolist()
            for key in ("frequencies", *FIGURES)
        }
        return {"name": name, "boards": len(members), "weight": sum(weights) / total} | means

    grouped: dict[str, dict[str, list[ReportRow]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for way, label in textures(row.board).items():
            grouped[way][label].append(row)
    return {
        "actions": list(actions),
        "overall": summary("all", rows) if rows else None,
        "groups": {way: [summary(*group) for group in groups.items()] for way, groups in grouped.items()},
        "rows": [summary(_board_name(row.board), [row]) | {"textures": textures(row.board)} for row in rows],
        "exploitability": max((row.exploitability for row in rows), default=0.0),
    }


def report_csv(report: dict[str, Any]) -> str:
    text, ways = io.StringIO(), list(report["groups"])
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["board", *ways, "weight", *report["actions"], *FIGURES])
    for row in report["rows"]:
        numbers = row["weight"], *row["frequencies"], *(row[key] for key in FIGURES)
        writer.writerow(
            [row["name"], *(row["textures"][way] for way in ways), *(f"{one:.4f}" for one in numbers)]
        )
    return text.getvalue()


def _board_name(board: Cards) -> str:
    return format_cards(board if len(board) == BOARD_SIZES[FLOP] else board[-1:])
