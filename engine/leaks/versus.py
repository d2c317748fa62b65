"""Grading a decision against one modelled player, rather than against equilibrium."""

import math
from dataclasses import replace

from engine.blueprint.file import Blueprint
from engine.bot.belief import blueprint_ranges
from engine.bot.grading import Grade, grade_values
from engine.game.mix import Ranges
from engine.game.rules import FOLD, PREFLOP
from engine.game.view import Public, View
from engine.leaks.locks import is_familiar
from engine.modelling.player import PlayerModel
from engine.search.cache import PROCESS_CACHE
from engine.search.menus import plain_action
from engine.search.preflop_leaves import shipped_leaves
from engine.search.resolve import Solves
from engine.search.subgame import Lock, Subgame


def ranges_against(model: PlayerModel, blueprint: Blueprint, start: Public, seat: int) -> Ranges:
    """The model's for the player in `seat`, and Bluffr's for the other."""
    sound, modelled = blueprint_ranges(blueprint, start)[1 - seat], model.range_after(blueprint, start, seat)
    return (sound, modelled) if seat else (modelled, sound)


def grade_against(view: View, action: int, blueprint: Blueprint, model: PlayerModel) -> Grade:
    """The model brings its own range and plays this street. On later ones it is taken to play soundly."""
    public, betting, rival = view.public, view.betting, 1 - view.seat
    start, action = public.rewind(len(public.actions) - betting.moves), plain_action(betting, action)
    line = tuple(plain_action(*step) for step in public.steps[len(start.actions) :])
    if betting.street == PREFLOP:
        game = Subgame.preflop(start.betting, shipped_leaves(), "one")
    else:
        ranges = ranges_against(model, blueprint, start, rival)
        game = Subgame.of(blueprint.abstraction, start.betting, start.board, ranges)
    game = replace(game, line=(*line, action))
    locks = tuple(
        Lock(
            node.line,
            model.mix_on(node.actions, blueprint, replace(start, actions=start.actions + node.line)),
        )
        for node in game.solver().tree.decisions(betting.street)
        if node.betting.actor == rival and is_familiar(node.betting)
    )
    solution = Solves(PROCESS_CACHE, tolerance=math.inf).solution(replace(game, locks=locks))
    moves, chances = solution.mixes[line].actions, solution.mixes[line].probabilities[:, view.holding]
    values = dict(zip(moves, solution.values[line][:, view.holding].tolist(), strict=True))
    values |= {FOLD: 0.0} if FOLD in values else {}
    mix = dict(zip(moves, chances.tolist(), strict=True))
    return grade_values(public, mix, values, action, solution.exploitability)
