"""Which blueprint plays. These functions may use the database, so none runs on the event loop."""

from django.db import connection

from engine.blueprint.file import Blueprint, load_blueprint
from play.versions.adding import register_shipped
from play.versions.models import Live, blueprint_path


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
    if not path.exists():
        register_shipped()
    return load_blueprint(path)


def live_blueprint() -> Blueprint:
    return blueprint_named(live_name())
