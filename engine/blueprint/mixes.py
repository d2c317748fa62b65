"""What the blueprint does with every holding at once, and how likely that makes an action."""

from bisect import bisect

import numpy as np

from engine.arrays import Doubles, Floats, Ints
from engine.blueprint.file import Blueprint
from engine.blueprint.policy import MAX_ACTIONS, Policy, blueprint_mix, locate
from engine.blueprint.translation import Place, chance_of_smaller
from engine.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from engine.game.mix import RangeMix
from engine.game.rules import CALL, PREFLOP, Betting, all_in_to, pot_fraction
from engine.game.view import Public, View
from engine.kernel import kernel

# How much a raise of one size says about the holdings that raise by others. Without it, a size that the
# blueprint never uses would leave no range at all.
_OTHER_SIZES = 0.02


def holding_mix(blueprint: Blueprint, view: View, seed: int) -> tuple[Ints, Doubles]:
    """The menu and one holding's probabilities. `seed` is the player's dice for the whole hand."""
    public = view.public
    actions, mix = np.empty(MAX_ACTIONS, np.int64), np.empty(MAX_ACTIONS)
    place = _place(blueprint, public, seed)
    count = blueprint_mix(
        blueprint.policy, place, public.betting, view.holding, public.board_mask, public.texture, actions, mix
    )
    return actions[:count], mix[:count]


def range_mix(blueprint: Blueprint, public: Public, seed: int) -> RangeMix:
    """The same for every holding. One that the board blocks gets zeros."""
    actions, mixes = np.empty(MAX_ACTIONS, np.int64), np.zeros((MAX_ACTIONS, HOLDING_COUNT), np.float32)
    count = _mix_all(
        blueprint.policy,
        _place(blueprint, public, seed),
        public.betting,
        public.board_mask,
        public.texture,
        actions,
        mixes,
    )
    return RangeMix(tuple(actions[:count].tolist()), mixes[:count])


def likelihood(mix: RangeMix, betting: Betting, action: int) -> Floats:
    """[holding]: how likely an action is. A size off the menu blends the two around it, or preflop all."""
    if action <= CALL:
        return mix.chances(action if action in mix.actions else CALL)
    action = min(action, all_in_to(betting), max(mix.actions))
    raises: Floats = mix.probabilities[bisect(mix.actions, CALL) :].sum(axis=0)
    if betting.street == PREFLOP and action not in mix.actions:
        return raises
    larger = int(np.searchsorted(mix.actions, action))
    blend = mix.probabilities[larger]
    if mix.actions[larger] != action:
        smaller = mix.actions[larger - 1]
        low = pot_fraction(betting, smaller) if smaller > CALL else 0.0
        share = chance_of_smaller(
            low, pot_fraction(betting, action), pot_fraction(betting, mix.actions[larger])
        )
        blend = share * mix.probabilities[larger - 1] + (1 - share) * blend
    return np.asarray((1 - _OTHER_SIZES) * blend + _OTHER_SIZES * raises, np.float32)


def _place(blueprint: Blueprint, public: Public, seed: int) -> Place:
    return locate(
        blueprint.policy, public.rewind(0).betting, np.array(public.actions, np.int64), public.betting, seed
    )


@kernel
def _mix_all(
    policy: Policy,
    place: Place,
    betting: Betting,
    board_mask: int,
    texture: int,
    actions: Ints,
    mixes: Floats,
) -> int:
    mix = np.empty(MAX_ACTIONS)
    count = 0
    for holding in range(HOLDING_COUNT):
        if not HOLDING_MASKS[holding] & board_mask:
            count = blueprint_mix(policy, place, betting, holding, board_mask, texture, actions, mix)
            for index in range(count):
                mixes[index, holding] = mix[index]
    return count
