"""The app, and the account changes that close a player's sockets."""

from functools import partial
from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.http import HttpRequest


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        user_logged_out.connect(_on_sign_out)
        post_save.connect(_on_save, self.get_model("Player"))
        post_delete.connect(_on_delete, self.get_model("Player"))


def close_sockets(player_id: int) -> None:
    from play.table.room import room

    transaction.on_commit(partial(room.sign_out, player_id))


def _on_sign_out(request: HttpRequest, user: Any, **_: Any) -> None:
    if user is not None:
        # Django would end the session only after this signal, which leaves a moment to connect again.
        request.session.flush()
        close_sockets(user.pk)


def _on_save(instance: Any, created: bool, **_: Any) -> None:
    new_password = instance._password is not None
    if not created and (new_password or not instance.is_active):
        close_sockets(instance.pk)


def _on_delete(instance: Any, **_: Any) -> None:
    close_sockets(instance.pk)
