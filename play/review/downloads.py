"""Exports and the download of everything, streamed so that memory does not grow with the hands."""

import io
import json
import zipfile
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, QuerySet
from django.forms.models import model_to_dict
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from engine.histories.export import Export
from engine.histories.record import HandRecord
from play.accounts.signals import gathering_data
from play.models import Hand, Player
from play.review.models import EditedRange, Entry, ScreenName, Upload
from play.review.records import record_for

DOWNLOAD_FORMAT = 1

Row = TypeVar("Row", bound=Model)

_CHUNK = 100  # hands
_NOT_OWN_DATA = ("password", "groups", "user_permissions")
# The table is left out because it holds the seed of the next hand; hands have files of their own.
_OTHER_APPS = ("practice", "study")


def attachment(
    pieces: Iterator[bytes], name: str, content_type: str = "text/plain; charset=utf-8"
) -> StreamingHttpResponse:
    async def stream() -> AsyncIterator[bytes]:
        # Given a plain iterator, the server would read all of it before sending any.
        while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
            yield piece

    headers = {
        "Content-Disposition": content_disposition_header(True, name),
        "Cache-Control": "private, no-store",
    }
    return StreamingHttpResponse(stream(), content_type=content_type, headers=headers)


def histories(entries: QuerySet[Entry], export: Export, alone: bool = False) -> Iterator[bytes]:
    position = 0
    for hands in _chunks(entries, Hand.objects.select_related("original", "match")):
        numbered = enumerate(map(_from_own_seat, hands), position + 1)
        yield "".join(export.piece(record, number, alone) for number, record in numbered).encode()
        position += len(hands)


def _from_own_seat(hand: Hand) -> HandRecord:
    """Its file may have named no seat as the owner's, or the other one."""
    record = record_for(hand)
    table = record.big_table and replace(record.big_table, hero=record.big_table.pair[hand.seat])
    return replace(record, hero=hand.seat, big_table=table)


def _chunks(entries: QuerySet[Entry], rows: QuerySet[Row]) -> Iterator[list[Row]]:
    """The rows that have the entries' numbers, in the entries' order."""
    numbers = list(entries.values_list("pk", flat=True))
    for start in range(0, len(numbers), _CHUNK):
        found = rows.in_bulk(wanted := numbers[start : start + _CHUNK])
        yield [found[number] for number in wanted if number in found]


class _Tap(io.RawIOBase):
    """Holds what a zip file writes until it is drawn off."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, data: Any) -> int:
        self._pieces.append(bytes(data))
        return len(data)

    def draw(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def everything(player: Player) -> Iterator[bytes]:
    """A zip file of the account, its hands as PHHS, and all else that is stored with them."""
    entries = Entry.objects.filter(player=player).order_by("pk")
    files = {
        "account.json": iter([_json(_account(player))]),
        "hands.phhs": histories(entries, Export.PHH),
        "hands.jsonl": _stored_hands(entries),
    }
    answers: list[tuple[Any, Any]] = gathering_data.send(Player, player=player)
    for _, more in answers:
        files |= {name: map(_json, rows) for name, rows in more.items()}
    tap = _Tap()
    with zipfile.ZipFile(tap, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, pieces in files.items():
            with archive.open(name, "w", force_zip64=True) as file:
                for piece in pieces:
                    file.write(piece)
                    yield tap.draw()
    yield tap.draw()


def _json(value: Any) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder).encode() + b"\n"


def _account(player: Player) -> dict[str, Any]:
    account = {"format": DOWNLOAD_FORMAT, "player": model_to_dict(player, exclude=_NOT_OWN_DATA)}
    account["uploads"] = list(Upload.objects.filter(player=player).values())
    account["screen_names"] = list(ScreenName.objects.filter(player=player).values("site", "name"))
    account["assumed_ranges"] = dict(EditedRange.objects.filter(player=player).values_list("key", "text"))
    for relation in Player._meta.related_objects:
        model: Any = relation.related_model
        if model._meta.app_label in _OTHER_APPS:
            account[model._meta.label_lower] = list(
                model.objects.filter(**{relation.field.name: player}).values()
            )
    return account


def _stored_hands(entries: QuerySet[Entry]) -> Iterator[bytes]:
    for chunk in _chunks(entries, Entry.objects.select_related("hand").prefetch_related("graded", "repeats")):
        yield b"".join(_json(_stored_hand(entry)) for entry in chunk)


def _stored_hand(entry: Entry) -> dict[str, Any]:
    grades = [model_to_dict(one) for one in entry.graded.all()]
    review = model_to_dict(entry) | {"also_in_uploads": [one.upload_id for one in entry.repeats.all()]}
    return model_to_dict(entry.hand) | {"review": review, "grades": grades}
