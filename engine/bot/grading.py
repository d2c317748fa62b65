"""Grading one decision by the value that it lost. It sees the player's fair view and nothing else."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.blueprint.file import Blueprint
from engine.bot.belief import Viewpoint, believe
from engine.bot.grading_values import Valuation, rolled_out_values, solved_values
from engine.errors import InputError
from engine.game.mix import Ranges
from engine.game.options import Option
from engine.game.rules import BIG_BLIND, FOLD, PREFLOP, Betting, is_over
from engine.game.view import View
from engine.game.words import why_illegal
from engine.search.cache import PROCESS_CACHE
from engine.search.menus import plain_action
from engine.search.resolve import Solves
from engine.solver.forest import live_pot

Method = Literal["solver", "rollouts"]

# What a loss must reach, both as a share of the pot and in chips. No slip in a tiny pot is a blunder.
_THRESHOLDS = {"blunder": (0.25, BIG_BLIND), "mistake": (0.10, BIG_BLIND / 4), "inaccuracy": (0.03, 0)}


@dataclass(frozen=True)
class Grade:
    options: tuple[Option, ...]  # with the probabilities that Bluffr would give them, some of them 0
    played: Option
    loss: float  # chips below the value of Bluffr's mix; 0 for an action in it, or within the precision
    pot_share: float
    grade: str
    method: Method
    precision: float  # chips


def grade_decision(
    view: View, action: int, blueprint: Blueprint, seed: int = 0, flop_ranges: Ranges | None = None
) -> Grade:
    """Roll-outs of the blueprint before the flop; after it, a solve that has the exact size played.

    `flop_ranges` stand in for all that the betting before the flop would say.
    """
    betting = view.betting
    if (is_over(betting) or action != FOLD) and (reason := why_illegal(betting, action)):
        raise InputError(f"cannot grade that action: {reason}")
    action = plain_action(betting, action)
    if betting.street == PREFLOP:
        return grade_by(rolled_out_values(view, action, blueprint, seed), betting, action, "rollouts")
    solves = Solves(PROCESS_CACHE, tolerance=math.inf)  # a rough solve still grades, with a wider precision
    belief = believe(Viewpoint(blueprint, view.seat, seed), view.public, solves, flop_ranges)
    return grade_by(solved_values(belief, solves, view.holding, action), betting, action, "solver")


def grade_by(valuation: Valuation, betting: Betting, action: int, method: Method) -> Grade:
    actions, mix, values, precision = valuation
    options = {
        each[0]: Option.of(betting, *each)
        for each in zip(actions, mix.tolist(), values.tolist(), strict=True)
    }
    played = options.setdefault(
        action, Option.of(betting, action, 0.0, 0.0)
    )  # only a fold for free is missing
    loss = float(np.dot(mix, values)) - (played.value or 0.0)
    if played.probability > 0 or loss <= precision:
        loss = 0.0
    share = loss / live_pot(betting)
    ordered = tuple(options[move] for move in sorted(options))
    return Grade(ordered, played, loss, share, grade_of_loss(loss, share), method, precision)


def grade_of_loss(chips: float, pot_share: float) -> str:
    """
    >>> grade_of_loss(0, 0), grade_of_loss(20, 0.01), grade_of_loss(60, 0.4), grade_of_loss(600, 0.4)
    ('best', 'good', 'mistake', 'blunder')
    """
    for grade, (least_share, least_chips) in _THRESHOLDS.items():
        if pot_share >= least_share and chips >= least_chips:
            return grade
    return "good" if chips else "best"
