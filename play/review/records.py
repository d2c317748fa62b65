"""Between a stored hand and a hand-history record."""

from dataclasses import fields
from datetime import datetime
from typing import Any, cast

from engine.histories.big_table import BigTable, DealtPlayer, PreflopAction
from engine.histories.record import HandRecord, Origin
from engine.histories.views import CHIP, record_of
from play.hands.opponents import opponent_in
from play.models import Hand

SITE = "Bluffr"
# The same before and after signing up, so that a tracker sees one player and a shared hand names nobody.
HERO = "Hero"

_NUMERALS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_FIELDS = [field.name for field in fields(HandRecord)]
_RECORD_FORMAT = 2
_READABLE_FORMATS = (1, 2)  # 1 lacks bigger tables, later boards, cash-outs and promotions


def record_for(hand: Hand) -> HandRecord:
    """Cash hands are written in dollars at $0.50/$1, because trackers pass over play money."""
    if hand.kind == Hand.Kind.IMPORTED:
        return unpack(cast(Any, hand).original.record)
    opponent = opponent_in(hand)
    names = (opponent, HERO) if hand.seat else (HERO, opponent)
    at = hand.started_at.replace(microsecond=0)
    origin = Origin(site=SITE, number=str(hand.pk), table=SITE, symbol="$", played_at=at)
    if not (match := hand.match):
        return record_of(hand.public, hand.holes, names, hand.seat, origin)
    tens, units = divmod(match.schedule.level_of(hand.big_blind), 10)
    level = f"Match Round I, Level {'X' * tens}{_NUMERALS[units]}"
    origin = origin._replace(tournament=f"Tournament #{match.pk}, Freeroll", level=level, symbol="")
    return record_of(hand.public, hand.holes, names, hand.seat, origin, CHIP * hand.big_blind)


def pack(record: HandRecord) -> dict[str, Any]:
    values = {name: getattr(record, name) for name in _FIELDS}
    at = record.origin.played_at
    origin = record.origin._asdict() | {"played_at": at and at.isoformat()}
    if table := record.big_table:
        values["big_table"] = {"players": table.players, "actions": table.actions, "hero": table.hero}
    return values | {"origin": origin, "format": _RECORD_FORMAT}


def unpack(stored: dict[str, Any]) -> HandRecord:
    if stored["format"] not in _READABLE_FORMATS:
        raise ValueError(f"a stored hand has the unknown format {stored['format']}")
    values = {name: _tuples(stored[name]) for name in _FIELDS if name in stored}
    if table := stored.get("big_table"):
        players = tuple(map(DealtPlayer._make, _tuples(table["players"])))
        values["big_table"] = BigTable(
            players, tuple(map(PreflopAction._make, table["actions"])), table["hero"]
        )
    at = stored["origin"]["played_at"]
    values["origin"] = Origin(**stored["origin"] | {"played_at": at and datetime.fromisoformat(at)})
    return HandRecord(**values)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
