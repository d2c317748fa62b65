"""The Poker Hand History format: PHH for one hand, PHHS for many. Its p1 is the big blind."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, time, tzinfo
from decimal import Decimal
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from engine.cards.deck import format_cards, parse_cards
from engine.errors import InputError
from engine.game.rules import BOARD_SIZES, BUTTON, CALL, FOLD, NOBODY, RIVER, BySeat, is_over, stake
from engine.histories.blocks import HandText, Line, cut
from engine.histories.money import CURRENCY_CODES, format_money, to_money
from engine.histories.record import HandRecord, Origin
from engine.histories.referee import Referee, clean_label, require_heads_up

SIGNATURE = re.compile(r"[\"']?(variant|antes|blinds_or_straddles|starting_stacks|actions)[\"']?\s*=")
ASSUMED_STACK = 100  # big blinds, where a file gives `inf`

_HEADING = re.compile(r"""\[\s*([\w-]+|"[^" ]*"|'[^' ]*')\s*\]\s*(#.*)?$""")
_ASSIGNMENT = re.compile(r"[\w\"'-]+\s*=")
_JSON = json.JSONDecoder(parse_float=Decimal)
_SEATS = {"p1": 0, "p2": 1}
_SYMBOLS = {code: symbol for symbol, code in CURRENCY_CODES.items()}
_ZONES = {"ET": "America/New_York", "PT": "America/Los_Angeles", "CET": "Europe/Paris"}
_REQUIRED = ("variant", "starting_stacks", "blinds_or_straddles", "actions")

Fields = dict[str, Any]


def split_hands(lines: Iterable[Line]) -> Iterator[HandText]:
    for block in cut(lines, _HEADING.match):
        if _HEADING.match(block.lines[0]) or any(map(SIGNATURE.match, block.lines)):
            yield block


def read_hand(block: HandText) -> HandRecord:
    fields = _read_fields(block.whole())
    if fields.get("variant", "NT") != "NT":
        raise InputError(f"not no-limit hold'em: the variant is {clean_label(fields['variant'])}")
    if missing := [key for key in _REQUIRED if key not in fields]:
        raise InputError(f"cut off: the hand has no {missing[0]}")
    require_heads_up(len(_list(fields, "starting_stacks")))
    actions = [words for action in _list(fields, "actions") if (words := str(action).split("#")[0].split())]

    # Heads-up, the format lists blinds and antes for the button first.
    blinds, antes = _amounts(fields, "blinds_or_straddles"), _amounts(fields, "antes")
    first, second = (
        _assume_stack(actions, blinds[1]) + max(antes) if stack == Decimal("inf") else to_money(stack)
        for stack in fields["starting_stacks"]
    )
    names = _list(fields, "players") if "players" in fields else list(_SEATS)
    require_heads_up(len(names))
    referee = Referee(names, (first, second), blinds, (antes[1], antes[0]))
    for words in actions:
        _follow(referee, words)
    if referee.mucker == NOBODY and referee.holes.count(None) == 1:
        hidden = referee.holes.index(None)
        if any(words[:2] == [f"p{2 - hidden}", "sm"] and "?" not in words[-1] for words in actions):
            referee.mucker = hidden
    referee.hero = _SEATS.get(str(fields.get("_hero")), NOBODY)
    return referee.finish(_read_origin(fields), _stated_result(fields, referee))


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


def _amounts(fields: Fields, key: str) -> BySeat:
    if key not in fields:
        return 0, 0
    if len(amounts := _list(fields, key)) != 2:
        raise InputError(f"{key} must hold two amounts")
    return to_money(amounts[0]), to_money(amounts[1])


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


def _follow(referee: Referee, words: list[str]) -> None:
    match words:
        case ["d", "db", cards]:
            referee.deal(parse_cards(cards))
        case ["d", "dh", player, cards] | [player, "sm", cards] if player in _SEATS:
            if "?" not in cards and cards != "-":
                referee.reveal(_SEATS[player], cards)
        case [player, "sm"] if player in _SEATS:
            referee.mucker = _SEATS[player] if referee.mucker == NOBODY else referee.mucker
        case [player, "f"] if player in _SEATS:
            referee.act(_SEATS[player], FOLD)
        case [player, "cc"] if player in _SEATS:
            # PokerKit may record a check by a player whose opponent is already all-in.
            if not is_over(referee.betting) or referee.betting.folder != NOBODY:
                referee.act(_SEATS[player], CALL)
        case [player, "cbr", amount] if player in _SEATS:
            referee.act(_SEATS[player], max(to_money(amount), 1))
        case _:
            raise InputError(f"cannot read the action {' '.join(words)[:40]!r}")


def _stated_result(fields: Fields, referee: Referee) -> BySeat | None:
    """What each player collected. Winnings of zero for both stand for unknown."""
    winnings = _amounts(fields, "winnings")
    if "finishing_stacks" not in fields or Decimal("inf") in fields["starting_stacks"]:
        return winnings if any(winnings) else None
    first, second = (
        finish - start + ante + stake(referee.betting)
        for finish, start, ante in zip(
            _amounts(fields, "finishing_stacks"), referee.stacks, referee.antes, strict=True
        )
    )
    return first, second


def _read_origin(fields: Fields) -> Origin:
    symbol = fields.get("currency_symbol") or _SYMBOLS.get(str(fields.get("currency")), "")
    labels = (fields.get(key, "") for key in ("venue", "hand", "table", "event", "_level"))
    site, number, table, tournament, level = map(clean_label, labels)
    return Origin(site, number, table, tournament, level, clean_label(symbol)[:4], _read_time(fields))


def _read_time(fields: Fields) -> datetime | None:
    zone: tzinfo
    try:
        zone = ZoneInfo(fields.get("time_zone") or _ZONES[fields["time_zone_abbreviation"]])
    except (KeyError, TypeError, ValueError, OSError):
        zone = UTC
    try:
        day = datetime(fields["year"], fields["month"], fields["day"])
        moment = datetime.combine(day, fields.get("time", time()), zone).astimezone(UTC)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    return moment if 1900 < moment.year < 9000 else None


def write_hand(record: HandRecord) -> str:
    """The rake shows as the gap between the starting and the finishing stacks."""
    origin = record.origin
    fields: Fields = {
        "variant": '"NT"',
        "ante_trimming_status": "true" if record.antes[0] == record.antes[1] else "false",
        "antes": _write_amounts(reversed(record.antes)),
        "blinds_or_straddles": _write_amounts((record.small_blind, record.big_blind)),
        "min_bet": format_money(record.big_blind),
        "starting_stacks": _write_amounts(record.stacks),
        "actions": json.dumps(list(_write_actions(record))),
        "players": json.dumps(record.names, ensure_ascii=False),
        "finishing_stacks": _write_amounts(map(sum, zip(record.stacks, record.nets, strict=True))),
        "winnings": _write_amounts(record.collected),
    }
    labels = {
        "venue": origin.site,
        "hand": origin.number,
        "table": origin.table,
        "event": origin.tournament,
        "currency": CURRENCY_CODES.get(origin.symbol),
        "currency_symbol": origin.symbol,
        "_level": origin.level,
        "_hero": record.hero != NOBODY and f"p{record.hero + 1}",
    }
    fields |= {key: json.dumps(label, ensure_ascii=False) for key, label in labels.items() if label}
    if re.fullmatch(r"0|[1-9]\d{0,17}", origin.number, re.ASCII):
        fields["hand"] = origin.number
    if at := origin.played_at:
        at = at.astimezone(UTC)
        fields |= {
            "time": f"{at:%T}",
            "time_zone": '"UTC"',
            "day": at.day,
            "month": at.month,
            "year": at.year,
        }
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


def write_section(record: HandRecord, position: int) -> str:
    """A hand as one part of a PHHS file; the first is at position 1."""
    return f"[{position}]\n{write_hand(record)}\n"


def _write_amounts(amounts: Iterable[int]) -> str:
    return f"[{', '.join(map(format_money, amounts))}]"


def _write_actions(record: HandRecord) -> Iterator[str]:
    holes = [format_cards(hole) if hole else "????" for hole in record.holes]
    deals = [
        f"d db {format_cards(record.board[BOARD_SIZES[street] : BOARD_SIZES[street + 1]])}"
        for street in range(RIVER)
    ]
    yield from (f"d dh p{seat + 1} {hole}" for seat, hole in enumerate(holes))
    for street, steps in groupby(record.steps, lambda step: step.before.street):
        if street:
            yield deals[street - 1]
        for before, action in steps:
            verb = {FOLD: "f", CALL: "cc"}.get(action) or f"cbr {format_money(action)}"
            yield f"p{before.actor + 1} {verb}"
    if record.ending.folder != NOBODY:
        return
    order = (1, 0) if record.ending.aggressor == BUTTON else (0, 1)
    if record.ending.street < RIVER:
        # Cards go face up before an all-in is run out, so nobody can muck: unknown ones stay unknown.
        yield from (f"p{seat + 1} sm {holes[seat]}" for seat in order)
        yield from deals[record.ending.street :]
    else:
        yield from (
            f"p{seat + 1} sm" + ("" if seat == record.mucker else f" {holes[seat]}") for seat in order
        )
