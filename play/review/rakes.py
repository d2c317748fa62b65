"""The rake that a hand is graded with."""

from engine.game.rake import NO_RAKE, Rake
from engine.histories.record import HandRecord
from engine.histories.terms import game_of, rake_of
from play.models import Hand
from play.review.models import Entry
from play.review.records import record_for

_NEIGHBOURS = 15  # hands on each side


def rake_for(entry: Entry, record: HandRecord) -> Rake:
    """From the hand and those around it at the same stakes: one that ends before the flop shows no rake."""
    if entry.kind != Hand.Kind.IMPORTED or record.origin.tournament:
        return NO_RAKE
    alike = Entry.objects.select_related("hand__original").filter(
        player=entry.player_id,
        kind=entry.kind,
        site=entry.site,
        stake=entry.stake,
        reached__gt=Entry.Reached.PREFLOP,
    )
    before = alike.filter(played_at__lte=entry.played_at).order_by("-played_at")[:_NEIGHBOURS]
    after = alike.filter(played_at__gt=entry.played_at).order_by("played_at")[:_NEIGHBOURS]
    others = (record_for(other.hand) for other in (*before, *after) if other.pk != entry.pk)
    return rake_of([record, *(other for other in others if game_of(other) == game_of(record))])
