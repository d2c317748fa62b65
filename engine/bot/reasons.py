"""Why the played mix differs from the plain one, from the steps' reports. These words give the hand away."""

from collections.abc import Iterable, Iterator

import numpy as np

from engine.bot.dials import CENTRED, Dials
from engine.bot.leans import leans_at
from engine.bot.reads.rates import RATE_COUNT
from engine.bot.reads.read import Read
from engine.bot.reads.report import describe_rate
from engine.bot.reads.state import HANDS, LEANS
from engine.bot.steps import Context, MixChange
from engine.game.rules import Betting
from engine.game.words import action_word

_VERBS = {"fold": "folds", "check": "checks", "call": "calls with", "bet": "bets", "raise": "raises"}


def explain(
    changes: Iterable[MixChange], actions: tuple[int, ...], context: Context, read: Read | None
) -> Iterator[str]:
    """A sentence for each cause of each change to one holding's mix."""
    betting = context.public.betting
    for change in changes:
        effect, lean = _effect(change, actions, betting), getattr(context.leans, change.step)
        if change.step in Dials._fields:
            yield f"With {change.step} at {lean:+g}, Bluffr {effect}."
        elif change.step == "response":
            yield f"The solver's response to you counts on winning after the flop, so Bluffr {effect}."
        elif read:
            for rate in range(RATE_COUNT):
                alone = read.state.copy()
                alone[LEANS:HANDS] *= np.arange(RATE_COUNT) == rate
                if lean * getattr(leans_at(betting, CENTRED, alone), change.step) > 0:
                    yield f"{describe_rate(read, rate)}, so Bluffr {effect}."


def _effect(change: MixChange, actions: tuple[int, ...], betting: Betting) -> str:
    moved, words = (change.after - change.before)[:, 0], np.array([action_word(betting, a) for a in actions])
    gain, word = max((moved[words == word].sum(), word) for word in words)
    if gain > 1e-6:
        return f"{_VERBS[word]} this hand more often"
    return f"{_VERBS[words[-1]]} {'more' if moved @ actions > 0 else 'less'} with this hand"
