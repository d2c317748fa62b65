"""Walking one street of a strategy, for the page."""

from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from engine.arrays import Doubles, Floats
from engine.cards.deck import format_cards, mask_of
from engine.cards.holdings import any_two
from engine.cards.range_text import format_shares
from engine.errors import InputError
from engine.game.mix import RangeMix, Ranges, reach_after
from engine.game.options import Option
from engine.game.rules import (
    BOARD_SIZES,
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
from engine.solver.readings import deal_weights, mean
from engine.solver.runouts import Cards
from engine.solver.spot import PLAYERS

_SENT_DECIMALS = 4


class Walk(NamedTuple):
    line: Line
    betting: Betting
    ranges: Ranges
    mix: RangeMix | None  # None where the street's betting is over
    trail: list[dict[str, Any]]  # each decision passed, and the one reached
    frequency: float


def walk(start: Betting, ranges: Ranges, mix_at: Callable[[Line], RangeMix], wanted: Line) -> Walk:
    """Follow as much of a line as the strategy has actions for."""
    betting, every_deal, mix_at = start, deal_weights(ranges)[0].sum(), cache(mix_at)
    line: Line = ()
    trail = []
    while True:
        here, mix = reach_after(start, ranges, line, mix_at), None
        if not is_over(betting) and betting.street == start.street:
            mix = mix_at(line)
            trail.append(trail_step(betting, mix, here))
        if mix is None or len(line) == len(wanted) or (action := wanted[len(line)]) not in mix.actions:
            return Walk(line, betting, here, mix, trail, float(deal_weights(here)[0].sum() / every_deal))
        line, betting = (*line, action), apply(betting, action)


def trail_step(betting: Betting, mix: RangeMix, ranges: Ranges) -> dict[str, Any]:
    shares = mean(mix.probabilities, deal_weights(ranges)[betting.actor]).tolist()
    return {"seat": betting.actor, "options": named_options(betting, mix.actions, shares)}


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
        "likelihoods": [rounded(deals / (deals.max() or 1)) for deals in deal_weights(end.ranges)],
        "rangeTexts": [format_shares(weights, mask_of(board)) for weights in end.ranges],
        "mix": rounded(end.mix.probabilities) if end.mix else None,
    }


def rounded(numbers: Floats | Doubles) -> Any:
    return np.round(numbers.astype(np.float64), _SENT_DECIMALS).tolist()


def spot_fields(betting: Betting, board: Cards, ranges: Ranges) -> dict[str, str]:
    """The form's fields for a street that is about to begin."""
    if not all((weights * any_two(mask_of(board))).any() for weights in ranges):
        raise InputError("no hand plays this line, so there is nothing to solve")
    # The newest cards block nothing yet, so that a report can put others in their place.
    texts = [format_shares(weights, mask_of(board[: BOARD_SIZES[betting.street - 1]])) for weights in ranges]
    return {
        "board": format_cards(board, " "),
        "pot": format_big_blinds(pot(betting)),
        "stack": format_big_blinds(effective_stack(betting)),
        "aggressor": "" if betting.previous_aggressor == NOBODY else PLAYERS[betting.previous_aggressor],
        "oop_range": texts[0],
        "ip_range": texts[1],
    }


def named_options(betting: Betting, actions: tuple[int, ...], shares: list[float]) -> list[dict[str, Any]]:
    options = (Option.of(betting, *each, size=_in_percent) for each in zip(actions, shares, strict=True))
    return [asdict(option) | {"name": _short_name(betting, option)} for option in options]


def _short_name(betting: Betting, option: Option) -> str:
    if option.name.endswith("all-in"):
        return "all-in"
    if betting.street == PREFLOP and option.move > CALL and betting.raises:
        return f"{betting.raises + 2}-bet"  # the big blind is the first
    return "limp" if betting.street == PREFLOP and option.move == CALL and not betting.moves else option.name


def _in_percent(betting: Betting, action: int) -> str:
    if action >= all_in_to(betting):
        return "all-in"
    return "" if betting.street == PREFLOP else f"{pot_fraction(betting, action):.0%}"
