"""PokerStars' text, as its clients since 2005 and the converters of other sites write it."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.errors import InputError
from engine.histories.blocks import HandFormat, HandText
from engine.histories.events import Deed, Event, WrittenHand, WrittenSeat
from engine.histories.money import read_money, symbol_of
from engine.histories.phrases import (
    AMOUNT,
    CARDS,
    LONGEST_LINE,
    MONEY,
    NAME,
    Phrasebook,
    other_game,
    read_cards,
    require,
)
from engine.histories.record import Origin
from engine.histories.referee import clean_label
from engine.histories.times import read_time

STREETS: dict[str, Deed] = {
    rf"(?:FIRST )?(?:FLOP|TURN|RIVER)(?: 1)? \*\*\*:? ?(?:\[[^\]]*\] ?)*{CARDS}": "board",
    r"(?:(?:SECOND|THIRD) RIVER|RIVER [23]) \*\*\* (\[.*\])": "later board",
}

_ANY_CARDS = r"(\[[^\]]*\]|)"
_ALL_IN = r"(?:,? and is all[- ]in| and has reached the .* cap)?"
_PHRASES = Phrasebook(
    {
        r"()\*\*\* ": STREETS,
        f"{NAME}: ": {
            rf"folds ?{_ANY_CARDS}(?: *\(.*\))?": "fold",
            r"checks()(?: +\(.*\))?": "check",
            f"calls {MONEY}{_ALL_IN}": "call",
            f"bets {MONEY}{_ALL_IN}": "put in",
            f"raises (?:{AMOUNT} )?to {MONEY}{_ALL_IN}": "raise to",
            f"posts (?:the )?small blind {MONEY}{_ALL_IN}": "small blind",
            f"posts (?:the )?big blind {MONEY}{_ALL_IN}": "big blind",
            f"posts (?:the |an )?ante (?:of )?{MONEY}{_ALL_IN}": "ante",
            f"posts (?:small & big blinds|missed blind) {MONEY}{_ALL_IN}": "post",
            f"(?:posts (?:a |the )?)?straddles? (?:of )?{MONEY}{_ALL_IN}": "straddle",
            rf"shows {CARDS}(?: \(.*\))?": "show",
            f"mucks(?: hand)? ?{_ANY_CARDS}": "muck",
            f"collected {MONEY} from pot": "win",
            rf"Receives (?:Cashout|All-in Insurance compensation) \({MONEY}\)": "credit",
            rf"Pays (?:Cashout Risk|All-in Insurance premium) \({MONEY}\)": "debit",
        },
        f"{NAME} c": {
            rf"ollected {MONEY} from (?:the )?(?:main |side )?pot(?:-\d)?": "win",
            rf"ashed out the hand for {MONEY}(?: \|.*)?": "cash out",
        },
        f"Dealt to {NAME} ": {CARDS: "dealt"},
        "()Cash Drop to Pot ?: total ": {MONEY: "promotion"},
    }
)

_STAMP = r"(\d{4})[/-](\d\d?)[/-](\d\d?) (?:- )?(\d\d?):(\d\d?):(\d\d?)(?: \(?([A-Z]{1,5})\b)?"
_HEADER = re.compile(r"[^#\n]*#(\w+):(.*)")
# Eastern time may follow the player's own, in brackets.
_TIME = re.compile(rf"[-\s](?=\d{{4}})(?:\d{{4}}[/-][^\[]*\[)?{_STAMP}")
_GAME = re.compile(
    r"(?:(6\+|Split|Showtime|Swap|Tempest|Deep Water) )?"
    r"(?:Hold['’]?em No Limit|No Limit (?:Texas )?Hold['’]?em)(?!.*(?:Limit|Omaha))",
    re.IGNORECASE,
)
_STAKES = re.compile(rf"(?:\(|, ){MONEY} ?/ ?{MONEY}")
_CAP = re.compile(r"- (\S+) Cap\b")
_TOURNAMENT = re.compile(r"(?:Zoom )?Tournament #.*", re.IGNORECASE)
_TABLE = re.compile(r"\nTable '(.{0,200})'.{0,40} Seat #(\d{1,2}) is the button")
_SEAT = re.compile(r"\nSeat (\d{1,2}): (.{1,120}) \(([^()\n]+) in chips(?:, [^()\n]*)?\)([^\"\n]*)(?=\n)")
_DEALT_UNSEEN = re.compile(r"\nDealt to (.+)(?<! \[.. ..\])\n")
_TOTAL = re.compile(rf"\nTotal pot:? {MONEY}([^\n]*)")
_FEE = re.compile(rf"\| (?:Rake|Jackpot|Bingo|Fortune|Tax):? {MONEY}")
_ROLES = r"(?: \((?:button|small blind|big blind)\))*"
_KNOWN_CARDS = re.compile(rf"{_ROLES} (?:showed|mucked) {CARDS}")
_WON = re.compile(rf"(?:collected|won) \({MONEY}\)")


class _Stakes(NamedTuple):
    blinds: tuple[int, int]
    cap: int | None
    tournament: str
    level: str
    symbol: str


def read_hand(block: HandText, site: str = "PokerStars") -> WrittenHand:
    play, has_summary, summary = block.text.partition("\n*** SUMMARY ***\n")
    number, title = require(_HEADER.match(play, 0, LONGEST_LINE), "the header is not complete").groups()
    stamp = _TIME.search(title)
    if "\n" not in play.rstrip():
        raise InputError("cut off: only the header is there")
    blinds, cap, tournament, level, symbol = _read_stakes(title[: stamp.start()] if stamp else title)
    if "\nHand cancelled\n" in block.text:
        raise InputError("the hand was cancelled")
    if not has_summary:
        raise InputError("cut off: the hand has no summary")
    table = require(_TABLE.search(play), "no line names the table and the button")
    dealing = play.find("\n*** HOLE CARDS ***")
    seats, start = [], table.end()
    for place, name, stack, note in _SEAT.findall(play, start, dealing + 1 or len(play)):
        away = "sitting out" in note or "out of hand" in note
        seats.append(WrittenSeat(int(place), name, read_money(stack), not away))
    events = _PHRASES.events(play[start:], [seat.name for seat in seats])
    if play.count("\nDealt to ") == 1 and (unseen := _DEALT_UNSEEN.search(play)):
        events += [Event("dealt", seat.name) for seat in seats if seat.name == unseen[1]]

    total = require(_TOTAL.search("\n" + summary), "the summary is not complete")
    events += _read_summary(summary, seats, events)
    played_at = read_time(stamp.group(1, 2, 3, 4, 5, 6), stamp[7]) if stamp else None
    origin = Origin(site, number, clean_label(table[1]), tournament, level, symbol, played_at)
    rake = _read_fees(total[2])
    return WrittenHand(origin, seats, int(table[2]), events, blinds, cap, 0, read_money(total[1]), rake)


@lru_cache(maxsize=256)
def _read_stakes(title: str) -> _Stakes:
    game = _GAME.search(title)
    if not game or game[1]:
        raise other_game(title.split(" - ")[0].rstrip(" -"))
    stakes = _STAKES.search(title, game.end())
    if not stakes:
        raise InputError("the header does not state the blinds")
    cap, event = _CAP.search(title), _TOURNAMENT.search(title, 0, game.start())
    return _Stakes(
        (read_money(stakes[1]), read_money(stakes[2])),
        read_money(cap[1]) if cap else None,
        clean_label(event[0].rstrip(" -")) if event else "",
        clean_label(title[game.end() : stakes.start()].strip(" -)")) if event else "",
        clean_label(symbol_of(stakes[1])),
    )


@lru_cache(maxsize=1024)
def _read_fees(text: str) -> int | None:
    fees = _FEE.findall(text[:LONGEST_LINE])
    return sum(map(read_money, fees)) if fees else None


def _read_summary(summary: str, seats: list[WrittenSeat], events: list[Event]) -> list[Event]:
    """Mucked cards, and winnings where no line of the play had them."""
    collectors = [event[1] for event in events if event[0] == "win"]
    found, missing = [], 0
    for number, name, _, surely_dealt, _ in seats:
        _, listed, rest = summary.partition(f"\nSeat {number}: {name}")
        missing += surely_dealt and not listed
        outcome = rest.partition("\n")[0][:LONGEST_LINE]
        if "[" in outcome and (known := _KNOWN_CARDS.match(outcome)):
            found.append(Event("show", name, 0, read_cards(known[1])))
        if not collectors or ("cashed out" in outcome and name not in collectors):
            found += [Event("win", name, read_money(won)) for won in _WON.findall(outcome)]
    # Converters leave out the losers, but then a blank line shows that the hand is whole.
    if missing and ("\nSeat " not in summary or not summary.endswith("\n\n")):
        raise InputError("cut off: the summary is not complete")
    return found


def header_pattern(brand: str, number: str) -> re.Pattern[str]:
    """In the middle of a line, where joined files have it, a header must be followed by its table."""
    at_line_start = rf"(?<![^\n]{brand}){number}(?=.{{0,300}}?(?i:limit|\d{{4}}[/-]\d))"
    return re.compile(rf"{brand}(?:{at_line_start}|{number}[^\"\n]{{0,300}}\d[ A-Z()\]]*\n+Table ')")


FORMATS = (
    HandFormat(
        "PokerStars ", header_pattern("PokerStars ", r"(?:Zoom |Home Game )?(?:Hand|Game) #\d+:"), read_hand
    ),
    HandFormat("POKERSTARS ", header_pattern("POKERSTARS ", r"(?:ZOOM )?(?:HAND|GAME) #\d+:"), read_hand),
)
