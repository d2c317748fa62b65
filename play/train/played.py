"""A decision from one of the player's own finished hands, as a spot to drill."""

from dataclasses import replace

from engine.cards.range_text import format_range
from engine.drills.spots import DrillSpot
from engine.errors import InputError
from engine.game.rules import FLOP
from engine.histories.terms import with_antes
from engine.histories.views import decisions
from play.models import Player
from play.review.assumed_ranges import flop_ranges_of
from play.review.big_preflop import with_true_flop
from play.review.models import Entry
from play.review.rakes import rake_for
from play.review.records import record_for
from play.train.mistakes import RETURNING


def played_decision(player: Player, hand: int, number: int | None) -> tuple[DrillSpot, int, int | None]:
    """The spot as Review grades it, the holding, and the action if that was graded a mistake."""
    entry = Entry.objects.filter(player=player, pk=hand).select_related("hand").first()
    if not entry:
        raise InputError(f"you have no finished hand {hand}")
    record = record_for(entry.hand)
    own = {one.position: one for one in decisions(record) if one.seat == entry.seat}
    if number is None or number not in own:
        raise InputError(f"decision: in hand {hand}, yours are {', '.join(map(str, own)) or 'none'}")
    view, action = own[number].view, own[number].action
    spot = DrillSpot(with_antes(record, with_true_flop(record, view.public)), rake=rake_for(entry, record))
    if ranges := flop_ranges_of(entry):
        spot = replace(spot, flop_ranges=tuple(map(format_range, ranges.weights)), told_from=FLOP)
    was_wrong = entry.graded.filter(number=number, mark__gte=RETURNING).exists()
    return spot, view.holding, action if was_wrong else None
