"""A stored hand's result with the luck taken out."""

from engine.bot.luck import hand_values
from engine.cards.deck import DECK_SIZE
from engine.game.agent import Mix
from engine.game.rules import CALL, FOLD, NOBODY, is_over
from engine.histories.record import HandRecord
from engine.histories.views import public_of
from play.decisions import StoredDecision
from play.models import Hand
from play.review.models import Entry
from play.review.records import record_for

_BATCH = 50  # hands
_PASSIVE = {"fold": FOLD, "check": CALL, "call": CALL}


def adjust_some() -> bool:
    """Fill in the adjusted results of a few new hands. False when there were none."""
    entries = list(Entry.objects.filter(luck_net=None).select_related("hand").order_by("pk")[:_BATCH])
    for entry in entries:
        adjust(entry, record_for(entry.hand))
    Entry.objects.bulk_update(entries, ["all_in_net", "luck_net"])
    return bool(entries)


def adjust(entry: Entry, record: HandRecord) -> None:
    """Only the luck is measured in the engine's chips, so an imported hand keeps its rake and antes."""
    entry.all_in_net = entry.luck_net = entry.net
    public, seat = public_of(record), entry.seat
    hole, other = record.holes[seat], record.holes[1 - seat]
    if not hole or not is_over(public.betting):
        return
    imported = entry.kind == Hand.Kind.IMPORTED
    mixes = None if imported or not other else {one["number"]: _mix(one) for one in entry.hand.decisions}
    mucked = public.betting.folder == NOBODY and (not other or record.mucker != NOBODY)
    # Leaving out the hands that the other player mucked would leave out only wins. Any cards can stand in.
    spare = [card for card in range(DECK_SIZE) if card not in hole + record.board]
    other = other or (spare[0], spare[1])
    values = hand_values(public, (other, hole) if seat else (hole, other), seat, mixes)
    if not mucked:
        entry.luck_net = entry.all_in_net = entry.net + values.all_in_adjusted - values.raw
    # A site shows an observer only the cards that reach a showdown, and those are not a fair sample.
    if record.hero == seat or not record.origin.site:
        entry.luck_net += values.aivat - values.all_in_adjusted


def _mix(decision: StoredDecision) -> Mix:
    return {_PASSIVE.get(one["action"], one["to"]): one["probability"] for one in decision["options"]}
