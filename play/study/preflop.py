"""A preflop chart as the page takes it, with the trail of decisions that leads to it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from engine.blueprint.file import Blueprint
from engine.game.mix import RangeMix, Ranges
from engine.game.rake import Rake
from engine.game.rules import all_in_to, can_raise, is_legal, min_raise_to
from engine.game.tree import Line
from engine.game.view import Public
from engine.preflop.charts import Chart, chart_at, locked_chart_at
from engine.search.menus import plain_action
from engine.search.preflop_menus import MenuKind
from engine.solver.locks import NodeEdit
from play.study.walking import Walk, describe_walk, rounded, trail_step

_STRAY = 0.005  # of the heaviest holding


def describe_chart(
    blueprint: Blueprint,
    public: Public,
    wanted: Line,
    menu: MenuKind,
    rake: Rake,
    locks: Sequence[NodeEdit] = (),
) -> dict[str, Any]:
    """Follows as much of a line as is legal, whatever its sizes."""

    def chart_of(at: Public) -> Chart:
        return locked_chart_at(at, locks, menu, rake) if locks else chart_at(blueprint, at, menu, rake)

    trail, frequency = [], 1.0
    while (chart := chart_of(public)).mix:
        betting, rest = public.betting, wanted[len(public.actions) :]
        action = plain_action(betting, rest[0]) if rest and is_legal(betting, rest[0]) else None
        trail.append(trail_step(betting, _offering(chart.mix, action), chart.ranges))
        if action is None:
            break
        frequency *= next(
            option["probability"] for option in trail[-1]["options"] if option["move"] == action
        )
        public = replace(public, actions=(*public.actions, action))

    betting = public.betting
    described = describe_walk(
        Walk(public.actions, betting, without_strays(chart.ranges), chart.mix, trail, frequency), ()
    )
    if chart.mix and chart.values is not None:
        values = rounded((chart.mix.probabilities * chart.values).sum(axis=0))
        described["values"] = [values if seat == betting.actor else None for seat in range(2)]
        described["actionValues"] = rounded(chart.values)
        described["raises"] = (
            [min_raise_to(betting), all_in_to(betting)] if can_raise(betting) and not locks else None
        )
    return described


def without_strays(ranges: Ranges) -> Ranges:
    """Bluffr allows that any hand may take any action now and then. To a reader, those hands are clutter."""
    first, second = (weights * (weights >= _STRAY * weights.max()) for weights in ranges)
    return first, second


def _offering(mix: RangeMix, action: int | None) -> RangeMix:
    """With a size that was typed, which no hand takes."""
    if action is None or action in mix.actions:
        return mix
    actions = tuple(sorted((*mix.actions, action)))
    return RangeMix(actions, np.insert(mix.probabilities, actions.index(action), 0, axis=0))
