"""What one street's search gains over the blueprint, when the blueprint is the opponent.

The street is walked range against range, so its folds and showdowns are exact. Both players go back to the
blueprint afterwards; what that later betting adds to a check-down is sampled.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from benchmarks.rollouts import roll_out
from benchmarks.spots import PublicSpot, searched_mix
from engine.arrays import Doubles, Floats
from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import range_mix
from engine.bot.belief import Belief
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from engine.game.mix import RangeMix
from engine.game.rules import NOBODY, is_over, stake, winnings
from engine.game.tree import Line
from engine.game.view import Public
from engine.search.resolve import NoAnswerError
from engine.solver.equity import compatible_weight, net_wins, runouts_per_pair
from engine.solver.runouts import Cards

ROLLOUTS = 30_000  # for each seat of a spot
# An off-menu line rarer than this is not solved again: there the search is scored as playing the blueprint.
RAREST_RESOLVED = 0.003


class Reach(NamedTuple):
    """Each [holding]. The searching seat has two: one for each of the strategies compared."""

    searching: Floats
    plain: Floats
    other: Floats


class Ending(NamedTuple):
    public: Public
    shift: Floats  # [holding]: how much more often the search comes here than the blueprint
    other: Floats


class Judge:
    """Measures any number of searches of one spot."""

    def __init__(self, blueprint: Blueprint, spot: PublicSpot, seed: int) -> None:
        self.blueprint, self.start, self.seed = blueprint, spot.public, seed
        self.ranges = [weights / weights.sum() for weights in spot.ranges]
        self.pairs = float(self.ranges[0] @ compatible_weight(self.ranges[1]))
        self.edges = showdown_edges(self.start.board)
        self.plain_mix = cache(lambda line: range_mix(blueprint, _after(self.start, line), seed))

    def gain(self, belief: Belief) -> float:
        """In chips."""
        seat = belief.viewpoint.seat
        reach = Reach(self.ranges[seat], self.ranges[seat], self.ranges[1 - seat])
        endings = list(_walk(belief, self.plain_mix, self.start, (), reach))
        unfinished = [ending for ending in endings if not is_over(ending.public.betting)]
        total = sum(_checked_down(ending, seat, self.edges) for ending in endings)
        return (total + _later_betting(self.blueprint, unfinished, seat, self.seed)) / self.pairs


@lru_cache(maxsize=3)
def showdown_edges(board: Cards) -> Floats:
    """[holding, other holding]: the chance of winning less that of losing."""
    everyone = np.arange(HOLDING_COUNT)
    return net_wins(board, everyone, everyone) * np.float32(1 / runouts_per_pair(board))


def _after(start: Public, line: Line) -> Public:
    return replace(start, actions=start.actions + line)


def _walk(
    belief: Belief, plain_mix: Callable[[Line], RangeMix], start: Public, line: Line, reach: Reach
) -> Iterator[Ending]:
    public = _after(start, line)
    if not (reach.other.any() and (reach.searching.any() or reach.plain.any())):
        return
    if is_over(public.betting) or public.betting.street != start.betting.street:
        yield Ending(public, reach.searching - reach.plain, reach.other)
        return
    plain = searched = plain_mix(line)
    is_own = public.betting.actor == belief.viewpoint.seat
    sizes = belief.subgame and belief.subgame.sizes
    is_on_menu = sizes and all(sizes.offers(*step) for step in public.steps[len(start.actions) :])
    if is_own and (is_on_menu or reach.searching.sum() * reach.other.sum() >= RAREST_RESOLVED):
        try:
            searched = searched_mix(belief, line)
        except NoAnswerError:
            searched = plain
    for action in sorted({*plain.actions, *searched.actions}):
        if is_own:
            onward = Reach(
                reach.searching * _chances(searched, action),
                reach.plain * _chances(plain, action),
                reach.other,
            )
        else:
            onward = reach._replace(other=reach.other * _chances(plain, action))
        yield from _walk(belief, plain_mix, start, (*line, action), onward)


def _chances(mix: RangeMix, action: int) -> Floats:
    if action not in mix.actions:
        return np.zeros(HOLDING_COUNT, np.float32)
    return mix.chances(action)


def _checked_down(ending: Ending, seat: int, edges: Floats) -> float:
    betting = ending.public.betting
    if betting.folder != NOBODY:
        return winnings(betting, seat, 0) * float(ending.shift @ compatible_weight(ending.other))
    return stake(betting) * float(ending.shift @ edges @ ending.other)


def _later_betting(blueprint: Blueprint, endings: list[Ending], seat: int, seed: int) -> float:
    """Endings and holdings are drawn where the two strategies differ, since nothing else counts."""
    generator = np.random.default_rng(seed)
    masses = [float(np.abs(ending.shift).sum() * ending.other.sum()) for ending in endings]
    needs = np.array(masses) * [stake(ending.public.betting) for ending in endings]
    total = 0.0
    for ending, mass, need in zip(endings, masses, needs, strict=True):
        if need:
            count = int(np.ceil(ROLLOUTS * need / needs.sum()))
            own, other = (generator.choice(HOLDING_COUNT, count, p=_odds(w)) for w in ending[1:])
            fit = HOLDING_MASKS[own] & HOLDING_MASKS[other] == 0
            holdings = np.column_stack((other, own) if seat else (own, other))[fit]
            chips, shares = roll_out(blueprint, ending.public, holdings, int(generator.integers(2**62)))
            added = (chips - (2 * shares - 1) * stake(ending.public.betting)) * (-1 if seat else 1)
            total += mass * float(added @ np.sign(ending.shift[own[fit]])) / count
    return total


def _odds(weights: Floats) -> Doubles:
    sizes = np.abs(weights, dtype=np.float64)
    return np.asarray(sizes / sizes.sum())
