"""A stored solve at one node, as the page takes it. Each list of numbers is by holding."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from engine.cards.hand_classes import CLASS_NAMES, DRAWS, hand_classes
from engine.game.mix import RangeMix, Ranges, reach_after
from engine.game.tree import Line
from engine.search.study import SolvedNode
from engine.solver.equity import range_equities
from engine.solver.locks import NodeEdit, Unlocked, edits_by_node, locked_mix
from engine.solver.runouts import Cards
from play.compute.capacity import Priority, capacity
from play.study.forms import SpotForm
from play.study.models import SolveKind, Study
from play.study.nodes import load_node, load_sizing
from play.study.walking import Walk, describe_walk, rounded, walk


class StoredSolve:
    def __init__(self, study: Study, form: SpotForm, kind: SolveKind) -> None:
        self.spot, self.tree, self.ranges = form.spot, form.tree, form.spot.live_ranges
        self._load = cache(lambda line: load_node(study, kind, line, form.spot.pot))

    def node(self, line: Line) -> SolvedNode:
        return self._load(line)

    def walk(self, wanted: Line, draft: Sequence[NodeEdit] = ()) -> Walk:
        """With a `draft` of locks laid over the strategy, and nothing solved again."""

        def mix_at(line: Line) -> RangeMix:
            solved = self.node(line).mix
            if not (held := self.held(line, draft)):
                return solved
            is_held = held.probabilities.any(axis=0)
            return RangeMix(solved.actions, np.where(is_held, held.probabilities, solved.probabilities))

        return walk(self.spot.start, self.ranges, mix_at, wanted)

    def held(self, line: Line, edits: Sequence[NodeEdit]) -> RangeMix | None:
        """What some locks make of a node."""
        spot = self.spot
        if not (here := edits_by_node(self.tree, spot.board, edits, spot.unit).get(line)):
            return None
        reach = reach_after(spot.start, self.ranges, line, lambda at: self.node(at).mix)
        unlocked = Unlocked(self.node(line).mix, self.node(line).action_values, reach)
        return locked_mix(self.tree.node(line), spot.board, here, spot.unit, unlocked)

    def describe(self, end: Walk) -> dict[str, Any]:
        equities = capacity.run(Priority.PAGE, _equities, self.spot.board, end.ranges, brief=True)
        described = describe_walk(end, self.spot.board) | {"equities": equities}
        if end.mix:
            solved = self.node(end.line)._replace(mix=end.mix)
            values = list(map(rounded, solved.values(end.betting.actor)))
            described |= {"actionValues": rounded(solved.action_values), "values": values}
        return described


def describe_node(
    study: Study, form: SpotForm, kind: SolveKind, wanted: Line, draft: Sequence[NodeEdit] | None = None
) -> dict[str, Any]:
    """A locked node comes with the unlocked one. A `draft` of locks is shown over the unlocked strategy."""
    spot, is_compared = form.spot, kind == SolveKind.FULL and SolveKind.UNLOCKED in study.results
    unlocked = StoredSolve(study, form, SolveKind.UNLOCKED if is_compared else kind)
    shown = StoredSolve(study, form, kind) if is_compared and draft is None else unlocked
    end, edits = shown.walk(wanted, draft or ()), spot.locks * is_compared if draft is None else draft
    held = unlocked.held(end.line, edits) if end.mix else None
    locked_lines = edits_by_node(form.tree, spot.board, edits, spot.unit)
    return shown.describe(end) | {
        "classes": [
            {"name": name, "isDraw": name in DRAWS, "holdings": np.flatnonzero(members).tolist()}
            for name, members in zip(CLASS_NAMES, hand_classes(spot.board), strict=True)
        ],
        "sizing": load_sizing(study, end.line, end.betting),
        "locked": np.flatnonzero(held.probabilities.any(axis=0)).tolist() if held else [],
        "lockedSteps": [end.line[:taken] in locked_lines for taken in range(len(end.trail))],
        "unlocked": unlocked.describe(unlocked.walk(end.line)) if is_compared and draft is None else None,
    }


def _equities(board: Cards, ranges: Ranges) -> list[Any]:
    return [rounded(range_equities(board, other)) for other in reversed(ranges)]
