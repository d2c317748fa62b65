"""Reads the Poker Hand History format: PHH for one hand, PHHS for many. Heads-up, p1 is the big blind."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, time, tzinfo
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from engine.errors import InputError
from engine.histories.blocks import HandFormat, HandText
from engine.histories.events import Deed, Event, WrittenHand, WrittenSeat
from engine.histories.money import SYMBOLS, to_money
from engine.histories.phrases import read_cards
from engine.histories.record import Origin
from engine.histories.referee import clean_label, require_heads_up
from engine.histories.times import ZONES

SIGNATURE = re.compile(
    r"^[\"']?(variant|antes|blinds_or_straddles|starting_stacks|actions)[\"']?\s*=", re.MULTILINE
)
ASSUMED_STACK = 100  # big blinds, where a file gives `inf`

_HEADING = re.compile(r"""^\[ *([\w-]+|"[^" \n]*"|'[^' \n]*') *\] *(#.*)?$""", re.MULTILINE)
_ASSIGNMENT = re.compile(r"[\w\"'-]+\s*=")
_JSON = json.JSONDecoder(parse_float=Decimal)
_REQUIRED = ("variant", "starting_stacks", "blinds_or_straddles", "actions")
_INFINITE = Decimal("inf")

Fields = dict[str, Any]


def read_hand(block: HandText) -> WrittenHand:
    fields = _read_fields([line for line in block.text.split("\n") if line])
    if fields.get("variant", "NT") != "NT":
        raise InputError(f"not no-limit hold'em: the variant is {clean_label(fields['variant'])}")
    if missing := [key for key in _REQUIRED if key not in fields]:
        raise InputError(f"cut off: the hand has no {missing[0]}")
    size = len(_list(fields, "starting_stacks"))
    players = [f"p{number}" for number in range(1, size + 1)]
    names = _list(fields, "players") if "players" in fields else players
    for key in ("players", "blinds_or_straddles"):
        if size < 2 or len(names if key == "players" else _list(fields, key)) != size:
            require_heads_up(size)
            raise InputError(f"{key} must hold two entries")
    actions = [words for action in _list(fields, "actions") if (words := str(action).split("#")[0].split())]

    # A negative blind is a newcomer's post. Heads-up, the format lists blinds and antes for the button first.
    posters = players[::-1] if size == 2 else players
    forced, antes = (
        _amounts(fields, "blinds_or_straddles", size, signed=True),
        _amounts(fields, "antes", size),
    )
    has_small_blind = size == 2 or forced[1] > 0
    blinds = (
        (forced[0], forced[1]) if has_small_blind else (to_money(fields.get("_small_blind", 0)), forced[0])
    )
    stacks = {
        player: _assume_stack(actions, blinds[1]) + max(antes) if stack == _INFINITE else to_money(stack)
        for player, stack in zip(players, fields["starting_stacks"], strict=True)
    }
    antes = [min(ante, stacks[player]) for player, ante in zip(posters, antes, strict=True)]
    if fields.get("ante_trimming_status") is True:
        antes = [min(ante, sorted(antes)[-2]) for ante in antes]
    events = [Event("ante", player, ante) for player, ante in zip(posters, antes, strict=True) if ante]
    deeds: list[Deed] = ["small blind", "big blind"] if has_small_blind else ["big blind"]
    for place, (player, blind, ante) in enumerate(zip(posters, forced, antes, strict=True)):
        deed = deeds[place] if place < len(deeds) else "big blind" if blind < 0 else "straddle"
        if blind or place < len(deeds):
            events.append(Event(deed, player, min(abs(blind), stacks[player] - ante)))

    events += [_read_action(words, stacks) for words in actions]
    events += [*_silent_muck(actions, events, players), *_read_result(fields, stacks)]
    if (hero := str(fields.get("_hero"))) in stacks:
        events.append(Event("dealt", hero))
    seats = [
        WrittenSeat(place, player, stacks[player], True, clean_label(name))
        for place, (player, name) in enumerate(zip(players, names, strict=True))
    ]
    min_bet = to_money(fields.get("min_bet", 0))
    return WrittenHand(
        _read_origin(fields), seats, size - 1, events, blinds, min_bet=min_bet, raked_like_a_site=False
    )


def _read_fields(lines: list[str]) -> Fields:
    # What stands before the first key is a heading, a comment or a mail's header.
    start = next((index for index, text in enumerate(lines) if _ASSIGNMENT.match(text)), len(lines))
    try:
        return _load_toml(lines[start:])
    except (ValueError, RecursionError, ArithmeticError) as error:
        raise InputError(f"cut off or not valid TOML: {str(error).partition(' (at ')[0][:100]}") from error


def _load_toml(lines: list[str]) -> Fields:
    """Nearly every line is a key and a value that is also JSON, which reads several times faster."""
    text = "\n".join(lines)
    if "'''" in text or '"""' in text:
        return tomllib.loads(text, parse_float=Decimal)
    fields: Fields = {}
    rest = []
    for line in lines:
        key, _, value = line.partition(" = ")
        if key in fields:
            raise ValueError(f"{key} is given twice; several hands need headings such as [1] and [2]")
        if key.isidentifier() and "\\" not in value:
            with suppress(ValueError):
                fields[key] = _JSON.decode(value if '"' in value else value.replace("'", '"'))
                continue
        rest.append(line)
    return fields | tomllib.loads("\n".join(rest), parse_float=Decimal)


def _list(fields: Fields, key: str) -> list[Any]:
    if not isinstance(items := fields[key], list):
        raise InputError(f"{key} must be a list")
    return items


def _amounts(fields: Fields, key: str, size: int, signed: bool = False) -> list[int]:
    if key not in fields:
        return [0] * size
    if len(amounts := _list(fields, key)) != size:
        raise InputError(f"{key} must hold {size} amounts")
    return [
        -to_money(str(amount)[1:]) if signed and str(amount).startswith("-") else to_money(amount)
        for amount in amounts
    ]


def _assume_stack(actions: list[list[str]], big_blind: int) -> int:
    """All that went in, if cards were run out with no betting; otherwise a stack with chips to spare."""
    totals, betting_followed = [big_blind], True
    for words in actions:
        if words[:2] == ["d", "db"]:
            totals.append(0)
            betting_followed = False
        elif words[1:2] in (["cc"], ["cbr"], ["f"]):
            betting_followed = True
            totals[-1] = to_money(words[-1]) if words[1] == "cbr" else totals[-1]
    return max(sum(totals) + big_blind, ASSUMED_STACK * big_blind) if betting_followed else sum(totals)


def _read_action(words: list[str], players: dict[str, int]) -> Event:
    match words:
        case ["d", "db", cards]:
            return Event("board", cards=read_cards(cards))
        case ["d", "dh", player, cards] | [player, "sm", cards] if player in players:
            return Event("show", player, cards=() if "?" in cards or cards == "-" else read_cards(cards))
        case [player, "sm"] if player in players:
            return Event("muck", player)
        case [player, "f"] if player in players:
            return Event("fold", player)
        case [player, "cc"] if player in players:
            return Event("call", player)
        case [player, "cbr", amount] if player in players:
            return Event("raise to", player, max(to_money(amount), 1))
    raise InputError(f"cannot read the action {' '.join(words)[:40]!r}")


def _silent_muck(actions: list[list[str]], events: list[Event], players: list[str]) -> Iterator[Event]:
    """Whoever keeps unknown cards hidden, after the other player has shown, has given up."""
    if any(words[1:2] == ["sm"] and "?" not in words[-1] for words in actions):
        accounted = {event.player for event in events if len(event.cards) == 2 or event.deed == "fold"}
        if len(hidden := [player for player in players if player not in accounted]) == 1:
            yield Event("muck", hidden[0])


def _read_result(fields: Fields, stacks: dict[str, int]) -> Iterator[Event]:
    """Winnings of zero for all stand for unknown. The keys with an underscore are Bluffr's own."""
    size = len(stacks)
    for player, won in zip(stacks, _amounts(fields, "winnings", size), strict=True):
        yield Event("win", player, won)
    if "finishing_stacks" in fields and _INFINITE not in fields["starting_stacks"]:
        for player, finish in zip(stacks, _amounts(fields, "finishing_stacks", size), strict=True):
            yield Event("net", player, finish - stacks[player])
    if "_cash_outs" in fields:
        for player, amount in zip(stacks, _amounts(fields, "_cash_outs", size, signed=True), strict=True):
            yield Event("credit", player, amount)
    if "_promotion" in fields:
        yield Event("promotion", amount=to_money(fields["_promotion"]))
    if "_later_boards" in fields:
        yield from (
            Event("later board", cards=read_cards(str(one))) for one in _list(fields, "_later_boards")
        )


def _read_origin(fields: Fields) -> Origin:
    symbol = fields.get("currency_symbol") or SYMBOLS.get(str(fields.get("currency")), "")
    labels = (fields.get(key, "") for key in ("venue", "hand", "table", "event", "_level"))
    site, number, table, tournament, level = map(clean_label, labels)
    return Origin(site, number, table, tournament, level, clean_label(symbol)[:4], _read_time(fields))


def _read_time(fields: Fields) -> datetime | None:
    """A time in a zone that is not known is no time; one in no zone is taken as UTC."""
    zone: tzinfo | None
    try:
        zone = ZoneInfo(fields["time_zone"])
    except (KeyError, TypeError, ValueError, OSError):
        zone = ZONES.get(str(fields.get("time_zone_abbreviation") or fields.get("time_zone") or "UTC"))
    if not zone:
        return None
    try:
        day = datetime(fields["year"], fields["month"], fields["day"])
        moment = datetime.combine(day, fields.get("time", time()), zone).astimezone(UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    return moment if 1900 < moment.year < 9000 else None


FORMAT = HandFormat("[", _HEADING, read_hand)
