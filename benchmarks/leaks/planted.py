"""Bluffr with leaks planted in it, and what each really costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from benchmarks.leaks.sessions import blueprint_agent
from engine.arena.statistics import mean_and_margin
from engine.arrays import Floats
from engine.blueprint.file import load_blueprint
from engine.drills.kinds import kind_of
from engine.game.agent import Mix
from engine.game.rules import CALL, FOLD, Betting, can_raise, pot, raise_by_pot
from engine.game.view import View
from engine.leaks.pricing import arrivals, draw_arrivals, largest_all_in, solved_streets
from engine.leaks.response import BestResponse
from engine.modelling.choices import CALLS, FOLDS, RAISES, SPOTS, move_of
from engine.modelling.evidence import SeenHand
from engine.modelling.features import STRENGTH
from engine.modelling.reference import reference_at


class Plant(NamedTuple):
    """In one kind of spot, a share of one move becomes another, for the holdings under a strength."""

    spot: str
    source: int
    target: int
    share: float = 1.0
    below: float = 2.0

    def moves(self, betting: Betting, features: Floats, sound: Floats) -> Floats:
        moved = sound[:, self.source] * self.share * (features[:, STRENGTH] < self.below)
        moves = sound.copy()
        if self.target != RAISES or can_raise(betting):
            moves[:, self.source] -= moved
            moves[:, self.target] += moved
        return moves


PLANTS = {
    "timid": (
        Plant("vs-open", CALLS, FOLDS, below=0.2),
        Plant("vs-c-bet", CALLS, FOLDS, below=0.25),
        Plant("river-vs-bet", CALLS, FOLDS, share=0.6),
    ),
    "wild": (
        Plant("vs-3-bet", FOLDS, CALLS),
        Plant("flop-lead", CALLS, RAISES, share=0.6),
        Plant("turn-vs-bet", FOLDS, CALLS, share=0.7),
    ),
}


@dataclass
class Leaky:
    plants: Sequence[Plant]

    def __post_init__(self) -> None:
        self._sound = blueprint_agent()

    def act(self, view: View, seed: int) -> int | Mix:
        betting, mix = view.betting, self._sound.act(view, seed)
        plant = next((plant for plant in self.plants if plant.spot == kind_of(betting)), None)
        if not plant or isinstance(mix, int):
            return mix
        features, sound, _ = reference_at(load_blueprint(), view.public, np.array([view.holding]), seed)
        changes, changed = (plant.moves(betting, features, sound) - sound)[0].tolist(), dict(mix)
        for action in mix:
            if (change := changes[move_of(action)]) < 0:
                changed[action] *= max(1 + change / float(sound[0, move_of(action)]), 0)
        if changes[plant.target] > 0:
            action = (FOLD, CALL, raise_by_pot(betting, 0.5))[plant.target]
            changed[action] = changed.get(action, 0.0) + changes[plant.target]
        return changed


def true_cost(plant: Plant, hands: Sequence[SeenHand], solves: int, seed: int) -> tuple[float, float | None]:
    """In bb/100, with its margin: the response to the plant itself, with no model in between."""
    spot = SPOTS.index(plant.spot)
    reached, largest = arrivals(hands, spot), largest_all_in(hands, spot)
    pots = sum(pot(one.start.betting) for one in reached) / len(hands)
    streets = solved_streets(load_blueprint(), draw_arrivals(reached, solves, seed))
    return mean_and_margin(
        [
            pots * BestResponse(one, one.locks(spot, plant.moves, largest)).gain / pot(one.start.betting)
            for one in streets
        ]
    )
