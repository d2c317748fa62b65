"""Solving the stored responses to a read, as data-biased responses (Johanson and Bowling, 2009).

The opponent is held to a model where a read has evidence, which is in their first two decisions, and is free
to punish Bluffr elsewhere. The leaves give Bluffr an edge in each flop, since the opponent goes on straying.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from engine.arrays import Bytes, Doubles, Floats
from engine.bot.reads.solved_responses import (
    FORMAT_VERSION,
    KIND,
    NO_DECISION,
    OPEN,
    SHAPE,
    SIZES,
    VS_LIMP,
    VS_LIMP_RAISE,
    VS_OPEN,
    VS_THREE_BET,
    ResponseOrigin,
    decision_at,
)
from engine.cards.equity_table import board_levels, load_equity_table
from engine.cards.holdings import COMBINATIONS, STARTING_HAND, by_starting_hand
from engine.cards.matchups import starting_hand_matchups
from engine.game.mix import RangeMix
from engine.game.rules import BIG_BLIND, CALL, FOLD, PREFLOP, Betting, all_in_to, is_over, pot, start_hand
from engine.game.tree import Choices, Line, Tree, build_tree
from engine.search.preflop_leaves import PreflopLeaves, shipped_leaves
from engine.search.preflop_menus import PreflopSizes
from engine.solver.leaves import Estimator
from engine.solver.preflop import PreflopSolver
from engine.solver.preflop_passes import against
from engine.solver.runouts import Cards
from engine.tensor_file import write_tensor_file

# By how far the opponent strays: shares of a flop's pot, up to a small one. A large pot leaves less to win.
EDGES = (0.06, 0.16, 0.3)
TRUST = 0.9  # the probability with which the opponent keeps to the model

_SMALL_POT = 6 * BIG_BLIND
_START = start_hand((100 * BIG_BLIND,) * 2)
_FULL_LEAN = 1.3  # in the logit of a rate
_ITERATIONS = 300
_ANSWERED_AT = {OPEN: VS_OPEN, VS_LIMP: VS_LIMP_RAISE, VS_OPEN: VS_THREE_BET}  # a raise in each decision


@dataclass(frozen=True)
class LeavesWithEdge(PreflopLeaves):
    seat: int = 0
    edge: float = 0.0

    def estimator(self, board: Cards, ends: Sequence[Betting]) -> Estimator:
        sound, pairs = super().estimator(board, ends), starting_hand_matchups()[0]
        chips = np.array(
            [self.edge * min(pot(end), _SMALL_POT) * (not is_over(end)) for end in ends], np.float32
        )

        def estimate(seat: int, own: Floats, other: Floats) -> Floats:
            return sound(seat, own, other) + against(pairs, other, chips if seat == self.seat else -chips)

        return estimate


def sound_play() -> dict[int, Doubles]:
    """By decision, [move, starting hand]."""
    solver = PreflopSolver(PreflopSizes().tree(_START, ()), shipped_leaves())
    solver.solve(_ITERATIONS)
    sound: dict[int, Doubles] = {}
    for node in solver.tree.decisions():
        sound.setdefault(decision_at(node.betting), _by_move(solver.mix(node.line)))
    return sound


def write_responses(path: Path) -> None:
    sound, mixes = sound_play(), np.zeros(SHAPE, np.uint8)
    for leans in product((-1, 0, 1), repeat=4):
        mixes[tuple(lean + 1 for lean in leans)] = [
            solve_response(modelled(sound, leans), edge) for edge in EDGES
        ]
    write_tensor_file(path, KIND, FORMAT_VERSION, ResponseOrigin(edges=EDGES, trust=TRUST), {"mixes": mixes})


def modelled(sound: dict[int, Doubles], leans: Sequence[int]) -> dict[int, Doubles]:
    """Sound play, reshaped until it shows these leans."""
    raises, folds, three_bets, folds_to_three_bets = leans
    everyone = np.ones(len(COMBINATIONS))
    model: dict[int, Doubles] = {}
    for decision, folding, raising, opened_by in (
        (OPEN, 0, raises, None),
        (VS_LIMP, 0, raises, None),
        (VS_OPEN, folds, three_bets or raises / 2, None),
        (VS_LIMP_RAISE, folds, raises, 1),
        (VS_THREE_BET, folds_to_three_bets or folds / 2, raises, 2),
    ):
        usual, held = (own[OPEN][opened_by] if opened_by else everyone for own in (sound, model))
        shares = np.average(sound[decision], axis=1, weights=usual * COMBINATIONS)
        odds = np.exp(_FULL_LEAN * np.array([folding, 0, raising])) * shares / (1 - shares)
        model[decision] = _reshaped(sound[decision], held * COMBINATIONS, odds / (1 + odds))
    return model


def _reshaped(sound: Doubles, weights: Doubles, wanted: Doubles) -> Doubles:
    """The weakest hands give up a move first, and the strongest take one up."""
    moves, weights = sound.copy(), weights / weights.sum()
    order = np.argsort(
        by_starting_hand(board_levels(load_equity_table(), 0).astype(np.float64)) / COMBINATIONS
    )

    def move(source: int, target: int, amount: float) -> None:
        ranked = order if target < source else order[::-1]
        masses = (moves[source] * weights)[ranked]
        moved = moves[source, ranked] * np.clip((amount - masses.cumsum() + masses) / (masses + 1e-12), 0, 1)
        moves[source, ranked] -= moved
        moves[target, ranked] += moved

    for outer, leaves_it in ((2, True), (0, True), (2, False), (0, False)):
        surplus = float(moves[outer] @ weights - wanted[outer])
        if (surplus > 0) == leaves_it:
            move(*((outer, 1) if leaves_it else (1, outer)), abs(surplus))
    return moves


def solve_response(model: dict[int, Doubles], edge: float) -> Bytes:
    """[size, decision, starting hand, move]."""
    mixes = np.zeros(SHAPE[-4:], np.uint8)
    for seat in range(2):
        solver = PreflopSolver(
            _tree(seat), LeavesWithEdge(added=shipped_leaves().added, seat=seat, edge=edge)
        )
        nodes = [node for node in solver.tree.decisions() if decision_at(node.betting) != NO_DECISION]
        nodes = [node for node in nodes if node.actions[-1] > CALL]
        for node in (node for node in nodes if node.betting.actor != seat):
            moves = model[decision_at(node.betting)][:, STARTING_HAND]
            raises = [one for one in node.actions if CALL < one < all_in_to(node.betting)] or [
                node.actions[-1]
            ]
            rows = [moves[0], moves[1], *[moves[2] / len(raises)] * len(raises)]
            first = FOLD not in node.actions
            mix = RangeMix((FOLD, CALL, *raises)[first:], np.array(rows[first:], np.float32))
            solver.lock(node.line, mix, probability=TRUST)
        solver.solve(_ITERATIONS)
        for node in (node for node in nodes if node.betting.actor == seat):
            decision, bet = decision_at(node.betting), max(node.betting.bets) / BIG_BLIND
            sizes = SIZES[decision].index(bet) if node.betting.raises else slice(None)
            mixes[sizes, decision] = np.rint(255 * _by_move(solver.mix(node.line)).T)
    return mixes


def _tree(seat: int) -> Tree:
    """Bluffr, in `seat`, goes all-in only where it has no other raise."""

    def menu_at(betting: Betting, _line: Line) -> Choices | None:
        if betting.street != PREFLOP:
            return None
        actions = PreflopSizes().actions(betting)
        passive = actions[: actions.index(CALL) + 1]
        if betting.actor == seat:
            return Choices(actions[: len(passive) + 1])
        if answered := _ANSWERED_AT.get(decision_at(betting)):
            return Choices(
                (*passive, *(round(size * BIG_BLIND) for size in SIZES[answered]), all_in_to(betting))
            )
        return Choices(actions)

    return build_tree(_START, menu_at)


def _by_move(mix: RangeMix) -> Doubles:
    """[fold or call or raise, starting hand]."""
    moves = np.eye(3)[np.sign(mix.actions) + 1].T
    return np.asarray(moves @ by_starting_hand(mix.probabilities) / COMBINATIONS)
