"""One street, solved, and Bluffr's best response when the other player strays in one kind of spot."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.bot.belief import blueprint_ranges
from engine.cards.equity_table import load_equity_table
from engine.game.mix import RangeMix, Ranges, reach_after
from engine.game.rules import CALL, PREFLOP, Betting, all_in_to, can_raise
from engine.game.tree import Line, Node
from engine.game.view import Public
from engine.modelling.choices import CALLS, RAISES, bet_faced, move_of, spot_of
from engine.modelling.features import holding_features
from engine.modelling.player import EVERY_HOLDING
from engine.search.menus import Sizes
from engine.search.preflop_leaves import shipped_leaves
from engine.search.subgame import Lock, Subgame
from engine.solver.equity import compatible_weight
from engine.solver.leaves import CHECK_DOWN
from engine.solver.preflop import PreflopSolver
from engine.solver.solver import Solver

# From a moment, its holdings' features and their sound moves, to the moves that are played: [holding, move].
Straying = Callable[[Betting, Floats, Floats], Floats]

_SIZES = Sizes(((0.33, 0.75),) * 2, (0.6,), max_bets=3)
_ACCURACY = 0.8  # percent of the pot; the value of a solve is much closer than that


class Reply(NamedTuple):
    """One of Bluffr's decisions in a best response. Weights and gains are shares of all deals."""

    node: Node
    weights: Floats  # [holding]
    sound: RangeMix
    best: RangeMix
    gain: float  # chips


def street_game(blueprint: Blueprint, start: Public, ranges: Ranges) -> Subgame:
    """With few sizes, so that many can be solved."""
    if start.betting.street == PREFLOP:
        return Subgame.preflop(start.betting, shipped_leaves(), "one")
    game = Subgame.of(blueprint.abstraction, start.betting, start.board, ranges)
    return replace(game, sizes=_SIZES, accuracy=_ACCURACY)


def by_move(mix: RangeMix) -> Floats:
    """[holding, move]."""
    moves = np.eye(3, dtype=np.float32)[[move_of(action) for action in mix.actions]]
    return np.ascontiguousarray(mix.probabilities.T @ moves)


def solved(game: Subgame, locks: Iterable[Lock] = ()) -> Solver | PreflopSolver:
    solver = replace(game, locks=tuple(locks)).solver()
    assert isinstance(solver, Solver | PreflopSolver)
    solver.solve(game.iterations(solver), game.accuracy)
    return solver


class SolvedStreet:
    """Both players come with Bluffr's own ranges, so that a leak is priced apart from any before it."""

    def __init__(self, blueprint: Blueprint, start: Public, seat: int) -> None:
        """`seat` is the player's."""
        self.start, self.seat = start, seat
        self.game = street_game(blueprint, start, blueprint_ranges(blueprint, start))
        solver = solved(self.game)
        self.nodes, self.value = solver.tree.decisions(start.betting.street), solver.value(1 - seat)
        self.sound = {node.line: solver.mix(node.line) for node in self.nodes}

    def locks(self, spot: int, straying: Straying, largest_all_in: float) -> list[Lock]:
        """The player's decisions in a spot, but for those against an all-in of more pots."""
        return [
            Lock(node.line, self._with_sizes(node, straying))
            for node in self.nodes
            if node.betting.actor == self.seat and spot_of(node.betting) == spot
            if can_raise(node.betting) or bet_faced(node.betting) <= largest_all_in
        ]

    def features(self, node: Node) -> Floats:
        return holding_features(load_equity_table(), node.betting, self.start.board_mask, EVERY_HOLDING)

    def reach(self, node: Node, mix_at: Callable[[Line], RangeMix]) -> Ranges:
        return reach_after(self.start.betting, self.game.ranges, node.line, mix_at)

    def _with_sizes(self, node: Node, straying: Straying) -> RangeMix:
        """A holding's sound raises keep their sizes, and any more are sized like the whole range's."""
        actions, sound = self.sound[node.line]
        moves = straying(node.betting, self.features(node), by_move(self.sound[node.line]))
        rows = np.array([moves[:, min(move_of(action), CALLS)] for action in actions])
        first = actions.index(CALL) + 1
        if not len(raises := sound[first:]):
            rows[-1] += moves[:, RAISES]
            return RangeMix(actions, rows)
        shares = raises @ self.reach(node, self.sound.__getitem__)[self.seat] + 1e-9
        shares[-1] *= len(shares) == 1 or actions[-1] < all_in_to(node.betting)
        raising, wanted = raises.sum(axis=0), moves[:, RAISES]
        kept = np.minimum(wanted / np.maximum(raising, 1e-9), 1)
        rows[first:] = raises * kept + np.outer(shares / shares.sum(), np.maximum(wanted - raising, 0))
        return RangeMix(actions, rows)


class BestResponse:
    """A street solved again with locks. The player comes to them soundly, and then makes the best of it."""

    def __init__(self, street: SolvedStreet, locks: Sequence[Lock]) -> None:
        self.street, self.locked = street, {lock.line for lock in locks}
        earlier = {line[:taken] for line in self.locked for taken in range(len(line))} - self.locked
        theirs = (node.line for node in street.nodes if node.betting.actor == street.seat)
        self._solver = solved(
            street.game, [*locks, *(Lock(at, street.sound[at]) for at in theirs if at in earlier)]
        )
        self.gain = self._solver.value(1 - street.seat) - street.value  # chips

    def replies(self, checked_down: bool = False) -> list[Reply]:
        """With `checked_down`, Bluffr counts on no folds on later streets."""
        street, solver, own = self.street, self._solver, 1 - self.street.seat
        if checked_down:
            theirs = (node.line for node in street.nodes if node.betting.actor != own)
            solver = solved(
                replace(street.game, leaves=CHECK_DOWN), (Lock(at, solver.mix(at)) for at in theirs)
            )
        deals, replies = street.game.ranges[own] @ compatible_weight(street.game.ranges[1 - own]), []
        for node in street.nodes:
            if node.betting.actor == own:
                reach, sound, best = (
                    street.reach(node, solver.mix),
                    street.sound[node.line],
                    solver.mix(node.line),
                )
                weights = (reach[own] * compatible_weight(reach[1 - own]) / deals).astype(np.float32)
                gains = (solver.action_values(node.line) * (best.probabilities - sound.probabilities)).sum(
                    axis=0
                )
                replies.append(Reply(node, weights, sound, best, float(gains @ weights)))
        return replies

    def gain_against(self, locks: Iterable[Lock]) -> float:
        """What the same response wins if the locks were wrong. It leaves these in their place."""
        for lock in locks:
            self._solver.lock(*lock)
        return self._solver.value(1 - self.street.seat) - self.street.value
