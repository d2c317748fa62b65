"""Deleting many hands without keeping the tables waiting."""

import time

from django.db.models import QuerySet

from play.models import Hand, Player
from play.review.models import Entry, Upload

_BATCH = 400  # hands in one transaction
_PAUSE = 0.03  # seconds between batches; SQLite's other writers only look now and then


def delete_hands(entries: QuerySet[Entry]) -> None:
    while numbers := list(entries.values_list("pk", flat=True)[:_BATCH]):
        Hand.objects.filter(pk__in=numbers).only("pk").delete()
        if len(numbers) == _BATCH:
            time.sleep(_PAUSE)


def delete_account(player: Player) -> None:
    Upload.objects.filter(player=player).update(done=True)
    delete_hands(Entry.objects.filter(player=player))
    player.delete()
