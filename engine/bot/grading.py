"""Grading one decision by the value that it lost. It sees the player's fair view and nothing else."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.blueprint.file import Blueprint
from engine.bot.answer import Option, option_name
from engine.bot.grading_values import Valuation, play_of, rolled_out_values, solved_values
from engine.errors import InputError
from engine.game.rules import BIG_BLIND, FOLD, PREFLOP, Betting, is_over
from engine.game.view import View
from engine.game.words import action_word, street_total, why_illegal
from engine.search.trees import plain_action
from engine.solver.forest import live_pot

Method = Literal["solver", "rollouts"]

# What a loss must reach, both as a share of the pot and in chips. No slip in a tiny pot is a blunder.
_THRESHOLDS = {"blunder": (0.25, BIG_BLIND), "mistake": (0.10, BIG_BLIND / 4), "inaccuracy": (0.03, 0)}


@dataclass(frozen=True)
class ValuedOption(Option):
    value: float  # chips from here on; a fold is worth 0


@dataclass(frozen=True)
class Grade:
    options: tuple[ValuedOption, ...]  # with the probabilities that Bluffr would give them, some of them 0
    played: ValuedOption
    loss: float  # chips below the value of Bluffr's mix; 0 for an action in it, or within the precision
    pot_share: float
    grade: str
    method: Method
    precision: float  # chips


def grade_decision(view: View, action: int, blueprint: Blueprint, seed: int = 0) -> Grade:
    """Roll-outs of the blueprint before the flop; after it, a solve that has the exact size played."""
    betting = view.betting
    if (is_over(betting) or action != FOLD) and (reason := why_illegal(betting, action)):
        raise InputError(f"cannot grade that action: {reason}")
    action = plain_action(betting, action)
    if betting.street == PREFLOP:
        return grade_by(rolled_out_values(view, action, blueprint, seed), betting, action, "rollouts")
    play, line = play_of(view, blueprint, seed)
    return grade_by(solved_values(play, line, view.holding, action), betting, action, "solver")


def grade_by(valuation: Valuation, betting: Betting, action: int, method: Method) -> Grade:
    actions, mix, values, precision = valuation
    options = {move: _option(betting, move, *rest) for move, *rest in zip(actions, mix, values, strict=True)}
    played = options.setdefault(action, _option(betting, action, 0, 0))  # only a fold for free is missing
    loss = float(np.dot(mix, values)) - played.value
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


def _option(betting: Betting, move: int, probability: float, value: float) -> ValuedOption:
    words = option_name(betting, move), action_word(betting, move)
    return ValuedOption(*words, street_total(betting, move), float(probability), move, float(value))
