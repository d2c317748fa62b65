"""Deleting many hands without keeping the tables waiting."""

import time
from collections import defaultdict
from collections.abc import Iterator

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from play.models import Hand, Player
from play.review.models import Entry, Repeat, Upload

_BATCH = 100  # hands in one transaction, for which every table waits


def remove_upload(upload: Upload) -> tuple[int, int]:
    """Returns how many of the hands that it added are deleted, and how many stay with another upload."""
    Upload.objects.filter(pk=upload.pk).update(done=True)
    entries = Entry.objects.filter(upload=upload)
    deleted = kept = 0
    for numbers in _batches(entries):
        with transaction.atomic():
            held = _hand_over(numbers)
            _delete(list(set(numbers) - held))
        deleted, kept = deleted + len(numbers) - len(held), kept + len(held)
    upload.delete()
    return deleted, kept


def _hand_over(numbers: list[int]) -> set[int]:
    """Give each of these hands to the newest other upload that holds it. Returns those that had one."""
    heirs = dict(Repeat.objects.filter(entry__in=numbers).order_by("upload").values_list("entry", "upload"))
    inherited = defaultdict(list)
    for number, heir in heirs.items():
        inherited[heir].append(number)
    for heir, hands in inherited.items():
        Entry.objects.filter(pk__in=hands).update(upload=heir)
        Repeat.objects.filter(upload=heir, entry__in=hands).delete()
        # Each was counted there as already here, or else as corrected.
        Upload.objects.filter(pk=heir).update(
            added=F("added") + len(hands),
            known=Greatest(F("known") - len(hands), 0),
            corrected=Greatest(F("corrected") - Greatest(len(hands) - F("known"), 0), 0),
        )
    return set(heirs)


def delete_hands(entries: QuerySet[Entry]) -> None:
    for numbers in _batches(entries):
        _delete(numbers)


def _delete(numbers: list[int]) -> None:
    Hand.objects.filter(pk__in=numbers).only("pk").delete()


def _batches(entries: QuerySet[Entry]) -> Iterator[list[int]]:
    """Until none is left. SQLite has no line of writers: each naps between tries, longer the longer it has
    waited. So the pause after a batch is as long as the batch, which outlasts any nap.
    """
    while numbers := list(entries.values_list("pk", flat=True)[:_BATCH]):
        began = time.monotonic()
        yield numbers
        if len(numbers) == _BATCH and connection.vendor == "sqlite":
            time.sleep(time.monotonic() - began)


def delete_account(player: Player) -> None:
    Upload.objects.filter(player=player).update(done=True)
    delete_hands(Entry.objects.filter(player=player))
    player.delete()
