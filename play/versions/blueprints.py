"""Which blueprint plays. These functions may use the database, so none runs on the event loop."""

from contextlib import suppress

from django.db import connection

from engine.blueprint.file import Blueprint, load_blueprint
from engine.errors import InputError
from play.versions.adding import register_shipped
from play.versions.models import Live, blueprint_path


class UnreadableBlueprintError(InputError):
    """An uploaded version's file is missing or damaged."""


def live_name() -> str:
    """The version that new hands begin on. It stays live until the caller's transaction ends."""
    # Django can lock a row only against everyone, which would make the tables deal one at a time.
    lock = " FOR SHARE" if connection.vendor == "postgresql" and connection.in_atomic_block else ""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT version_id FROM {Live._meta.db_table}{lock}")
        if row := cursor.fetchone():
            return str(row[0])
    register_shipped()
    return Live.objects.get().version_id


def blueprint_named(name: str) -> Blueprint:
    """The blueprint that a stored hand began on. One that Bluffr did not play gets the live one."""
    path = blueprint_path(name or live_name())
    with suppress(InputError):
        return load_blueprint(path)
    try:
        register_shipped()  # which puts back any that ships with Bluffr
        return load_blueprint(path)
    except InputError as error:
        raise UnreadableBlueprintError(str(error)) from error


def live_blueprint() -> Blueprint:
    return blueprint_named(live_name())
