"""Running the hardening: the turn first, since the river's ranges follow from it."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import numpy as np

from engine.arrays import Bytes, Floats, Int32s, Ints
from engine.blueprint.file import Blueprint
from engine.blueprint.graph import Graph
from engine.blueprint.groups import Grouping
from engine.blueprint.guards import RAREST_PLAYED
from engine.blueprint.hardening.arrivals import arrive
from engine.blueprint.hardening.boards import lay_board
from engine.blueprint.hardening.matchup import match_ranges
from engine.blueprint.hardening.response import HardeningRegrets, face_response, leaning
from engine.blueprint.holdem import Holdem
from engine.blueprint.policy import CERTAIN
from engine.blueprint.shares import normalised, to_bytes
from engine.cards.deck import DECK_SIZE
from engine.game.dice import derive_seed, roll
from engine.game.rules import RIVER, TURN
from engine.kernel import kernel

_ANCHOR, _RESPONDING = 12.0, 0.5  # see HardeningRegrets
_LINES_PER_BOARD = 4
_BOARDS_PER_ROUND = 32  # for each thread


class StreetHardening:
    def __init__(self, game: Holdem, strategy: Bytes, street: int) -> None:
        self._game, self._strategy, self._street = game, strategy, street
        played = np.empty(len(strategy), np.float32)
        for entries, shape, _ in game.blocks:
            stored = strategy[entries].reshape(shape)
            played[entries] = normalised(np.where(stored < RAREST_PLAYED * CERTAIN, 0.0, stored)).ravel()
        self._learning = HardeningRegrets(
            played, np.zeros_like(played), np.zeros_like(played), _ANCHOR, _RESPONDING
        )

    def learn(self, boards: int, seed: int) -> float:
        """Returns the chips a hand that the blueprint won on this street from the best response.

        Threads may call this at once: a rare lost update does no harm.
        """
        game, dice = self._game, np.random.default_rng(seed)
        decks = dice.permuted(np.tile(np.arange(DECK_SIZE), (boards, 1)), axis=1)
        roots = dice.choice(game.roots, (boards, _LINES_PER_BOARD))
        return _learn(game.graph, game.grouping, self._learning, self._street, decks, roots, seed)

    def strategy(self) -> Bytes:
        strategy, leanings = self._strategy.copy(), _leanings(self._learning)
        for entries, shape, street in self._game.blocks:
            if street == self._street:
                mixes = normalised(leanings[entries].reshape(shape).astype(np.float64))
                has_learned = self._learning.noise[entries].reshape(shape).any(axis=-1) & mixes.any(axis=-1)
                strategy[entries].reshape(shape)[has_learned] = to_bytes(mixes[has_learned])
        return strategy


def harden(
    blueprint: Blueprint, game: Holdem, seconds: float, threads: int, goes_on: Callable[[float], bool]
) -> Blueprint:
    """Give each street half the time. `goes_on` is told the part done, and may end the work early."""
    strategy, description = blueprint.strategy, blueprint.description
    seeds, spent = (derive_seed(description.seed, number) for number in count()), 0.0
    with ThreadPoolExecutor(threads) as pool:
        for street, until in ((TURN, seconds / 2), (RIVER, seconds)):
            hardening = StreetHardening(game, strategy, street)
            hardening.learn(0, 0)  # compiling is not training
            while spent < until and goes_on(spent / seconds):
                began = time.perf_counter()
                for job in [
                    pool.submit(hardening.learn, _BOARDS_PER_ROUND, next(seeds)) for _ in range(threads)
                ]:
                    job.result()
                spent += time.perf_counter() - began
            strategy = hardening.strategy()
    if not spent:
        return blueprint
    changes = {
        "core_seconds": round(description.core_seconds + spent * threads, 1),
        "method": f"{description.method} The river and turn all-ins hardened against a best response.",
    }
    return replace(
        blueprint, description=description.model_copy(update=changes), strategy=strategy, path=None
    )


@kernel
def _learn(
    graph: Graph,
    grouping: Grouping,
    learning: HardeningRegrets,
    street: int,
    decks: Ints,
    roots: Int32s,
    seed: int,
) -> float:
    won = 0.0
    for number, deck in enumerate(decks):
        board = lay_board(grouping, deck, street)
        for line, root in enumerate(roots[number]):
            dice = derive_seed(derive_seed(seed, number), line)
            arrival = arrive(graph, learning.strategy, board, root, derive_seed(dice, 2))
            if arrival.weight > 0:
                for seat in range(2):
                    matchup = match_ranges(board, arrival, seat, roll(dice, seat))
                    won += face_response(graph, learning, board, arrival, matchup)
    return won / max(2 * roots.size, 1)


@kernel
def _leanings(learning: HardeningRegrets) -> Floats:
    leanings = np.empty_like(learning.regrets)
    for entry in range(len(leanings)):
        leanings[entry] = leaning(learning, entry)
    return leanings
