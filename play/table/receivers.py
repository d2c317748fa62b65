"""The account changes that close a player's sockets."""

from functools import partial
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils import timezone

from play.models import Player


def _close_sockets(player_id: int) -> None:
    # Imported here, so that management commands do not wait for the engine to load.
    from play.table.room import room

    transaction.on_commit(partial(room.sign_out, player_id))


@receiver(post_delete, sender=Session)
def end_with_the_session(instance: Session, **_: Any) -> None:
    """Signing out ends a session, and so does signing in as somebody else, through any form."""
    if instance.expire_date > timezone.now() and (player_id := instance.get_decoded().get(SESSION_KEY)):
        _close_sockets(int(player_id))


@receiver(post_save, sender=Player)
def end_with_the_password(instance: Any, created: bool, **_: Any) -> None:
    new_password = instance._password is not None
    if not created and (new_password or not instance.is_active):
        _close_sockets(instance.pk)


@receiver(post_delete, sender=Player)
def end_with_the_player(instance: Player, **_: Any) -> None:
    _close_sockets(instance.pk)
