"""Data for the network: turns solved from the ranges that a flop search really meets at its leaves."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.blueprint.file import load_blueprint
from engine.bot.belief import blueprint_ranges
from engine.cards.deck import mask_of
from engine.cards.holdings import HOLDING_COUNT
from engine.game.mix import Ranges
from engine.game.rules import Betting, effective_stack, pot
from engine.game.tree import build_tree
from engine.game.view import Public
from engine.network.leaves import NetworkLeaves, ValueNetwork, bet_on
from engine.preflop.samples import draw_flop
from engine.search.later_betting import LATER_MENUS, RIVER_GROUPS
from engine.search.menus import thinned
from engine.search.subgame import Subgame, with_floor
from engine.solver.equity import holding_strengths, range_equities
from engine.solver.leaves import Estimator, Leaves
from engine.solver.runouts import Cards, unseen_cards
from engine.solver.solver import Solver
from engine.solver.symmetry import find_symmetry

TURNS_PER_FLOP = 10
FLOP_ITERATIONS, TURN_ITERATIONS = 50, 70
SETTLED = 0.4  # the share of turns that start from the average strategy; the rest, from some iteration's
TILTED = 0.3  # the share of flop ranges that lean to strong or weak hands, as people's and Study's do


class SolvedTurn(NamedTuple):
    board: Cards
    stack_to_pot: float
    ranges: NDArray[np.float16]  # [seat, holding]
    added: NDArray[np.float16]  # [seat, holding]: value less equity, in pots


@dataclass(frozen=True)
class _Watched(NetworkLeaves):
    """Keeps both seats' reach, [seat, end, holding], from each pass for seat 0."""

    seen: list[Floats] = field(default_factory=list, kw_only=True)
    ends: list[Betting] = field(default_factory=list, kw_only=True)

    def estimator(self, board: Cards, ends: Sequence[Betting]) -> Estimator:
        self.ends[:] = ends
        return self._watch(super().estimator(board, ends))

    def running_estimator(self, board: Cards, ends: Sequence[Betting]) -> Estimator:
        return self._watch(super().running_estimator(board, ends))

    def _watch(self, estimator: Estimator) -> Estimator:
        def watched(seat: int, own: Floats, other: Floats) -> Floats:
            if not seat:
                self.seen.append(np.array([own, other]))
            return estimator(seat, own, other)

        return watched


def solve_samples(network: ValueNetwork, seed: int) -> list[SolvedTurn]:
    """Search one flop, and solve turns below it."""
    generator, leaves = np.random.default_rng(seed), _Watched(network=network)
    while not (flop := draw_flop(generator)):
        pass
    subgame = Subgame.of(load_blueprint().abstraction, flop.betting, flop.board, _ranges(flop, generator))
    solver = replace(subgame, leaves=leaves).solver()
    solver.solve(FLOP_ITERATIONS)
    solver.exploitability()  # which shows the leaves the average strategy
    live, samples = bet_on(flop.board, leaves.ends), []
    for _ in range(TURNS_PER_FLOP * bool(len(live))):
        reach = leaves.seen[-1 if generator.random() < SETTLED else generator.integers(len(leaves.seen))]
        # Rare ends count for more than their share: their values decide whether they stay rare.
        odds = (reach[:, live].sum(axis=2, dtype=np.float64) + 1e-3).prod(axis=0) ** 0.3
        end = generator.choice(live, p=odds / odds.sum())
        board = (*flop.board, int(generator.choice(unseen_cards(flop.board))))
        samples.append(solve_turn(board, leaves.ends[end], reach[:, end]))
    return samples


def solve_turn(board: Cards, start: Betting, reach: Floats) -> SolvedTurn:
    ranges = np.array([with_floor(own, mask_of(board)) for own in reach])
    tree = build_tree(start, lambda betting, _: thinned(LATER_MENUS[betting.street], betting))
    leaves = Leaves(groups=RIVER_GROUPS)
    solver = Solver(tree, board, list(ranges), leaves, symmetry=find_symmetry(board, ranges))
    solver.solve(TURN_ITERATIONS)
    values = np.array([solver.holding_values(seat) for seat in range(2)]) / pot(start)
    added = values - [range_equities(board, other) for other in ranges[::-1]]
    return SolvedTurn(
        board, effective_stack(start) / pot(start), ranges.astype(np.float16), added.astype(np.float16)
    )


def _ranges(flop: Public, generator: np.random.Generator) -> Ranges:
    """The book's, or the blueprint's own, which limps and calls quite differently."""
    blueprint = load_blueprint(own_preflop=bool(generator.random() < 0.25))
    strengths = holding_strengths([flop.board], np.arange(HOLDING_COUNT))[:, 0]
    percentiles = np.searchsorted(np.sort(strengths), strengths) / len(strengths)
    first, second = (
        own * np.exp(generator.normal(0, 2) * percentiles * (generator.random() < TILTED), dtype=np.float32)
        for own in blueprint_ranges(blueprint, flop)
    )
    return first, second
