"""Bluffr's own strategy, from the book and the blueprint, in the model's three moves and three sizes."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.blueprint.file import Blueprint
from engine.blueprint.policy import MAX_ACTIONS, Policy, blueprint_mix, locate
from engine.cards.holdings import HOLDING_MASKS
from engine.game.rules import CALL, Betting, start_hand
from engine.game.view import Public
from engine.kernel import kernel
from engine.modelling.choices import BIG, CALLS, SMALL, move_of, size_of
from engine.modelling.features import holding_features


class Suggestion(NamedTuple):
    """One decision, for some holdings."""

    features: Floats  # [holding, feature]
    moves: Floats  # [holding, move]
    sizes: Floats  # [holding, size], given a raise


def reference_at(blueprint: Blueprint, public: Public, holdings: Ints, seed: int = 0) -> Suggestion:
    """`seed` decides how the blueprint reads a bet that is off its menu."""
    policy, betting, board_mask = blueprint.policy, public.betting, public.board_mask
    start, history = start_hand(public.stacks, ante=public.ante), np.array(public.actions, np.int64)
    mixes = _grouped_mixes(policy, start, history, betting, seed, board_mask, public.texture, holdings)
    return Suggestion(holding_features(policy.grouping.equities, betting, board_mask, holdings), *mixes)


@kernel
def _grouped_mixes(
    policy: Policy,
    start: Betting,
    history: Ints,
    betting: Betting,
    seed: int,
    board_mask: int,
    texture: int,
    holdings: Ints,
) -> tuple[Floats, Floats]:
    moves, sizes = np.zeros((len(holdings), 3), np.float32), np.zeros((len(holdings), 3), np.float32)
    actions, mix = np.empty(MAX_ACTIONS, np.int64), np.empty(MAX_ACTIONS)
    place = locate(policy, start, history, betting, seed)
    for row, holding in enumerate(holdings):
        raising = 0.0
        if HOLDING_MASKS[holding] & board_mask:
            moves[row, CALLS] = 1
        else:
            for index in range(
                blueprint_mix(policy, place, betting, holding, board_mask, texture, actions, mix)
            ):
                moves[row, move_of(actions[index])] += mix[index]
                if actions[index] > CALL:
                    sizes[row, size_of(betting, actions[index])] += mix[index]
                    raising += mix[index]
        for size in range(3):
            sizes[row, size] = sizes[row, size] / raising if raising else 0.5 * (size in (SMALL, BIG))
    return moves, sizes
