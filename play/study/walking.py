"""Walking one street of a strategy, for the page."""

from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Doubles, Floats
from engine.cards.deck import format_cards, mask_of
from engine.cards.holdings import any_two
from engine.cards.range_text import format_range
from engine.errors import InputError
from engine.game.mix import RangeMix, Ranges, reach_after
from engine.game.options import Option
from engine.game.rules import (
    CALL,
    NOBODY,
    PREFLOP,
    Betting,
    all_in_to,
    apply,
    effective_stack,
    is_over,
    pot,
    pot_fraction,
)
from engine.game.tree import Line
from engine.game.words import format_big_blinds
from engine.solver.equity import compatible_weight
from engine.solver.runouts import Cards

_TYPED_DECIMALS, _SENT_DECIMALS = 3, 4


class Walk(NamedTuple):
    line: Line
    betting: Betting
    ranges: Ranges
    mix: RangeMix | None  # None where the street's betting is over
    trail: list[dict[str, Any]]  # each decision passed, and the one reached
    frequency: float


def walk(start: Betting, ranges: Ranges, mix_at: Callable[[Line], RangeMix], wanted: Line) -> Walk:
    """Follow as much of a line as the strategy has actions for."""
    betting, every_deal, mix_at = start, _deals(ranges)[0].sum(), cache(mix_at)
    line: Line = ()
    trail = []
    while True:
        here, mix = reach_after(start, ranges, line, mix_at), None
        if not is_over(betting) and betting.street == start.street:
            mix = mix_at(line)
            trail.append(trail_step(betting, mix, here))
        if mix is None or len(line) == len(wanted) or (action := wanted[len(line)]) not in mix.actions:
            return Walk(line, betting, here, mix, trail, float(_deals(here)[0].sum() / every_deal))
        line, betting = (*line, action), apply(betting, action)


def trail_step(betting: Betting, mix: RangeMix, ranges: Ranges) -> dict[str, Any]:
    return {"seat": betting.actor, "options": _options(betting, mix, _deals(ranges)[betting.actor])}


def describe_walk(end: Walk, board: Cards) -> dict[str, Any]:
    """For static/study/explorer.js. Each list of numbers is by holding."""
    ending = "fold" if end.betting.folder != NOBODY else "showdown" if is_over(end.betting) else "street"
    return {
        "board": format_cards(board, " ").split(),
        "line": end.line,
        "trail": end.trail,
        "actor": end.betting.actor if end.mix else None,
        "ending": None if end.mix else ending,
        "pot": pot(end.betting),
        "frequency": end.frequency,
        "ranges": [rounded(weights / (weights.max() or 1)) for weights in end.ranges],
        # How likely each holding is, given the cards that the other range holds.
        "likelihoods": [rounded(deals / (deals.max() or 1)) for deals in _deals(end.ranges)],
        "mix": rounded(end.mix.probabilities) if end.mix else None,
    }


def rounded(numbers: Floats | Doubles) -> Any:
    return np.round(numbers.astype(np.float64), _SENT_DECIMALS).tolist()


def spot_fields(betting: Betting, board: Cards, ranges: Ranges) -> dict[str, str]:
    """The form's fields for a street that is about to begin."""
    texts = []
    for weights in ranges:
        largest = (weights * any_two(mask_of(board))).max()
        if largest == 0:
            raise InputError("no hand plays this line, so there is nothing to solve")
        texts.append(format_range(np.round(np.minimum(weights / largest, 1), _TYPED_DECIMALS)))
    return {
        "board": format_cards(board, " "),
        "pot": format_big_blinds(pot(betting)),
        "stack": format_big_blinds(effective_stack(betting)),
        "oop_range": texts[0],
        "ip_range": texts[1],
    }


def _deals(ranges: Ranges) -> list[Doubles]:
    return [ranges[seat] * compatible_weight(ranges[1 - seat]) for seat in range(2)]


def _options(betting: Betting, mix: RangeMix, deals: Doubles) -> list[dict[str, Any]]:
    shares = (mix.probabilities * deals).sum(axis=1) / (deals.sum() or 1)
    options = (
        Option.of(betting, *each, size=_in_percent) for each in zip(mix.actions, shares.tolist(), strict=True)
    )
    return [asdict(option) | {"name": _short_name(betting, option)} for option in options]


def _short_name(betting: Betting, option: Option) -> str:
    is_limp = option.move == CALL and betting.street == PREFLOP and not betting.moves
    return "limp" if is_limp else "all-in" if option.name.endswith("all-in") else option.name


def _in_percent(betting: Betting, action: int) -> str:
    if action >= all_in_to(betting):
        return "all-in"
    return "" if betting.street == PREFLOP else f"{pot_fraction(betting, action):.0%}"
