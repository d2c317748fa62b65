"""The answer: named options, a sampled choice, and how sure Bluffr is."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import repeat
from math import log
from typing import Literal

import numpy as np

from engine.arrays import Floats
from engine.cards.holdings import any_two, by_starting_hand
from engine.game.dice import pick, roll
from engine.game.mix import RangeMix
from engine.game.options import Option
from engine.game.rules import Betting
from engine.game.view import Public

# [starting hand][option of the whole range]: thousandths of that starting hand which take the option
RangeGrid = list[list[int]]

Source = Literal["blueprint", "search"]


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
    betting: Betting,
    actions: Iterable[int],
    probabilities: Iterable[float],
    values: Iterable[float] | None = None,
) -> tuple[Option, ...]:
    """The actions that are ever played."""
    known: Iterable[float | None] = repeat(None) if values is None else values
    listed = zip(map(int, actions), map(float, probabilities), known, strict=False)
    return tuple(Option.of(betting, move, share, value) for move, share, value in listed if share > 0)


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


def range_grid(whole: WholeRange, board_mask: int) -> RangeGrid:
    """Scaled so that the starting hand most present in the range fills its cell."""
    rows = np.array([whole.mix.chances(option.move) for option in whole.options])
    shares = by_starting_hand(rows * whole.weights) / np.maximum(by_starting_hand(any_two(board_mask)), 1)
    grid: RangeGrid = np.rint(1000 * shares / shares.sum(axis=0).max()).astype(int).T.tolist()
    return grid
