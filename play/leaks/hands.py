"""The stored hands that a report is about."""

from django.db.models import QuerySet

from engine.modelling.evidence import SeenHand, seen_hand, suits_a_model
from play.leaks.models import LeakReport, Subject
from play.models import Hand
from play.review.models import Entry
from play.review.records import record_for

LATEST_HANDS = 5000

# An assisted hand says nothing of a player's habits.
_PLAYED_HERE = (Hand.Kind.PLAYED, Hand.Kind.MATCH, Hand.Kind.PRACTICE)


def entries_of(report: LeakReport) -> QuerySet[Entry]:
    entries = Entry.objects.filter(player=report.player_id, big_table=False)
    if report.subject == Subject.HERE:
        return entries.filter(kind__in=_PLAYED_HERE, hand__ante=0)
    imported = entries.filter(kind=Hand.Kind.IMPORTED)
    is_own = report.subject == Subject.IMPORTED
    return imported if is_own else imported.filter(opponent=report.opponent, site=report.site)


def seen_hands(report: LeakReport) -> list[SeenHand]:
    """The latest first, each labelled with its number."""
    latest = entries_of(report).order_by("-played_at", "-pk")[:LATEST_HANDS]
    hands = (
        Hand.objects.filter(pk__in=latest.values("pk"))
        .order_by("-started_at", "-pk")
        .defer("decisions", "setup")
    )
    if report.subject == Subject.HERE:
        return [SeenHand(hand.public, hand.seat, hand.holes[hand.seat], label=str(hand.pk)) for hand in hands]
    records = ((hand, record_for(hand)) for hand in hands.select_related("original"))
    return [
        seen_hand(record, hand.seat ^ (report.subject == Subject.OPPONENT), str(hand.pk))
        for hand, record in records
        if suits_a_model(record)
    ]
