"""What each option is worth to one holding, against the range that the betting gives the other player."""

from dataclasses import replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Ints
from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import blueprint_range, holding_mix
from engine.cards.deck import mask_of
from engine.cards.holdings import HOLDING_COUNT
from engine.game.rules import FOLD
from engine.game.tree import Line
from engine.game.view import View
from engine.search.lines import StreetPlay
from engine.search.ranges import Searcher, blueprint_ranges, line_since
from engine.search.rollouts import roll_out
from engine.search.street import NoAnswerError, Street, converge, with_floor

ROLLOUTS = 20_000  # for each option
_MARGIN_SIGMAS = NormalDist().inv_cdf(0.975)


class Valuation(NamedTuple):
    actions: tuple[int, ...]
    mix: Doubles  # [action]: what Bluffr would do with the holding
    values: Doubles  # [action]: chips from here on
    precision: float  # chips


def play_of(view: View, blueprint: Blueprint, seed: int) -> tuple[StreetPlay, Line]:
    """The present street with the search's ranges, or the blueprint's if an earlier street has no answer."""
    public, searcher = view.public, Searcher(blueprint, view.seat, seed)
    try:
        return searcher.street_play(public)
    except NoAnswerError:
        start = public.rewind(len(public.actions) - public.betting.moves)
        ranges = blueprint_ranges(blueprint, start, seed)
        street = Street.of(blueprint.abstraction, start.betting, start.board, ranges)
        return searcher.play(street, start), line_since(public, len(start.actions))


def solved_values(play: StreetPlay, line: Line, holding: int, action: int) -> Valuation:
    """The precision is the solve's exploitability, or if larger the gap between actions that it mixes."""
    solver = play.street.solver(line if action == FOLD else (*line, action))
    exploitability = converge(solver, play.street.budget)
    every_value = solver.action_values(line)
    played = play.finish(line, solver.mix(line), every_value, solver.ranges(line)[1 - play.seat])
    mix, values = (table[:, holding].astype(np.float64) for table in (played.probabilities, every_value))
    gap = np.dot(mix, values) - values[mix > 0].min()
    return Valuation(played.actions, mix, values, float(max(exploitability / 100 * solver.pot, gap)))


def rolled_out_values(view: View, action: int, blueprint: Blueprint, seed: int) -> Valuation:
    """Every option meets the same cards. The precision is the 95% margin of the loss."""
    menu, probabilities = holding_mix(blueprint, view, seed)
    chances = dict(zip(menu.tolist(), probabilities.tolist(), strict=True))
    actions = tuple(sorted({*chances, action}))
    mix = np.array([chances.get(move, 0.0) for move in actions])

    theirs = with_floor(blueprint_range(blueprint, view.public, 1 - view.seat, seed), mask_of(view.hole))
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
