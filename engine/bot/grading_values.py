"""What each option is worth to one holding, against the range that the betting gives the other player."""

from dataclasses import replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Ints
from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import holding_mix
from engine.bot.belief import Belief, advise, blueprint_ranges, solution_of
from engine.cards.deck import mask_of
from engine.cards.holdings import HOLDING_COUNT
from engine.game.rules import FOLD
from engine.game.view import View
from engine.search.resolve import Solves
from engine.search.rollouts import roll_out
from engine.search.subgame import with_floor
from engine.solver.forest import live_pot

ROLLOUTS = 20_000  # for each option
_MARGIN_SIGMAS = NormalDist().inv_cdf(0.975)


class Valuation(NamedTuple):
    actions: tuple[int, ...]
    mix: Doubles  # [action]: what Bluffr would do with the holding
    values: Doubles  # [action]: chips from here on
    precision: float  # chips


def solved_values(belief: Belief, solves: Solves, holding: int, action: int) -> Valuation:
    """The precision is the solve's exploitability, or if larger the gap between actions that it mixes."""
    solution = solution_of(belief, solves, trying=() if action == FOLD else (action,))
    advice = advise(replace(belief, solution=solution), solves)
    mix, values = (
        own[:, holding].astype(np.float64) for own in (advice.mix.probabilities, advice.solved.values)
    )
    gap = np.dot(mix, values) - values[mix > 0].min()
    error = solution.exploitability / 100 * live_pot(belief.start.betting)
    return Valuation(advice.mix.actions, mix, values, float(max(error, gap)))


def rolled_out_values(view: View, action: int, blueprint: Blueprint, seed: int) -> Valuation:
    """Every option meets the same cards. The precision is the 95% margin of the loss."""
    menu, probabilities = holding_mix(blueprint, view, seed)
    chances = dict(zip(menu.tolist(), probabilities.tolist(), strict=True))
    actions = tuple(sorted({*chances, action}))
    mix = np.array([chances.get(move, 0.0) for move in actions])

    theirs = with_floor(blueprint_ranges(blueprint, view.public, seed)[1 - view.seat], mask_of(view.hole))
    odds = theirs / theirs.sum(dtype=np.float64)
    holdings = np.full((ROLLOUTS, 2), view.holding)
    holdings[:, 1 - view.seat] = np.random.default_rng(seed).choice(
        HOLDING_COUNT, ROLLOUTS, p=odds / odds.sum()
    )
    chips = np.array([_chips_after(view, move, holdings, blueprint, seed) for move in actions])
    losses = (mix[:, None] * chips).sum(axis=0) - chips[actions.index(action)]
    return Valuation(actions, mix, chips.mean(axis=1), float(_MARGIN_SIGMAS * losses.std() / ROLLOUTS**0.5))


def _chips_after(view: View, action: int, holdings: Ints, blueprint: Blueprint, seed: int) -> Doubles:
    """[deal]: chips from here on."""
    if action == FOLD:
        return np.zeros(len(holdings))
    chips, _ = roll_out(
        blueprint, replace(view.public, actions=(*view.public.actions, action)), holdings, seed
    )
    return (-chips if view.seat else chips) + view.betting.spent[view.seat]
