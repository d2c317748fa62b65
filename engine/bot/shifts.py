"""The only ways in which dials and reads move probability.

A mix here is two arrays cut to the same length: distinct legal actions in ascending order, and their
probabilities. No shift adds to an all-in bet or raise, or leaves an action rarer than Bluffr ever plays.
"""

from engine.arrays import Doubles, Ints
from engine.blueprint.guards import RAREST_PLAYED, is_sliver
from engine.game.rules import CALL, FOLD, Betting, all_in_to, pot_fraction
from engine.kernel import kernel

NOWHERE = -1  # in place of the index of an action that the menu lacks


@kernel(_nrt=False)
def call_index(actions: Ints) -> int:
    return 1 if actions[0] == FOLD else 0


@kernel(_nrt=False)
def fold_index(betting: Betting, actions: Ints) -> int:
    """Where a hand that gives up goes. That is the call when it is free, or as good as free."""
    return 0 if actions[0] == FOLD and not is_sliver(betting) else call_index(actions)


@kernel(_nrt=False)
def sized_index(betting: Betting, actions: Ints, size: float) -> int:
    """The bet or raise short of all-in that is nearest to a fraction of the pot."""
    found, nearest = NOWHERE, 0.0
    for index in range(len(actions)):
        if CALL < actions[index] < all_in_to(betting):
            distance = abs(pot_fraction(betting, actions[index]) - size)
            if found == NOWHERE or distance < nearest:
                found, nearest = index, distance
    return found


@kernel(_nrt=False)
def usual_index(betting: Betting, actions: Ints, mix: Doubles, size: float) -> int:
    """The bet or raise short of all-in that the mix likes best. `size` decides if it likes none."""
    found = sized_index(betting, actions, size)
    for index in range(len(actions)):
        if CALL < actions[index] < all_in_to(betting) and mix[index] > mix[found]:
            found = index
    return found


@kernel(_nrt=False)
def shift(mix: Doubles, source: int, target: int, share: float) -> None:
    """Move a share of one action's probability to another."""
    if target in (NOWHERE, source) or share <= 0:
        return
    left = mix[source] * (1 - share)
    if left < RAREST_PLAYED:
        left = min(RAREST_PLAYED, mix[source]) if left > RAREST_PLAYED / 2 else 0.0
    if mix[target] + (mix[source] - left) >= RAREST_PLAYED:
        mix[target] += mix[source] - left
        mix[source] = left


@kernel(_nrt=False)
def shift_bets(actions: Ints, mix: Doubles, target: int, share: float) -> None:
    """Move a share of every bet and raise to the fold or the call."""
    for index in range(call_index(actions) + 1, len(actions)):
        shift(mix, index, target, share)
