"""What review does when something happens elsewhere."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from play.hands.signals import hand_finished
from play.models import Hand
from play.review.models import Upload


@receiver(hand_finished)
def enter_finished_hand(hand: Hand, **_: Any) -> None:
    # Imported here, so that management commands do not wait for the engine to load.
    from play.review.background import catch_up
    from play.review.entries import new_entry
    from play.review.records import record_for

    new_entry(hand, record_for(hand)).save()
    transaction.on_commit(lambda: catch_up.enqueue(), robust=True)


@receiver(post_delete, sender=Upload)
def delete_uploaded_file(instance: Upload, **_: Any) -> None:
    path = instance.path
    transaction.on_commit(lambda: path.unlink(missing_ok=True))
