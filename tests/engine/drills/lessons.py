"""Lessons that several tests share."""

from functools import cache

import numpy as np

from engine.blueprint.file import load_blueprint
from engine.cards.deck import parse_cards
from engine.cards.range_text import parse_range
from engine.drills.lesson import Consequence, build_lesson, solve_lesson
from engine.drills.spots import DrillSpot, checked_to
from engine.game.mix import RangeMix
from engine.game.rules import CALL, FOLD, RIVER
from engine.game.view import Public

DEEP = (10_000, 10_000)
# So short that every street solves at once.
SHORT_RIVER = Public((600, 600), parse_cards("Ks9d5c2hJd"), (CALL,) * 7)


@cache
def lesson_at(public, menu="one"):
    return solve_lesson(DrillSpot(public, menu), load_blueprint())


def closed_form(facing_bet):
    """A river with a pot and a stack of 10. Three nut hands and six of air face six bluff-catchers.

    The nuts and a quarter of the air bet the pot, and are called half of the time.
    """
    board, nuts, air, catchers = parse_cards("Ks9d5c2hJd"), *map(parse_range, ("QhTh,QsTs,QcTc", "33", "88"))
    bets = nuts + air / 4
    calls = RangeMix((FOLD, CALL), np.full((2, len(nuts)), 0.5, np.float32))
    spot = DrillSpot(checked_to(RIVER, 1000, (1000, 1000), board, (1000,) if facing_bet else ()))
    if facing_bet:
        level = Consequence(np.zeros(len(nuts), np.float32), None)
        return build_lesson(spot, (catchers, bets), calls, {FOLD: level, CALL: level}, 0.0)
    outcomes = {CALL: Consequence(1000 * nuts, None), 1000: Consequence(1500 * nuts, calls)}
    return build_lesson(
        spot, (nuts + air, catchers), RangeMix((CALL, 1000), np.array([1 - bets, bets])), outcomes, 0.0
    )
