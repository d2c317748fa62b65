"""One point of the betting before the flop, as Bluffr solves it, for a person to read."""

import math
from typing import NamedTuple

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.bot.belief import Viewpoint, advise, believe, ranges_of, solution_of
from engine.game.mix import RangeMix, Ranges
from engine.game.rake import NO_RAKE, Rake
from engine.game.rules import BUTTON, PREFLOP, is_over, pot
from engine.game.view import Public
from engine.search.cache import PROCESS_CACHE
from engine.search.preflop_menus import MenuKind
from engine.search.resolve import Solves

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


def button_value(blueprint: Blueprint, start: Public, menu: MenuKind = "one", rake: Rake = NO_RAKE) -> float:
    """Net chips a hand, the blinds counted."""
    belief = believe(Viewpoint(blueprint, BUTTON, 0, PREFLOP, preflop_menu=menu, rake=rake), start, _SOLVES)
    solution = solution_of(belief, _SOLVES)
    kept = (solution.mixes[()].probabilities * solution.values[()]).sum(axis=0).mean()
    return float(kept) - start.betting.spent[BUTTON]
