"""Deleting many hands without keeping the tables waiting."""

import time
from collections import defaultdict

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Greatest

from play.models import Hand, Player
from play.review.models import Entry, Repeat, Upload

_BATCH = 400  # hands in one transaction
_PAUSE = 0.03  # seconds between batches; SQLite's other writers only look now and then


def remove_upload(upload: Upload) -> tuple[int, int]:
    """Returns how many of the hands that it added are deleted, and how many stay with another upload."""
    Upload.objects.filter(pk=upload.pk).update(done=True)
    entries = Entry.objects.filter(upload=upload)
    deleted = kept = 0
    while numbers := list(entries.values_list("pk", flat=True)[:_BATCH]):
        with transaction.atomic():
            held = _hand_over(numbers)
            _delete(list(set(numbers) - held))
        deleted, kept = deleted + len(numbers) - len(held), kept + len(held)
        _pause_after(numbers)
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
    while numbers := list(entries.values_list("pk", flat=True)[:_BATCH]):
        _delete(numbers)
        _pause_after(numbers)


def _delete(numbers: list[int]) -> None:
    Hand.objects.filter(pk__in=numbers).only("pk").delete()


def _pause_after(numbers: list[int]) -> None:
    if len(numbers) == _BATCH:
        time.sleep(_PAUSE)


def delete_account(player: Player) -> None:
    Upload.objects.filter(player=player).update(done=True)
    delete_hands(Entry.objects.filter(player=player))
    player.delete()
