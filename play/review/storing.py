"""Stores a batch of imported hands: adds the new ones, notes repeats, and rewrites those stored wrongly."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from django.utils import timezone

from engine.cards.deck import format_cards
from engine.histories.record import HandRecord
from engine.histories.views import public_of
from play.models import Hand
from play.review.entries import entry_columns
from play.review.luck import adjusted_results
from play.review.models import Entry, GradedDecision, Original, Repeat, Upload
from play.review.records import SITE, pack, record_for
from play.review.rows import Columns, insert_rows, update_rows

_UNGRADED = {"grading": Entry.Grading.NOT_ASKED.value, "mark": None, "loss": 0.0, "outdated": False}


class HandRows(NamedTuple):
    """What an imported hand is stored as, from one seat."""

    hand: Columns
    entry: Columns
    original: Columns


class KnownHand(NamedTuple):
    pk: int
    seat: int
    upload: int | None  # the one that added it; None for a hand played here


def rows_of(record: HandRecord, seat: int) -> HandRows:
    public, at, entry = (
        public_of(record),
        record.origin.played_at or timezone.now(),
        entry_columns(record, seat),
    )
    entry["played_at"] = at
    entry["all_in_net"], entry["luck_net"] = adjusted_results(record, public, seat, entry["net"])
    hand = {
        "fingerprint": record.fingerprint,
        "started_at": at,
        "finished_at": at,
        "opponent": record.names[1 - seat][:64],
        "seat": seat,
        "stacks": public.stacks,
        "actions": public.actions,
        "hole": format_cards(record.holes[seat] or ()),
        "opponent_hole": format_cards(record.holes[1 - seat] or ()),
        "board": format_cards(public.board),
        "net": entry["net"],
    }
    return HandRows(hand, entry, {"record": pack(record)})


def stored_already(player: int, records: Mapping[str, HandRecord]) -> dict[str, KnownHand]:
    """By fingerprint: hands imported before, and exports of hands that were played here."""
    found = {
        key: KnownHand(*rest) for key, *rest in _by_fingerprint(player, records, "seat", "entry__upload")
    }
    if numbers := [int(record.serial[:18]) for record in records.values() if record.origin.table == SITE]:
        played = Hand.objects.filter(player_id=player, pk__in=numbers).exclude(kind=Hand.Kind.IMPORTED)
        found |= {record_for(hand).fingerprint: KnownHand(hand.pk, hand.seat, None) for hand in played}
    return found


def _by_fingerprint(player: int, fingerprints: Iterable[str], *more: str) -> Iterator[tuple]:  # type: ignore[type-arg]
    hands = Hand.objects.filter(player_id=player).exclude(fingerprint="").filter(fingerprint__in=fingerprints)
    return iter(hands.values_list("fingerprint", "pk", *more))


def add_hands(upload: Upload, hands: list[HandRows]) -> None:
    owner = {"player_id": upload.player_id, "kind": Hand.Kind.IMPORTED.value}
    insert_rows(Hand, [rows.hand | owner for rows in hands])
    keys = [rows.hand["fingerprint"] for rows in hands]
    numbers = dict(_by_fingerprint(upload.player_id, keys))
    numbered = [({"hand_id": numbers[key]}, rows) for key, rows in zip(keys, hands, strict=True)]
    owner |= {"upload_id": upload.pk}
    insert_rows(Entry, [rows.entry | number | owner for number, rows in numbered])
    insert_rows(Original, [rows.original | number for number, rows in numbered])


def rewrite_hands(hands: Mapping[int, HandRows]) -> None:
    """Each keeps its number, star, note and link, and loses its grades."""
    if hands:
        update_rows(Hand, {pk: rows.hand for pk, rows in hands.items()})
        update_rows(Entry, {pk: rows.entry | _UNGRADED for pk, rows in hands.items()})
        update_rows(Original, {pk: rows.original for pk, rows in hands.items()})
        GradedDecision.objects.filter(entry__in=hands).delete()


def note_repeats(upload: Upload, hands: Iterable[KnownHand]) -> None:
    if numbers := {hand.pk for hand in hands if hand.upload not in (None, upload.pk)}:
        # Another upload may have been removed meanwhile.
        wanted = Entry.objects.filter(pk__in=numbers).exclude(repeats__upload=upload)
        insert_rows(
            Repeat, [{"upload_id": upload.pk, "entry_id": pk} for pk in wanted.values_list("pk", flat=True)]
        )
