"""The iPoker network's XML. A session's heading names the game and the player; actions are not in order.

A player's `bet` is not used: it may count a blind or an ante twice.
"""

import html
import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from xml.etree import ElementTree

from engine.errors import InputError
from engine.histories.blocks import HandFormat, HandText
from engine.histories.events import Deed, Event, WrittenHand, WrittenSeat
from engine.histories.money import SYMBOLS, read_money, symbol_of
from engine.histories.phrases import MONEY, other_game, read_cards
from engine.histories.record import Origin
from engine.histories.referee import clean_label
from engine.histories.times import month_number, read_time

_DEEDS: dict[str, Deed] = {
    "0": "fold",
    "1": "small blind",
    "2": "big blind",
    "3": "call",
    "4": "check",
    "5": "put in",  # a bet
    "6": "put in",  # a raise
    "7": "put in",  # an all-in
    "15": "ante",
    "23": "raise to",
}
_SITTING_OUT = ("8", "9")
_NO_LIMIT = re.compile(rf"Holdem (?:NL|SL|БЛ|No ?Limit)(?: +{MONEY}/{MONEY})?", re.IGNORECASE)
_FIELD = re.compile(r"<(\w+)>([^<]*)</")
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
_TIME = re.compile(r"(\d+)[-/.](\w+)[-/.](\d+) (\d\d?):(\d\d)(?::(\d\d))?")


def read_hand(block: HandText) -> WrittenHand:
    session = _read_session(block.session)
    if "gametype" not in session:
        raise InputError("cut off: no session names the game")
    if not (game := _NO_LIMIT.match(session["gametype"])):
        raise other_game(session["gametype"])
    text, closed, _ = block.text.partition("</game>")
    if not closed:
        raise InputError("cut off: the game has no closing tag")
    try:
        root = ElementTree.fromstring(_BARE_AMPERSAND.sub("&amp;", text) + closed)
    except ElementTree.ParseError as error:
        raise InputError(f"not valid XML: {str(error).partition(':')[0]}") from error

    players = list(root.iter("player"))
    seats = [WrittenSeat(_number(one, "seat"), one.get("name", ""), _money(one, "chips")) for one in players]
    events = list(_read_rounds(root, session.get("nickname", "")))
    if strangers := {event.player for event in events if event.deed != "board"} - {
        seat.name for seat in seats
    }:
        raise InputError(f"{clean_label(min(strangers))} plays, but has no seat or stack")
    events += [Event("win", one.get("name", ""), _money(one, "win")) for one in players]
    table, is_tournament = session.get("tablename", ""), "tournamentname" in session
    event = session.get("tournamentcode") or re.sub(r"\D", "", table.rpartition(", ")[2].partition(" ")[0])
    origin = Origin(
        "iPoker",
        clean_label(root.get("gamecode", "")),
        clean_label(table),
        tournament=clean_label(f"Tournament #{event or 0}") if is_tournament else "",
        symbol="" if is_tournament else _symbol(game[2] or "", session),
        played_at=_read_time(root.findtext("general/startdate", "")),
    )
    small, big = root.findtext("general/smallblind") or game[1], root.findtext("general/bigblind") or game[2]
    return WrittenHand(
        origin,
        seats,
        next((_number(one, "seat") for one in players if one.get("dealer") == "1"), 0),
        events,
        blinds=(read_money(small), read_money(big)) if small and big else None,
        rake=0 if is_tournament else None,
        wins_hold_uncalled=session.get("uncalled_bet_enabled") != "true",
    )


@lru_cache(maxsize=4)
def _read_session(heading: str) -> dict[str, str]:
    """Not with an XML parser, because real headings hold stray markup."""
    return {tag: html.unescape(text).strip() for tag, text in _FIELD.findall(heading)}


def _read_rounds(root: ElementTree.Element, nickname: str) -> Iterator[Event]:
    for street in sorted(root.iter("round"), key=lambda street: _number(street, "no")):
        for dealt in street.iter("cards"):
            cards = read_cards(
                " ".join(card[1:] + card[0] for card in (dealt.text or "").split() if card != "X")
            )
            player = dealt.get("player", "")
            if dealt.get("type") != "Pocket":
                yield Event("board", cards=cards)
            elif cards:
                yield Event("dealt" if player == nickname else "show", player, cards=cards)
        for action in sorted(street.iter("action"), key=lambda action: _number(action, "no")):
            kind = action.get("type", "")
            if kind in _DEEDS:
                yield Event(_DEEDS[kind], action.get("player", ""), _money(action, "sum"))
            elif kind not in _SITTING_OUT:
                raise InputError(f"an action has the unknown type {kind[:10]!r}")


def _number(element: ElementTree.Element, key: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text := element.get(key, "")):
        raise InputError(f"cannot read {text[:10]!r} as the {key} of a {element.tag}")
    return int(text)


def _money(element: ElementTree.Element, key: str) -> int:
    return read_money(element.get(key) or "0")


def _symbol(big_blind: str, session: dict[str, str]) -> str:
    return symbol_of(big_blind) or SYMBOLS.get(
        session.get("tablecurrency") or session.get("currency", ""), ""
    )


def _read_time(text: str) -> datetime | None:
    """The year comes first or last, and the day never after the month unless the year is first."""
    if not (stamp := _TIME.match(text)):
        return None
    year, day = stamp.group(1, 3) if len(stamp[1]) == 4 else stamp.group(3, 1)
    month = stamp[2] if stamp[2].isdecimal() else month_number(stamp[2])
    return read_time((year, month, day, stamp[4], stamp[5], stamp[6] or 0)) if month else None


FORMATS = (
    HandFormat("<session ", re.compile(r"<session sessioncode="), None),
    HandFormat("<game ", re.compile(r"<game gamecode="), read_hand, end=re.compile("</game>")),
)
