"""The rake and the antes that a hand was played for, as a solve takes them."""

import math
from collections.abc import Iterable
from dataclasses import replace

from engine.game.rake import NO_RAKE, Rake
from engine.game.rules import BIG_BLIND
from engine.game.view import Public
from engine.histories.record import HandRecord
from engine.histories.views import DEEPEST_STACK, side_chips

_ROUNDING = 1.15  # a site rounds to the cent, so a rake that is short by less is not taken for a capped one
_LEAST_USUAL_RAKE, _USUAL_RAKE = 0.02, 0.05  # of the pot


def game_of(record: HandRecord) -> tuple[object, ...]:
    """The same for hands that are raked alike."""
    origin = record.origin
    return origin.site, origin.symbol, bool(origin.tournament), record.big_blind, record.table_size == 2


def rake_of(records: Iterable[HandRecord]) -> Rake:
    """The rate and the cap that some hands of one game show. A history gives only the amount taken."""
    raked = [
        (BIG_BLIND * record.rake / record.big_blind, BIG_BLIND * record.pot / record.big_blind)
        for record in records
        if record.rake > 0
    ]
    if not raked:
        return NO_RAKE
    most = max(rake for rake, _ in raked)
    below = [(rake, pot) for rake, pot in raked if rake < most] or [min(raked)]
    fraction = sum(rake for rake, _ in below) / sum(pot for _, pot in below)
    if fraction < _LEAST_USUAL_RAKE and below[0][0] == most:  # every pot was large enough for the cap
        fraction = _USUAL_RAKE
    is_capped = any(fraction * pot > _ROUNDING * rake for rake, pot in raked if rake == most)
    # To two digits, so that one more hand seldom changes it and solves are shared.
    return Rake(float(f"{fraction:.2g}"), round(most, 1) if is_capped else math.inf)


def with_antes(record: HandRecord, moment: Public) -> Public:
    """A moment of `public_of` with the antes in the pot. One player's ante counts half for each."""
    if record.big_table:
        return moment
    ante = min(side_chips(record) // 2, DEEPEST_STACK)
    return replace(moment, stacks=(moment.stacks[0] + ante, moment.stacks[1] + ante), ante=ante)
