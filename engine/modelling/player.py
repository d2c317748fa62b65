"""A fitted model of one player: what they do with each holding, and the form in which it is stored."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from engine.arrays import Doubles, Floats, Ints
from engine.blueprint.file import Blueprint
from engine.cards.holdings import HOLDING_COUNT, any_two
from engine.errors import InputError
from engine.game.mix import RangeMix, narrow
from engine.game.rules import CALL, FOLD, Betting, all_in_to, can_raise, raise_by_pot, to_call
from engine.game.view import Public, View
from engine.modelling.choices import (
    ALL_IN,
    CALLS,
    FOLDS,
    QUESTIONS,
    RAISES,
    allowed_moves,
    allowed_sizes,
    move_of,
    size_of,
    sizing_of,
    spot_of,
)
from engine.modelling.reference import reference_at
from engine.modelling.straying import stray

FORMAT_VERSION = 1
EVERY_HOLDING = np.arange(HOLDING_COUNT)

_USUAL_SIZES = ((0.33, 0.5, 0.75), (1.0, 1.25))  # small and big, in pots, until the player's own are seen
_RAREST_PLAYED = 0.005  # a softmax gives even folding the nuts some chance
_OTHER_SIZES = (
    0.02  # of each size's probability, for the raises of a menu that the player was not seen to make
)


@dataclass(frozen=True, eq=False)
class PlayerModel:
    weights: Doubles  # [question, weight]: see `straying`
    sizes: Mapping[
        tuple[int, int], tuple[float, ...]
    ]  # by sizing and size: equally likely fractions of the pot

    def moves(self, betting: Betting, features: Floats, suggested: Floats) -> Floats:
        """[holding, move], where a sound player's would be `suggested`."""
        return stray(self.weights[spot_of(betting)], features, suggested, np.array(allowed_moves(betting)))

    def chances(
        self, blueprint: Blueprint, public: Public, holdings: Ints = EVERY_HOLDING, seed: int = 0
    ) -> tuple[Floats, Floats]:
        """[holding, move], and [holding, size] given a raise."""
        betting, (features, moves, sizes) = public.betting, reference_at(blueprint, public, holdings, seed)
        sized = stray(self.weights[sizing_of(betting)], features, sizes, np.array(allowed_sizes(betting)))
        return self.moves(betting, features, moves), sized

    def mix(
        self, blueprint: Blueprint, public: Public, holdings: Ints = EVERY_HOLDING, seed: int = 0
    ) -> RangeMix:
        """With the player's own sizes, and a column for each of `holdings`."""
        betting, (moves, sizes) = public.betting, self.chances(blueprint, public, holdings, seed)
        moves, sizes = _without_slips(moves), _without_slips(sizes)
        rows: dict[int, Any] = defaultdict(float, {CALL: moves[:, CALLS]})
        if to_call(betting):
            rows[FOLD] = moves[:, FOLDS]
        for size in np.flatnonzero(allowed_sizes(betting)).tolist() if can_raise(betting) else ():
            actions = self._raises(betting, size)
            for action in actions:
                rows[action] += moves[:, RAISES] * sizes[:, size] / len(actions)
        return RangeMix(tuple(sorted(rows)), np.array([rows[action] for action in sorted(rows)]))

    def mix_on(self, menu: tuple[int, ...], blueprint: Blueprint, public: Public) -> RangeMix:
        """With each raise moved to the nearest on a menu."""
        betting, own = public.betting, self.mix(blueprint, public)
        rows = np.zeros((len(menu), HOLDING_COUNT), np.float32)
        raises = [action for action in menu if action > CALL]
        for action, chances in zip(*own, strict=True):
            if action <= CALL or not raises:
                rows[menu.index(min(action, CALL))] += chances
                continue
            nearest = raises[np.abs(np.log(np.divide(raises, action))).argmin()]
            rows[menu.index(nearest)] += chances
            for other in raises:
                if size_of(betting, other) == size_of(betting, action):
                    rows[menu.index(other)] += _OTHER_SIZES * chances
        return RangeMix(menu, rows / rows.sum(axis=0))

    def range_after(self, blueprint: Blueprint, public: Public, seat: int) -> Floats:
        """The holdings with which the player in `seat` would have come this far."""
        weights = any_two(public.board_mask)
        for number, (betting, action) in enumerate(public.steps):
            if betting.actor == seat:
                moves, sizes = self.chances(blueprint, public.rewind(number))
                sized = sizes[:, size_of(betting, action)] if action > CALL else 1
                weights = narrow(weights, moves[:, move_of(action)] * sized)
                weights /= weights.max()
        return weights

    def _raises(self, betting: Betting, size: int) -> list[int]:
        if size == ALL_IN:
            return [all_in_to(betting)]
        fractions = self.sizes.get((sizing_of(betting), size), _USUAL_SIZES[size])
        return [raise_by_pot(betting, fraction) for fraction in fractions]

    def to_json(self) -> dict[str, Any]:
        return {
            "version": FORMAT_VERSION,
            "weights": dict(zip(QUESTIONS, self.weights.round(2).tolist(), strict=True)),
            "sizes": [[QUESTIONS[sizing], size, list(own)] for (sizing, size), own in self.sizes.items()],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        if data["version"] != FORMAT_VERSION:
            raise InputError(f"this Bluffr reads only version {FORMAT_VERSION} of a player's model")
        return cls(
            np.array([data["weights"][question] for question in QUESTIONS], np.float64),
            {(QUESTIONS.index(sizing), size): tuple(own) for sizing, size, own in data["sizes"]},
        )


@dataclass(frozen=True)
class ModelledPlayer:
    """A model as an agent."""

    model: PlayerModel
    blueprint: Blueprint

    def act(self, view: View, seed: int) -> dict[int, float]:
        actions, chances = self.model.mix(self.blueprint, view.public, np.array([view.holding]), seed)
        return {
            action: chance for action, chance in zip(actions, chances[:, 0].tolist(), strict=True) if chance
        }


def _without_slips(chances: Floats) -> Floats:
    kept: Floats = chances * (chances >= _RAREST_PLAYED)
    kept /= kept.sum(axis=1, keepdims=True)
    return kept
