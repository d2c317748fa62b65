"""Imports an uploaded file in batches. Progress is stored with each, so it survives a restart."""

import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import mode
from typing import IO
from uuid import UUID

from django.db import OperationalError, transaction
from django.db.models import F, Q, QuerySet
from filelock import FileLock, Timeout

from engine.errors import InputError
from engine.game.rules import NOBODY
from engine.histories.archives import check_size
from engine.histories.record import HandRecord, Skipped
from engine.histories.referee import clean_label
from play.models import Hand, Player
from play.review.identity import NONE_OF_THEM, Sides, has_owner, remember
from play.review.models import Entry, Upload
from play.review.reading import ReadHand, breathe, read_hands
from play.review.records import record_for
from play.review.storing import HandRows, add_hands, note_repeats, rewrite_hands, stored_already
from play.web import disk

logger = logging.getLogger(__name__)

MOST_HANDS = 1_000_000  # imported, for one player
REASONS_KEPT = 200  # for one upload

_BATCH = 500  # hands in one transaction, for which every table waits
_MULTIWAY, _MULTIWAY_KEPT = "not heads-up", 10
_LONGEST_WRITE = 600  # seconds
_LOCK_PAUSE = 0.05  # seconds
_UNREAD = dict.fromkeys(("percent", "seen", "known", "absent", "stray", "skipped"), 0)

_running: dict[tuple[UUID, int], "_Import"] = {}


def accept(player: Player, file: IO[bytes], name: str, screen_name: str) -> Upload:
    """Keep a file to import. One that is too large, for us or for the disk, raises InputError."""
    upload = Upload(player=player, name=clean_label(name), screen_name=clean_label(screen_name))
    keep_copy(upload, file)
    try:
        upload.save()
    except BaseException:
        upload.path.unlink(missing_ok=True)  # no page would list it
        raise
    return upload


def keep_copy(upload: Upload, file: IO[bytes]) -> None:
    check_size(file, upload.name)
    start = file.tell()
    disk.require_room(file.seek(0, os.SEEK_END) - start, upload.name)
    file.seek(start)
    try:
        upload.path.parent.mkdir(exist_ok=True)
        with upload.path.open("wb") as kept:
            shutil.copyfileobj(file, kept)
            upload.size = kept.tell()
    except OSError as error:
        upload.path.unlink(missing_ok=True)
        raise InputError(f"{upload.name} cannot be stored: {error.strerror}") from error


def remove_unlisted_files() -> None:
    """What a kill left, or an earlier release on a full disk. A file that is being written is newer."""
    folder, before = Upload().path.parent, time.time() - _LONGEST_WRITE
    listed = {upload.path for upload in Upload.objects.filter(Q(done=False) | Q(question__isnull=False))}
    for path in set(folder.glob("*")) - listed - {folder / "lock"}:
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < before:
                path.unlink()


def read_again(upload: Upload, *changed: str) -> None:
    """Store these of its fields, and go back to the start of its file."""
    changes = {name: getattr(upload, name) for name in changed}
    fresh = {"done": False, "reasons": [], "error": "", "question": None, "reading": F("reading") + 1}
    Upload.objects.filter(pk=upload.pk).update(**_UNREAD, **fresh, **changes)


@transaction.atomic
def answer(upload: Upload, name: str) -> None:
    """Say who the player is in the hands that the upload asks about."""
    site, name = upload.question["site"], clean_label(name)
    if name != NONE_OF_THEM:
        remember(upload.player, site, name)
    upload.names.append([site, name])
    read_again(upload, "names")


def import_some(seconds: float = 0.5, player: Player | None = None) -> bool:
    """Go on with the upload that has come least far. False when none is waiting on this machine."""
    return _go_on(Upload.objects.filter(player=player) if player else Upload.objects.all(), seconds)


def wait_for(upload: Upload, seconds: float) -> bool:
    """Import it here, unless another thread or process gets to it first. True once it is done."""
    itself, deadline = Upload.objects.filter(pk=upload.pk), time.monotonic() + seconds
    while itself.filter(done=False).exists():
        if time.monotonic() > deadline:
            return False
        if not _go_on(itself, min(seconds, 0.5)):
            time.sleep(_LOCK_PAUSE)
    return True


def _go_on(uploads: QuerySet[Upload], seconds: float) -> bool:
    for upload in uploads.filter(done=False).order_by("seen", "pk"):
        if not upload.path.exists():
            continue
        try:
            with FileLock(upload.path.parent / "lock", blocking=False):
                _advance(upload.pk, time.monotonic() + seconds)
        except Timeout:
            return False
        return True
    return False


def _advance(pk: int, deadline: float) -> None:
    waiting = Upload.objects.filter(done=False)
    while upload := waiting.filter(pk=pk).first():
        if (key := (upload.key, upload.reading)) not in _running:
            _running[key] = _Import(upload)
        try:
            _running[key].store_batch(upload)
        except InputError as error:
            _give_up(upload, str(error))
        except OperationalError:
            _running.pop(key).file.close()  # The database may come back: read that batch again then.
            raise
        except Exception:
            logger.exception("Upload %s could not be imported", pk)
            _give_up(upload, "the server failed")
        if upload.done and not upload.question:
            _running.pop(key).file.close()
            upload.path.unlink(missing_ok=True)
        if time.monotonic() >= deadline:
            break
    for key in _running.keys() - set(waiting.values_list("key", "reading")):
        _running.pop(key).file.close()


def _give_up(upload: Upload, cause: str) -> None:
    upload.done, upload.question = True, None
    Upload.objects.filter(pk=upload.pk).update(done=True, error=cause[:300])


def _keep_reasons(upload: Upload, skips: list[Skipped]) -> None:
    """Most hands of a bigger table never come down to two players, and would hide the real faults."""
    multiway = sum(reason.startswith(_MULTIWAY) for *_, reason in upload.reasons)
    for file, line, reason, _ in skips:
        multiway += (is_multiway := reason.startswith(_MULTIWAY))
        if len(upload.reasons) < REASONS_KEPT and not (is_multiway and multiway > _MULTIWAY_KEPT):
            upload.reasons.append([clean_label(file), line, reason])


class _Import:
    """One reading of an open file, and how many of its hands this process has read."""

    def __init__(self, upload: Upload) -> None:
        self.room = MOST_HANDS - Entry.objects.filter(player=upload.player, kind=Hand.Kind.IMPORTED).count()
        self.sides = Sides(upload)
        self.file = upload.path.open("rb")
        self.items = self._read(upload)
        self.seen = 0
        # A client may have been halfway through the summary of the last hand that was read from its file.
        last = upload.entries.select_related("hand").order_by("pk").last() if upload.source else None
        self.last = last and (last.pk, record_for(last.hand))

    def _read(self, upload: Upload) -> Iterator[tuple[ReadHand, int] | Skipped]:
        for item in read_hands(self.file, upload):
            yield item if isinstance(item, Skipped) else (item, self.sides.place(item.record))

    def store_batch(self, upload: Upload) -> None:
        # What is stored already was read before a restart, or by another process.
        self.seen += sum(1 for _ in islice(self.items, upload.seen - self.seen))
        batch = list(islice(self.items, _BATCH))
        skips = [item for item in batch if isinstance(item, Skipped)]
        placed = [item for item in batch if not isinstance(item, Skipped)]
        hands = {hand.record.fingerprint: (hand, seat) for hand, seat in placed}
        stored = stored_already(upload.player_id, {key: hand.record for key, (hand, _) in hands.items()})
        mine = {key: hand for key, hand in hands.items() if hand[1] != NOBODY}

        new: list[HandRows] = []
        rewritten: dict[int, HandRows] = {}
        for count, (key, (hand, seat)) in enumerate(mine.items()):
            breathe(count)
            record, known = hand.record, stored.get(key)
            if (pk := self._completes_last(record)) and (not known or known.pk == pk):
                rewritten[pk] = hand.rows_from(seat)
            elif not known:
                new.append(hand.rows_from(seat))
            elif known.upload and known.seat != seat and self.sides.was_told(record, seat):
                rewritten[known.pk] = hand.rows_from(seat)
                upload.corrected += known.upload != upload.pk
        if len(new) > self.room:
            raise InputError(f"an account holds at most {MOST_HANDS:,} imported hands")

        if new:
            disk.require_room(0, "more hands; import the file again when it has")

        self.room -= len(new)
        self.seen = upload.seen = upload.seen + len(batch)
        upload.added += len(new)
        upload.absent += sum(seat == NOBODY for _, seat in placed)
        upload.stray += sum(
            not has_owner(hands[key][0].record) for key in stored.keys() & hands.keys() - mine.keys()
        )
        upload.skipped += len(skips)
        upload.known = max(upload.seen - upload.absent - upload.skipped - upload.added - upload.corrected, 0)
        _keep_reasons(upload, skips)
        if mine and not upload.hero:
            upload.hero = mode(hand.record.names[seat] for hand, seat in mine.values())
        upload.percent = 100 * self.file.tell() // max(upload.size, 1)
        with transaction.atomic():
            same = Upload.objects.filter(pk=upload.pk, done=False, reading=upload.reading)
            if not same.select_for_update().exists():  # It has just been removed, or begun again.
                return
            add_hands(upload, new)
            rewrite_hands(rewritten)
            note_repeats(upload, (stored[key] for key in stored.keys() & mine.keys()))
            upload.save(force_update=True)
            if len(batch) < _BATCH:
                self._conclude(upload)

    def _completes_last(self, record: HandRecord) -> int | None:
        """The number of the last hand stored from a watched file, if this is a fuller text of it."""
        if not self.last:
            return None
        pk, last = self.last
        same_play = (last.stacks, last.actions, last.board) == (record.stacks, record.actions, record.board)
        if not same_play or last.origin.number not in ("", record.origin.number):
            return None
        self.last = None
        return None if last == record else pk

    def _conclude(self, upload: Upload) -> None:
        if inferred := self.sides.inferred_names():
            upload.names += inferred
            read_again(upload, "names")
            return
        for site, names in self.sides.own_names.items() if upload.screen_name else ():
            for name in names:
                remember(upload.player, site, name)
        upload.done, upload.question = True, self.sides.question()
        upload.save(update_fields=["done", "question"])
