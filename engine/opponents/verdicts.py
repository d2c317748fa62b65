"""A decision as a list of rules tried in order, each taking part of the probability that is left."""

from typing import NamedTuple

from engine.arrays import Doubles, Ints
from engine.game.rules import Betting, all_in_to, effective_stack, raise_by_pot
from engine.kernel import kernel

_COMMITTING_PART = 0.55  # a raise that puts in this much of the stack goes all-in instead


class Verdicts(NamedTuple):
    """Both arrays are [rule]."""

    actions: Ints
    chances: Doubles


@kernel
def fire(verdicts: Verdicts, left: float, rule: int, action: int, chance: float) -> float:
    """Give a rule its chance out of what is `left`, and return what is left after it."""
    taken = left * min(max(chance, 0.0), 1.0)
    verdicts.actions[rule] = action
    verdicts.chances[rule] += taken
    return left - taken


@kernel
def within(standing: float, share: float, whim: float) -> float:
    """1 for a hand well inside the best `share`, 0 well outside it, and a slope across the edge."""
    if share <= 0:
        return 0.0
    return min(max(0.5 + (share - standing) / (2 * whim * share), 0.0), 1.0)


@kernel
def sized(betting: Betting, fraction: float) -> int:
    """A bet or raise by a fraction of the pot, or all-in if it would leave too little to play with."""
    action = raise_by_pot(betting, fraction)
    earlier = betting.spent[betting.actor] - betting.bets[betting.actor]
    if earlier + action >= _COMMITTING_PART * (earlier + effective_stack(betting)):
        return all_in_to(betting)
    return action
