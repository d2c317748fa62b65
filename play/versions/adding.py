"""How a blueprint becomes a version: by upload, or by shipping with Bluffr.

Both are copied into the home folder, so that an upgrade cannot take away the one that a hand began on.
"""

import logging
import os
import re
import shutil
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection, transaction

from engine.blueprint.file import (
    SIZE_LIMIT,
    Blueprint,
    default_blueprint_path,
    load_blueprint,
    read_blueprint,
    shipped_blueprints,
)
from engine.errors import InputError
from play.versions.models import Change, Live, Version, blueprint_folder
from play.versions.switching import file_checksum, make_live, record
from play.web import disk

logger = logging.getLogger(__name__)


def add_upload(chunks: Iterable[bytes], by: str) -> Version:
    """Check a file and keep it, or raise InputError with the reason. The live version stays as it is."""
    register_shipped()
    try:
        with TemporaryDirectory(dir=blueprint_folder()) as folder:
            path = Path(folder, "The file")  # as the refusals will call it
            with path.open("wb") as file:
                for chunk in chunks:
                    disk.require_room(file.tell() + 2 * len(chunk), "this file")  # it is copied once more
                    file.write(chunk)
                    if file.tell() > SIZE_LIMIT:
                        break
            blueprint, checksum = read_blueprint(path), _checksum(path)
            if (known := Version.objects.filter(checksum=checksum).first()) is None:
                return _add(path, blueprint, checksum, by)
            if file_checksum(known.path) == checksum:
                raise InputError(f"That blueprint is here already, as {known}")
            _copy_if_missing(path, known)
            return known
    except OSError as error:
        raise InputError(f"The file cannot be stored: {error.strerror}") from error


def register_shipped() -> None:
    """Add the shipped blueprints that are new. A new default goes live unless an administrator has chosen."""
    blueprint_folder().mkdir(exist_ok=True)
    default = default_blueprint_path()
    for path in [default, *(path for path in shipped_blueprints() if path != default)]:
        checksum = _checksum(path)
        if known := Version.objects.filter(checksum=checksum).first():
            if _copy_if_missing(path, known):
                logger.warning("The file of %s was missing or damaged, and has been put back", known)
        elif not Change.objects.filter(checksum=checksum, event=Change.Event.DELETED).exists():
            _add(path, load_blueprint(path), checksum, by="", goes_live=path == default)


def _add(path: Path, blueprint: Blueprint, checksum: str, by: str, goes_live: bool = False) -> Version:
    with transaction.atomic():
        # Servers that start together all come here, before there is a row to lock. SQLite has one writer.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [Version._meta.db_table])
        if known := Version.objects.filter(checksum=checksum).first():
            return known
        version = Version.objects.create(
            name=_free_name(blueprint.name, checksum),
            checksum=checksum,
            abstraction_version=blueprint.abstraction.version,
            bet_sizes=blueprint.abstraction.bet_sizes,
            iterations=blueprint.iterations,
            situations=blueprint.situations,
            size=path.stat().st_size,
            trained_at=_in_utc(blueprint.description.created),
            shipped=not by,
        )
        _copy_if_missing(path, version)
        record(Change.Event.ADDED, version, by)
        if Live.objects.get_or_create(defaults={"version": version})[1] or goes_live:
            make_live(version, by="")
    return version


def _free_name(wanted: str, checksum: str) -> str:
    """Safe as a file's name. A second blueprint of one name gets the start of its checksum too."""
    name = re.sub(r"[^a-z0-9_]+", "-", wanted.lower()).strip("-")[:80] or "blueprint"
    return f"{name}-{checksum[:12]}" if Version.objects.filter(name=name).exists() else name


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError as error:
        raise InputError("The file has an impossible date") from error


def _checksum(path: Path) -> str:
    if checksum := file_checksum(path):
        return checksum
    raise InputError(f"cannot read the blueprint {path}")


def _copy_if_missing(source: Path, version: Version) -> bool:
    """Or if damaged. True if it copied. The file is whole on the disk before any row names it."""
    if file_checksum(target := version.path) == version.checksum:
        return False
    with TemporaryDirectory(dir=target.parent) as folder:
        partial = Path(folder, target.name)
        with source.open("rb") as original, partial.open("wb") as copy:
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(copy.fileno())
        partial.replace(target)
    return True
