"""Recorded decisions, as the rows that a network learns from."""

from array import array
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Doubles, Ints
from engine.game.view import View
from engine.opponents.choices import CHOICE_COUNT, choice_of, open_choices
from engine.opponents.features import FEATURE_COUNT, FEATURE_NAMES, features_of

Flags = NDArray[np.bool_]


class Examples(NamedTuple):
    """Every array has one row for each decision."""

    features: Doubles  # [decision, feature]
    legal: Flags  # [decision, choice]
    choices: Ints
    hands: Ints
    players: Ints

    def where(self, wanted: Flags) -> "Examples":
        features, legal, choices, hands, players = self
        return Examples(features[wanted], legal[wanted], choices[wanted], hands[wanted], players[wanted])

    def feature(self, name: str) -> Doubles:
        return self.features[:, FEATURE_NAMES.index(name)]


class Recorder:
    """Collects decisions compactly, one at a time."""

    def __init__(self) -> None:
        self._features = array("d")
        self._labels = array("q")
        self._players: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._features) // FEATURE_COUNT

    def add(self, view: View, action: int, hand: int, player: str) -> None:
        number = self._players.setdefault(player, len(self._players))
        self._features.frombytes(features_of(view).tobytes())
        self._labels.extend((*open_choices(view.betting), choice_of(view.betting, action), hand, number))

    def examples(self) -> Examples:
        labels = np.array(self._labels, np.int64).reshape(-1, CHOICE_COUNT + 3)
        features = np.array(self._features, np.float64).reshape(-1, FEATURE_COUNT)
        return Examples(features, labels[:, :CHOICE_COUNT] > 0, *labels[:, CHOICE_COUNT:].T)
