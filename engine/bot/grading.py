"""Grading one decision by the value that it lost. It sees the player's fair view and nothing else."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.bot.belief import UNUSUAL, Belief, Viewpoint, advance, advise, believe, ranges_of, solution_of
from engine.errors import InputError
from engine.game.mix import Ranges
from engine.game.options import Option
from engine.game.rake import NO_RAKE, Rake
from engine.game.rules import FOLD, PREFLOP, RIVER, Betting, is_over
from engine.game.view import Public, View
from engine.game.words import why_illegal
from engine.search.cache import PROCESS_CACHE
from engine.search.menus import plain_action
from engine.search.resolve import Solution, Solves
from engine.solver.forest import live_pot
from engine.solver.preflop import smoothing

# By street: how far other leaves and other believable ranges move a loss, as a share of the pot or of the
# hand's value if that is more. `python -m benchmarks.grading precision` measures them.
MODEL_ERRORS = (0.02, 0.04, 0.05, 0.07)
_RIVER_ACCURACY = 0.05  # percent of the pot
# What a loss must reach, in big blinds: so much, and so many times the square root of the pot.
_THRESHOLDS = {"blunder": (3.0, 1.0), "mistake": (0.5, 0.3), "inaccuracy": (0.1, 0.06)}


@dataclass(frozen=True)
class Grade:
    options: tuple[Option, ...]  # each with its value, and with the probability that Bluffr would give it
    played: Option
    loss: float  # chips below the best option; 0 within the precision
    pot_share: float
    grade: str
    precision: float  # chips


def grade_decision(
    view: View,
    action: int,
    blueprint: Blueprint,
    seed: int = 0,
    flop_ranges: Ranges | None = None,
    rake: Rake = NO_RAKE,
) -> Grade:
    """`flop_ranges` stand in for all that the betting before the flop would say."""
    betting = view.betting
    if (is_over(betting) or action != FOLD) and (reason := why_illegal(betting, action)):
        raise InputError(f"cannot grade that action: {reason}")
    solves = Solves(PROCESS_CACHE, tolerance=math.inf)  # a rough solve still grades, with a wider precision
    belief = believe(Viewpoint(blueprint, view.seat, seed, rake=rake), view.public, solves, flop_ranges)
    return grade_holding(belief, solves, view.holding, plain_action(betting, action))


def grade_holding(belief: Belief, solves: Solves, holding: int, action: int) -> Grade:
    belief = sharpened(belief)
    menu_solve, played_solve = solves_for(belief, solves, action)
    mix, solved = advise(replace(belief, solution=menu_solve), solves)
    chances = dict(zip(mix.actions, mix.probabilities[:, holding].tolist(), strict=True))
    values = dict(zip(mix.actions, solved.values[:, holding].tolist(), strict=True))
    tried = played_solve.mixes[belief.line].actions
    values[action] = (
        float(played_solve.values[belief.line][tried.index(action), holding]) if action != FOLD else 0.0
    )
    return grade_values(belief.public, chances, values, action, played_solve.exploitability)


def grade_values(
    public: Public, chances: dict[int, float], values: dict[int, float], action: int, exploitability: float
) -> Grade:
    """From one holding's mix and values, by action, and how far their solve is from equilibrium."""
    betting, best = public.betting, max(values.values())
    options = {
        move: Option.of(betting, move, chances.get(move, 0.0), values[move]) for move in sorted(values)
    }
    precision = float(precision_of(public, exploitability, best))
    loss = best - values[action] if best - values[action] > precision else 0.0
    grade = grade_of_loss(loss, precision, betting)
    return Grade(tuple(options.values()), options[action], loss, loss / live_pot(betting), grade, precision)


def precision_of(public: Public, exploitability: float, best: float | Floats) -> Floats:
    """In chips, for one holding's best value or for every holding's."""
    betting = public.betting
    start = public.rewind(len(public.actions) - betting.moves).betting
    unsolved = exploitability / 100 * live_pot(start)
    precision = unsolved + MODEL_ERRORS[betting.street] * np.maximum(live_pot(betting), best)
    # Before the flop the solve itself takes smaller gaps for ties.
    return np.asarray(np.maximum(precision, smoothing(start) if betting.street == PREFLOP else 0))


def sharpened(belief: Belief) -> Belief:
    """A river is quick to solve closely, and single values settle later than the strategy as a whole."""
    if not belief.subgame or belief.start.betting.street != RIVER:
        return belief
    return replace(belief, subgame=replace(belief.subgame, accuracy=_RIVER_ACCURACY), solution=None)


def solves_for(belief: Belief, solves: Solves, action: int) -> tuple[Solution, Solution]:
    """One that values the menu, and one where the action played meets a sound reply; often the same."""
    if belief.public.betting.street == PREFLOP:
        after, usual = advance(belief, action, solves), solution_of(belief, solves)
        return usual, usual if after.subgame is belief.subgame else solution_of(after, solves)
    if action == FOLD or _is_well_trodden(belief, solves, action):
        return (solution_of(belief, solves),) * 2
    return (solution_of(belief, solves, trying=(action,)),) * 2


def _is_well_trodden(belief: Belief, solves: Solves, action: int) -> bool:
    """Whether enough of both ranges plays the line and the action for the solve to have settled them."""
    assert belief.subgame
    if not belief.subgame.sizes.offers(belief.public.betting, action):
        return False
    ranges = ranges_of(advance(belief, action, solves), solves)
    return all(
        now.sum() >= UNUSUAL * first.sum() for now, first in zip(ranges, belief.start_ranges, strict=True)
    )


def grade_of_loss(loss: float, precision: float, betting: Betting) -> str:
    """A loss of under twice the precision may be the model's own, so it is at worst good."""
    root = math.sqrt(live_pot(betting) / betting.big_blind)
    for grade, (least, per_root) in _THRESHOLDS.items():
        if loss >= max(least * betting.big_blind, per_root * root * betting.big_blind, 2 * precision):
            return grade
    return "good" if loss else "best"
