"""A cloned player in play. Regular Reggie is the one that ships."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Doubles, Ints
from engine.game.rules import Betting
from engine.game.view import View
from engine.kernel import kernel
from engine.opponents.choices import CHOICE_COUNT, choice_actions, open_choices
from engine.opponents.features import read_features
from engine.opponents.network import Network, predict

REGGIE_NAME = "Regular Reggie"
REGGIE_DESCRIPTION = "No rules: a small network that learned by watching the five personalities."


@kernel
def clone_mix(network: Network, holding: int, board_mask: int, betting: Betting) -> tuple[Ints, Doubles]:
    """The action for each choice, and its probability. Only those above zero are legal."""
    actions = np.empty(CHOICE_COUNT, np.int64)
    for choice, action in enumerate(choice_actions(betting)):
        actions[choice] = action
    return actions, predict(network, read_features(holding, board_mask, betting), open_choices(betting))


@dataclass(frozen=True)
class Clone:
    network: Network

    def act(self, view: View, seed: int) -> dict[int, float]:
        """The mix, for the dealer to draw from."""
        actions, chances = clone_mix(self.network, view.holding, view.public.board_mask, view.betting)
        return {
            int(action): float(chance) for action, chance in zip(actions, chances, strict=True) if chance > 0
        }
