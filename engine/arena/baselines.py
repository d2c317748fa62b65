"""Four players that never look at their cards."""

from engine.arrays import Doubles, Ints
from engine.game.rules import CALL, FOLD, Betting, all_in_to, can_raise, min_raise_to, raise_by_pot, to_call
from engine.kernel import kernel

ALWAYS_FOLD, ALWAYS_CALL, ALWAYS_RAISE, RANDOM = range(4)

BASELINES = {
    "always-fold": (ALWAYS_FOLD, "Checks when it can, and otherwise folds."),
    "always-call": (ALWAYS_CALL, "Checks or calls."),
    "always-raise": (ALWAYS_RAISE, "Bets or raises the pot, all-in when that is less; calls an all-in."),
    "random": (RANDOM, "Folds, calls or raises with equal chance where legal, to any legal size."),
}


@kernel
def baseline_mix(kind: int, betting: Betting, uniform: float, actions: Ints, probabilities: Doubles) -> int:
    """Fill in a mix and return its length. `uniform` is a roll, which sizes the random player's raise."""
    count = 0
    if to_call(betting) > 0 and kind in (ALWAYS_FOLD, RANDOM):
        actions[count] = FOLD
        count += 1
    raises = can_raise(betting) and kind in (ALWAYS_RAISE, RANDOM)
    if kind == RANDOM or not (count or raises):
        actions[count] = CALL
        count += 1
    if raises:
        least = min_raise_to(betting)
        any_size = least + int(uniform * (all_in_to(betting) - least + 1))
        actions[count] = any_size if kind == RANDOM else raise_by_pot(betting, 1.0)
        count += 1
    for place in range(count):
        probabilities[place] = 1 / count
    return count
