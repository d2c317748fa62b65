"""The answer: named options, a sampled choice, and how sure Bluffr is."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log
from typing import Literal

import numpy as np

from engine.arrays import Floats
from engine.game.dice import pick, roll
from engine.game.mix import RangeMix
from engine.game.rules import CALL, Betting, all_in_to, min_raise_to, pot_after_call, pot_fraction
from engine.game.view import Public
from engine.game.words import action_word, street_total

Source = Literal["blueprint", "search"]

_SIZE_NAMES = {
    0.25: "quarter pot",
    1 / 3: "third pot",
    0.5: "half pot",
    2 / 3: "two-thirds pot",
    1: "pot",
    1.5: "1.5 pots",
    2: "2 pots",
}


@dataclass(frozen=True)
class Option:
    name: str  # such as "bet half pot"
    action: str  # fold, check, call, bet or raise
    to: int  # the player's chips on this street afterwards
    probability: float
    move: int  # the action as the rules number it


@dataclass(frozen=True)
class WholeRange:
    """What Bluffr would do with every holding. None of it depends on the one that it has."""

    options: tuple[Option, ...]
    mix: RangeMix
    weights: Floats


@dataclass(frozen=True)
class Answer:
    options: tuple[Option, ...]
    choice: Option
    confidence: float
    source: Source
    plain: tuple[Option, ...]  # the options before dials and reads
    reasons: tuple[str, ...] = ()  # why the two differ; they give the hand away
    whole_range: WholeRange | None = None


def name_options(
    betting: Betting, actions: Iterable[int], probabilities: Iterable[float]
) -> tuple[Option, ...]:
    """The actions that are ever played."""
    return tuple(
        Option(
            option_name(betting, move),
            action_word(betting, move),
            street_total(betting, move),
            float(share),
            move,
        )
        for move, share in zip(map(int, actions), probabilities, strict=True)
        if share > 0
    )


def option_name(betting: Betting, action: int) -> str:
    word = action_word(betting, action)
    if action <= CALL:
        return word
    if action >= all_in_to(betting):
        return f"{word} all-in"
    fraction = pot_fraction(betting, action)
    for size, name in _SIZE_NAMES.items():
        if abs(fraction - size) * pot_after_call(betting) <= 0.5:
            return f"{word} {name}"
    return f"{word} minimum" if action == min_raise_to(betting) else f"{word} {fraction:.0%} pot"


def confidence(options: tuple[Option, ...]) -> float:
    """One minus the normalised entropy: 1 for a pure choice, 0 for an even split."""
    if len(options) == 1:
        return 1.0
    entropy = -sum(option.probability * log(option.probability) for option in options)
    return max(1 - entropy / log(len(options)), 0.0)


def choose(options: tuple[Option, ...], public: Public, seed: int) -> Option:
    return options[
        pick(np.array([option.probability for option in options]), roll(seed, len(public.actions)))
    ]


def summarise_range(betting: Betting, mix: RangeMix, weights: Floats) -> WholeRange:
    totals = (mix.probabilities * weights).sum(axis=1, dtype=np.float64)
    return WholeRange(name_options(betting, mix.actions, totals / totals.sum()), mix, weights)
