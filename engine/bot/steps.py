"""From a solved mix to the one that is played: named steps in a fixed order, which report what they change.

The sound steps make a solve fit to play, and the belief keeps their result. The leans then stray from it on
purpose. The blueprint's mixes come already guarded, and take only the leans.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Floats, Ints
from engine.blueprint.guards import RAREST_PLAYED, guard_range
from engine.bot.leans import Leans, lean_range
from engine.cards.dominance import DOMINATES
from engine.cards.equity_table import TOP_LEVEL, board_levels, load_equity_table
from engine.cards.holdings import COMBINATIONS, HOLDING_COUNT, STARTING_HAND, by_starting_hand
from engine.game.mix import RangeMix, Ranges
from engine.game.rules import CALL, FOLD, PREFLOP, pot_after_call, to_call
from engine.game.view import Public
from engine.solver.equity import range_equities

AIR = 0.5  # equity against a random hand, below which a holding is air
HOPELESS = 0.5  # of the equity that a call needs


class Solved(NamedTuple):
    values: Floats  # [action, holding]: chips from here on
    ranges: Ranges


class Context(NamedTuple):
    public: Public
    solved: Solved | None = None  # for the sound steps
    leans: Leans = Leans()
    holdings: Ints = np.arange(HOLDING_COUNT)  # whose columns the mix has; the sound steps need them all


class MixChange(NamedTuple):
    step: str
    before: Floats  # [action, holding]
    after: Floats


MixStep = Callable[[RangeMix, Context], Floats]


def pooling(mix: RangeMix, context: Context) -> Floats:
    """A bluff spread thinly over five sizes would be dropped whole, so it moves to its likeliest size."""
    pooled = mix.probabilities.copy()
    if len(raises := pooled[bisect(mix.actions, CALL) :]):
        likeliest, rare = raises.argmax(axis=0), raises * (raises < RAREST_PLAYED)
        raises -= rare
        raises[likeliest, context.holdings] += rare.sum(axis=0)
    return pooled


def kicker_order(mix: RangeMix, context: Context) -> Floats:
    """No hand calls a preflop shove more often than one that dominates it.

    A solve breaks that order where values nearly tie, which gains nothing against a range that is a guess.
    """
    if not context.solved or context.public.betting.street != PREFLOP or mix.actions != (FOLD, CALL):
        return mix.probabilities
    calls, values = (
        by_starting_hand(own[1]) / COMBINATIONS for own in (mix.probabilities, context.solved.values)
    )

    def most_below(figures: Doubles) -> Doubles:
        return np.asarray(np.where(DOMINATES, figures, -np.inf).max(axis=1))

    def least_above(figures: Doubles) -> Doubles:
        return np.asarray(np.where(DOMINATES.T, figures, np.inf).min(axis=1))

    ordered = np.where(most_below(values) + least_above(values) > 0, most_below(calls), least_above(calls))
    return np.array([1 - ordered, ordered], np.float32)[:, STARTING_HAND]


def guards(mix: RangeMix, context: Context) -> Floats:
    """No howlers and no rare actions, by the same rules as the blueprint's."""
    guarded, public = mix.probabilities.copy(), context.public
    guard_range(load_equity_table(), public.betting, public.board_mask, np.array(mix.actions), guarded)
    return guarded


def hopeless_calls(mix: RangeMix, context: Context) -> Floats:
    """Air does not call a raise far short of the odds: such lines count too little in a solve to settle."""
    public, betting = context.public, context.public.betting
    if not context.solved or betting.raises < 2 or betting.street == PREFLOP:
        return mix.probabilities
    equities = range_equities(public.board, context.solved.ranges[1 - betting.actor])
    is_air = board_levels(load_equity_table(), public.board_mask) / TOP_LEVEL < AIR
    folded = mix.probabilities[1] * (
        is_air & (equities * pot_after_call(betting) < HOPELESS * to_call(betting))
    )
    return np.vstack([mix.probabilities[0] + folded, mix.probabilities[1] - folded, mix.probabilities[2:]])


def _lean(name: str) -> MixStep:
    def step(mix: RangeMix, context: Context) -> Floats:
        leans = context.leans
        alone = Leans(weight=leans.weight, preflop=leans.preflop)._replace(**{name: getattr(leans, name)})
        return lean_range(alone, context.public, mix, context.holdings)

    return step


STEPS: tuple[tuple[str, MixStep], ...] = (
    ("pooling", pooling),
    ("kicker order", kicker_order),
    ("guards", guards),
    ("hopeless calls", hopeless_calls),
    # The read's pushes come last, so that they can undo a dial's lean that this opponent would punish.
    *((name, _lean(name)) for name in ("response", "aggression", "looseness", "calls", "bluffs")),
)
SOUND_STEPS, LEAN_STEPS = STEPS[:-5], STEPS[-5:]


def apply_steps(
    steps: Sequence[tuple[str, MixStep]], mix: RangeMix, context: Context
) -> tuple[RangeMix, list[MixChange]]:
    changes = []
    for name, step in steps:
        before, mix = mix.probabilities, RangeMix(mix.actions, step(mix, context))
        if not np.array_equal(before, mix.probabilities):
            changes.append(MixChange(name, before, mix.probabilities))
    return mix, changes
