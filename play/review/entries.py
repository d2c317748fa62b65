"""Works out a finished hand's row in the list."""

from functools import lru_cache

from django.db import transaction

from engine.cards.deck import RANKS, format_cards
from engine.cards.holdings import holding_index
from engine.game.rules import NOBODY
from engine.histories.money import ONE, format_money
from engine.histories.record import HandRecord, Hole
from engine.histories.views import to_chips
from play.models import Hand
from play.review.assumed_ranges import range_key
from play.review.depths import depth_band
from play.review.models import Entry, Position
from play.review.records import SITE, record_for
from play.review.rows import Columns, update_rows
from play.review.spots import line_of, stand_in_line
from play.review.statistics import count_events

TOURNAMENTS, OWN_TABLE = "Tournaments", "Bluffr's table"  # in place of a stake

_BATCH = 500  # hands
_POSITIONS = {position.name.lower(): position.value for position in Position}
_EARLY, _SHOWDOWN = Position.EARLY.value, Entry.Reached.SHOWDOWN.value
_MOST_RAISES = Entry.PotType.FOUR_BET.value


def new_entry(hand: Hand, record: HandRecord) -> Entry:
    """Not yet saved. Every hand but an imported one joins the queue for grading."""
    return Entry(
        hand=hand,
        player_id=hand.serializable_value("player"),
        kind=hand.kind,
        played_at=hand.started_at,
        grading=Entry.Grading.NOT_ASKED if hand.kind == Hand.Kind.IMPORTED else Entry.Grading.QUEUED,
        **entry_columns(record, hand.seat),
    )


def entry_columns(record: HandRecord, seat: int) -> Columns:
    """All that follows from the hand itself, seen from one seat."""
    hole, table, steps, origin = record.holes[seat], record.big_table, record.steps, record.origin
    line, net, ending = line_of(steps), record.nets[seat], record.ending
    won = record.collected[0] > 0, record.collected[1] > 0
    events = count_events(steps, won, table.last_raiser if table else NOBODY)
    currency = "" if origin.tournament or origin.table == SITE else origin.symbol[:8]
    return {
        "site": origin.site[:100],
        "stake": stake_of(record),
        "big_table": table is not None,
        "depth": depth_band(min(record.stacks) / record.big_blind),
        "opponent": record.names[1 - seat],
        "seat": seat,
        "position": _POSITIONS.get(record.positions[seat], _EARLY),
        "holding": holding_index(*hole) if hole else None,
        "hole_order": _hole_order(hole) if hole else None,
        "board": format_cards(record.board),
        "line": stand_in_line(table.last_raiser) + line if table else line,
        "pot_type": min(table.raises if table else line.partition("/")[0].count("r"), _MOST_RAISES),
        "reached": _SHOWDOWN if ending.folder == NOBODY else ending.street,
        "pot": to_chips(record, record.pot),
        "net": to_chips(record, net),
        "currency": currency,
        "big_blind": record.big_blind / ONE if currency else 0.0,
        "money": net / ONE if currency else 0.0,
        "events": events[seat],
        "opponent_events": events[1 - seat],
        "own_range": range_key(table, seat) if table else "",
        "opponent_range": range_key(table, 1 - seat) if table else "",
    }


def stake_of(record: HandRecord) -> str:
    if record.origin.tournament:
        return TOURNAMENTS
    return OWN_TABLE if record.origin.table == SITE else blinds_of(record)


def blinds_of(record: HandRecord) -> str:
    symbol = "" if record.origin.tournament else record.origin.symbol[:8]
    return _blinds(symbol, record.small_blind, record.big_blind)


@lru_cache(maxsize=256)
def _blinds(symbol: str, small: int, big: int) -> str:
    return f"{symbol}{format_money(small)}/{symbol}{format_money(big)}"[:60]


def _hole_order(hole: Hole) -> int:
    low, high = sorted(hole)
    return 2 * (len(RANKS) * (high >> 2) + (low >> 2)) + (low & 3 == high & 3)


def count_some() -> bool:
    """Fill in the rows of some hands that were stored without statistics. False when none is left."""
    uncounted = Entry.objects.filter(events=None)
    entries = list(
        uncounted.select_related("hand__original").defer("hand__decisions").order_by("pk")[:_BATCH]
    )
    rows = {entry.pk: entry_columns(record_for(entry.hand), entry.seat) for entry in entries}
    if rows:
        with transaction.atomic():  # An import may have changed a hand's seat meanwhile.
            still = uncounted.select_for_update().filter(pk__in=rows).values_list("pk", flat=True)
            update_rows(Entry, {pk: rows[pk] for pk in still})
    return bool(rows)
