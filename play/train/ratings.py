"""A player's ratings: from first answers in drills, and from graded decisions at the table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from engine.drills.rating import FEWEST, WINDOW, Form, RatedDecision, Rating
from engine.game.rules import STREET_NAMES
from engine.game.view import Public
from engine.solver.forest import live_pot
from play.models import Hand, Player
from play.review.grading import GRADE_FORMAT
from play.review.models import GradedDecision
from play.review.trend import TrendGraph, TrendPoint, draw_trend
from play.train.models import Drill

HISTORY = 5 * WINDOW  # decisions

_POINTS = 40  # in a graph

Run = Sequence[tuple[int, RatedDecision]]  # each with its street, oldest first


class RatingHistory(NamedTuple):
    name: str
    rating: Rating | None
    graph: TrendGraph | None


def drill_run(player: Player, most: int = HISTORY) -> Run:
    answered = Drill.objects.filter(player=player, source__in=Drill.RATED, answered_at__isnull=False)
    rows = answered.order_by("-answered_at").values_list("street", "graded")[:most]
    return [(street, RatedDecision(*graded)) for street, graded in rows][::-1]


def table_run(player: Player) -> Run:
    """Without assisted hands, and without grades from an earlier method."""
    graded = GradedDecision.objects.filter(player=player, entry__kind=Hand.Kind.PLAYED)
    rows = graded.order_by("-entry", "-number").values_list(
        "detail", "loss", "number", "entry__hand__stacks", "entry__hand__actions"
    )
    run = []
    for detail, loss, number, stacks, actions in rows[:HISTORY]:
        if detail["format"] == GRADE_FORMAT:
            moves, values = ([option[key] for option in detail["options"]] for key in ("move", "value"))
            pot = live_pot(Public((stacks[0], stacks[1]), actions=tuple(actions[:number])).betting)
            run.append((detail["street"], RatedDecision(moves, values, detail["precision"], pot, loss)))
    return run[::-1]


def drill_rating(player: Player) -> Rating | None:
    return Form([decision for _, decision in drill_run(player, WINDOW)]).rating()


def histories(run: Run) -> Iterator[RatingHistory]:
    """Overall, and then by street."""
    yield _history("Overall", [decision for _, decision in run])
    for street, name in enumerate(STREET_NAMES):
        yield _history(name.capitalize(), [decision for at, decision in run if at == street])


def _history(name: str, decisions: Sequence[RatedDecision]) -> RatingHistory:
    form, counts = Form(decisions), np.linspace(min(FEWEST, len(decisions)), len(decisions), _POINTS)
    ratings = {count: form.rating(count) for count in counts.round().astype(int).tolist()}
    points = [TrendPoint(count, one.points, one.margin) for count, one in ratings.items() if one]
    return RatingHistory(name, form.rating(), draw_trend(points))
