"""One point of the betting before the flop, as Bluffr solves it, for a person to read."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.bot.belief import Viewpoint, advise, believe, ranges_of, solution_of
from engine.errors import InputError
from engine.game.mix import RangeMix, Ranges, reach_after
from engine.game.rake import NO_RAKE, Rake
from engine.game.rules import BIG_BLIND, BUTTON, PREFLOP, is_over, pot
from engine.game.view import Public
from engine.search.cache import PROCESS_CACHE
from engine.search.preflop_leaves import shipped_leaves
from engine.search.preflop_menus import MenuKind, PreflopSizes
from engine.search.resolve import Solves
from engine.search.subgame import Lock, Subgame
from engine.solver.locks import NodeEdit, edits_by_node, locked_mix

_SOLVES = Solves(PROCESS_CACHE, tolerance=math.inf)


class Chart(NamedTuple):
    ranges: Ranges
    mix: RangeMix | None = None  # None where the betting before the flop is over
    values: Floats | None = None  # [action, holding]: chips from here on
    exploitability: float = 0.0  # chips a hand


def chart_at(blueprint: Blueprint, public: Public, menu: MenuKind = "one", rake: Rake = NO_RAKE) -> Chart:
    """As the player to act sees it."""
    betting = public.betting
    belief = believe(
        Viewpoint(blueprint, max(betting.actor, 0), 0, PREFLOP, preflop_menu=menu, rake=rake), public, _SOLVES
    )
    if is_over(betting) or betting.street != PREFLOP:
        return Chart(ranges_of(belief, _SOLVES))
    mix, solved = advise(belief, _SOLVES)
    error = solution_of(belief, _SOLVES).exploitability / 100 * pot(belief.start.betting)
    return Chart(solved.ranges, mix, solved.values, error)


def locked_chart_at(public: Public, edits: Sequence[NodeEdit], menu: MenuKind, rake: Rake) -> Chart:
    """With some hands' mixes given. The actions must be on the menu."""
    if any(edit.scale is not None for edit in edits):
        raise InputError("a lock before the flop gives a strategy, not a scale")
    start = public.rewind(0).betting
    game = Subgame.preflop(start, replace(shipped_leaves(), rake=rake), menu)
    tree = PreflopSizes(menu).tree(start, ())
    locks = (
        Lock(line, locked_mix(tree.node(line), (), own, BIG_BLIND, None))
        for line, own in edits_by_node(tree, (), edits, BIG_BLIND).items()
    )
    line, solution = tree.node(public.actions).line, _SOLVES.solution(replace(game, locks=tuple(locks)))
    ranges = reach_after(start, game.ranges, line, solution.mixes.__getitem__)
    return Chart(ranges, solution.mixes.get(line), solution.values.get(line))


def button_value(blueprint: Blueprint, start: Public, menu: MenuKind = "one", rake: Rake = NO_RAKE) -> float:
    """Net chips a hand, the blinds counted."""
    belief = believe(Viewpoint(blueprint, BUTTON, 0, PREFLOP, preflop_menu=menu, rake=rake), start, _SOLVES)
    solution = solution_of(belief, _SOLVES)
    kept = (solution.mixes[()].probabilities * solution.values[()]).sum(axis=0).mean()
    return float(kept) - start.betting.spent[BUTTON]
