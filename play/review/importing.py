"""Imports an uploaded file in batches. Progress is stored with each, so it survives a restart."""

import logging
import shutil
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import mode
from typing import IO
from uuid import UUID

from django.db import OperationalError, transaction
from django.utils import timezone
from filelock import FileLock, Timeout

from engine.cards.deck import format_cards
from engine.errors import InputError
from engine.game.rules import BUTTON, NOBODY
from engine.histories.archives import check_size
from engine.histories.files import read_stream
from engine.histories.record import HandRecord, Skipped
from engine.histories.referee import clean_label
from engine.histories.views import public_of, to_chips
from play.models import Hand, Player
from play.review.entries import new_entry
from play.review.luck import adjust
from play.review.models import Entry, Original, Upload
from play.review.records import SITE, pack, record_for

logger = logging.getLogger(__name__)

MOST_HANDS = 1_000_000  # imported, for one player
REASONS_KEPT = 200  # for one upload

_BATCH = 100  # hands in one transaction, for which every table waits

_running: dict[UUID, "_Import"] = {}


def accept(player: Player, file: IO[bytes], name: str, screen_name: str) -> Upload:
    """Keep a file to import. One that is too large raises InputError."""
    name = clean_label(name)
    check_size(file, name)
    upload = Upload(player=player, name=name, screen_name=clean_label(screen_name))
    upload.path.parent.mkdir(exist_ok=True)
    with upload.path.open("wb") as kept:
        shutil.copyfileobj(file, kept)
        upload.size = kept.tell()
    upload.save()
    return upload


def import_some(seconds: float = 0.5, player: Player | None = None) -> bool:
    """Go on with the upload that has come least far. False when none is waiting on this machine."""
    waiting = Upload.objects.filter(done=False).order_by("added", "pk")
    for upload in waiting.filter(player=player) if player else waiting:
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
    if upload := Upload.objects.filter(pk=pk, done=False).first():
        if (key := upload.key) not in _running:
            _running[key] = _Import(upload)
        try:
            while _running[key].store_batch(upload) and time.monotonic() < deadline:
                pass
        except InputError as error:
            _give_up(upload, str(error))
        except OperationalError:
            _running.pop(key).file.close()  # The database may come back: read that batch again then.
            raise
        except Exception:
            logger.exception("Upload %s could not be imported", pk)
            _give_up(upload, "the server failed")
        if upload.done:
            upload.path.unlink(missing_ok=True)
    for key in _running.keys() - set(Upload.objects.filter(done=False).values_list("key", flat=True)):
        _running.pop(key).file.close()


def _give_up(upload: Upload, cause: str) -> None:
    upload.done = True
    Upload.objects.filter(pk=upload.pk).update(done=True, error=cause[:300])


class _Import:
    """An open file, and how many of its hands this process has read."""

    def __init__(self, upload: Upload) -> None:
        self.room = MOST_HANDS - Entry.objects.filter(player=upload.player, kind=Hand.Kind.IMPORTED).count()
        self.file = upload.path.open("rb")
        self.appearances: Counter[str] = Counter()
        self.items = self._read(upload.name)
        self.seen = 0

    def _read(self, name: str) -> Iterator[HandRecord | Skipped]:
        for item in read_stream(self.file, name):
            if isinstance(item, HandRecord):
                self.appearances.update(item.names)
            time.sleep(0)  # Lets a table's thread have the interpreter at once.
            yield item

    def store_batch(self, upload: Upload) -> bool:
        """False after the last."""
        # What is stored already was read before a restart, or by another process.
        self.seen += sum(1 for _ in islice(self.items, upload.seen - self.seen))
        batch = list(islice(self.items, _BATCH))
        skips = [item for item in batch if isinstance(item, Skipped)]
        records = [item for item in batch if isinstance(item, HandRecord)]
        mine = [(record, seat) for record in records if (seat := self._seat(record, upload)) != NOBODY]
        by_fingerprint = {record.fingerprint: (record, seat) for record, seat in mine}
        for known in _stored_already(upload, {key: pair[0] for key, pair in by_fingerprint.items()}):
            by_fingerprint.pop(known, None)
        rows = [_new_rows(upload, key, *pair) for key, pair in by_fingerprint.items()]
        if len(rows) > self.room:
            raise InputError(f"an account holds at most {MOST_HANDS:,} imported hands")

        self.room -= len(rows)
        self.seen += len(batch)
        upload.added += len(rows)
        upload.known += len(mine) - len(rows)
        upload.absent += len(records) - len(mine)
        upload.skipped += len(skips)
        upload.reasons += [[clean_label(file), *rest[:2]] for file, *rest in skips]
        del upload.reasons[REASONS_KEPT:]
        if mine and not upload.hero:
            upload.hero = mode(record.names[seat] for record, seat in mine)
        upload.done = len(batch) < _BATCH
        upload.percent = 100 * self.file.tell() // max(upload.size, 1)
        with transaction.atomic():
            if not Upload.objects.select_for_update().filter(pk=upload.pk, done=False).exists():
                upload.done = True  # Its owner has just removed it.
                return False
            Hand.objects.bulk_create(entry.hand for entry, _ in rows)
            Entry.objects.bulk_create(entry for entry, _ in rows)
            Original.objects.bulk_create(original for _, original in rows)
            upload.save(force_update=True)
        return not upload.done

    def _seat(self, record: HandRecord, upload: Upload) -> int:
        """The named player's, or else the one dealt to, or else that of the file's most frequent player."""
        if upload.screen_name:
            names = [name.casefold() for name in record.names]
            return names.index(name) if (name := upload.screen_name.casefold()) in names else NOBODY
        if record.hero != NOBODY:
            return record.hero
        first, second = ((-self.appearances[name], name) for name in record.names)
        return BUTTON if second < first else 1 - BUTTON


def _stored_already(upload: Upload, records: dict[str, HandRecord]) -> Iterator[str]:
    """Fingerprints of hands imported before, and of exports of hands that were played here."""
    hands = Hand.objects.filter(player_id=upload.player_id)
    yield from (
        hands.exclude(fingerprint="").filter(fingerprint__in=records).values_list("fingerprint", flat=True)
    )
    if numbers := [int(record.serial[:18]) for record in records.values() if record.origin.table == SITE]:
        yield from (record_for(hand).fingerprint for hand in hands.filter(pk__in=numbers))


def _new_rows(upload: Upload, fingerprint: str, record: HandRecord, seat: int) -> tuple[Entry, Original]:
    public, at = public_of(record), record.origin.played_at or timezone.now()
    hand = Hand(
        player_id=upload.player_id,
        kind=Hand.Kind.IMPORTED,
        fingerprint=fingerprint,
        started_at=at,
        finished_at=at,
        opponent=record.names[1 - seat][:64],
        seat=seat,
        stacks=public.stacks,
        actions=public.actions,
        hole=format_cards(record.holes[seat] or ()),
        opponent_hole=format_cards(record.holes[1 - seat] or ()),
        board=format_cards(public.board),
        net=to_chips(record, record.nets[seat]),
    )
    entry = new_entry(hand, record)
    entry.upload = upload
    adjust(entry, record)
    time.sleep(0)
    return entry, Original(hand=hand, record=pack(record))
