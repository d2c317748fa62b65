"""Making a version live, rolling back, and deleting. Each is one transaction that holds the live row."""

import hashlib
import logging
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from django.db import transaction

from engine.blueprint.file import load_blueprint
from engine.bot.reads.norms import load_norms
from engine.errors import InputError
from play.models import Hand
from play.versions.models import Change, Evaluation, Live, Version

logger = logging.getLogger(__name__)


def file_checksum(path: Path) -> str | None:
    """None if it cannot be read. A file is read again only if it has changed."""
    try:
        status = path.stat()
        return _checksum_unchanged(path, status.st_ino, status.st_ctime_ns, status.st_size)
    except OSError:
        return None


@lru_cache(maxsize=32)
def _checksum_unchanged(path: Path, inode: int, changed: int, size: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def record(event: Change.Event, version: Version, by: str, replaced: str = "") -> None:
    change = Change.objects.create(
        event=event, version=version.name, checksum=version.checksum, replaced=replaced, by=by
    )
    instead = f" in place of {replaced}" if replaced else ""
    transaction.on_commit(partial(logger.info, "%s%s, by %s", change, instead, by or "Bluffr"))


def make_live(version: Version, by: str, event: Change.Event = Change.Event.MADE_LIVE) -> None:
    """`by` is the administrator's name, or blank for Bluffr itself. Every server sees it at its next deal."""
    if file_checksum(version.path) != version.checksum:
        raise InputError(f"the file of {version} is missing or damaged; upload it again")
    if by:
        # Measured now, or the first hand on it would keep every table waiting for them.
        load_norms(load_blueprint(version.path))
    with transaction.atomic():
        live = Live.objects.select_for_update().get()
        if not Version.objects.filter(pk=version.pk).exists():
            raise InputError(f"{version} has been deleted")
        if live.chosen and not by:
            return
        replaced = "" if live.version_id == version.name else live.version_id
        live.version, live.chosen = version, bool(by)
        live.save()
        record(event, version, by, replaced)


def previous_version() -> Version | None:
    """The latest one that was live before the present one, is still here, and was not rolled back from."""
    switches = Change.objects.filter(event__in=[Change.Event.MADE_LIVE, Change.Event.ROLLED_BACK])
    trail: list[str] = []  # checksums, ending with the live one
    for event, checksum in switches.order_by("pk").values_list("event", "checksum"):
        if event == Change.Event.ROLLED_BACK and checksum in trail:
            del trail[trail.index(checksum) :]
        trail = [*(earlier for earlier in trail if earlier != checksum), checksum]
    here = Version.objects.in_bulk(trail[:-1], field_name="checksum")
    return next((here[checksum] for checksum in reversed(trail) if checksum in here), None)


def reasons_to_keep(version: Version) -> list[str]:
    reasons = []
    if Live.objects.filter(version=version).exists():
        reasons.append(f"{version} is live")
    if hands := Hand.including_unfinished.filter(blueprint=version.name).count():
        reasons.append(f"{version} is needed by {hands:,} stored hand{'s' * (hands > 1)}")
    if Evaluation.objects.filter(rival=version.name, running=True).exists():
        reasons.append(f"another version is being evaluated against {version}")
    return reasons


def guard_deletion(instance: Version, **_: Any) -> None:
    """Runs inside the transaction of every deletion, however it was asked for."""
    Live.objects.select_for_update().get()
    if reasons := reasons_to_keep(instance):
        raise InputError(reasons[0])
    transaction.on_commit(partial(instance.path.unlink, missing_ok=True))


@transaction.atomic
def delete_version(version: Version, by: str) -> None:
    version.delete()
    record(Change.Event.DELETED, version, by)
