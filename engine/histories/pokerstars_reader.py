"""Reads PokerStars' text.

A screen name may hold anything, so a line is matched against the two seated names, never against a
pattern for a name. Lines that say nothing about the cards or the money, chat among them, are passed over.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from engine.cards.deck import parse_cards
from engine.errors import InputError
from engine.game.rules import BUTTON, CALL, FOLD, NOBODY, BySeat, is_over, to_call
from engine.histories.blocks import HandText, Line, cut
from engine.histories.money import format_money, read_money
from engine.histories.record import HandRecord, Origin
from engine.histories.referee import Referee, clean_label, require_heads_up

SIGNATURE = re.compile(r"PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #(\d+):")
EASTERN = ZoneInfo("America/New_York")
UNKNOWN_TIME = datetime(1970, 1, 1, tzinfo=EASTERN)

_HOLE_CARDS, _SUMMARY = "*** HOLE CARDS ***", "*** SUMMARY ***"
_LONGEST_LINE = 400  # characters that the patterns are shown

_GAME = re.compile(r"(?:(6\+|Split|Showtime|Swap|Tempest|Deep Water) )?Hold['’]em No Limit")
_STAKES = re.compile(r"[( ]([^\d\s(/]{0,4}\d[\d.,' ]*[^\s/]{0,3})/([^\d\s]{0,4}\d(?:[\d.,' ]*\d)?)[^()/]*\)")
_CAP = re.compile(r"- (\S+) Cap\b")
_TOURNAMENT = re.compile(r"((?:Zoom )?Tournament #\d+,.*?) +Hold['’]em No Limit - (.*?) ?\(")
_TIME = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?) (?:- )?(\d\d?):(\d\d):(\d\d)( \(?ET)?")
_TABLE = re.compile(r"Table '(.*)'.* Seat #(\d{1,2}) is the button")
_SEAT = re.compile(r"Seat (\d{1,2}): (.+) \(([^()]+?) in chips(?:, [^()]*)?\)(.*)")
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER) \*\*\* .*\[(.*)\]")
_TOTAL = re.compile(r"Total pot (.+?)(?: Main pot .*?)? ?\| Rake ([^|]+?)(?: ?\|.*)?")
_DEED = re.compile(
    r"(?:: (?P<verb>folds|checks|calls|bets|raises|shows|mucks|posts (?:small blind|big blind|the ante))"
    r"(?: hand| \[(?P<cards>[^\]]*)\](?: \(.*\))?| (?:[^:]+? to )?(?P<amount>[^\d\s]{0,4}\d[^:\"]*?))?"
    r"(?: and is all-in| and has reached the .* cap)?"
    r"| collected (?P<won>[^\d\s]{0,4}\d[^:\"]*?) from (?:main |side )?pot(?:-\d)?)"
)
_KNOWN_CARDS = re.compile(r"(?: \((?:button|small blind|big blind)\))* (?:showed|mucked) \[([^\]]*)\]")
_UNSUPPORTED = {
    "Hand was run ": "the all-in was run more than once",
    "*** FIRST ": "the all-in was run more than once",
    "Hand cancelled": "the hand was cancelled",
}


class _Seat(NamedTuple):
    number: int
    name: str
    stack: int


def split_hands(lines: Iterable[Line]) -> Iterator[HandText]:
    """Each hand, and each remnant of a hand whose first line is missing."""
    for block in cut(_mark_remnants(lines), lambda text: not text or SIGNATURE.match(text)):
        if not block.lines[0] or SIGNATURE.match(block.lines[0]):
            yield block


def _mark_remnants(lines: Iterable[Line]) -> Iterator[Line]:
    """Put an empty line, which nothing else is, where a hand goes on without having begun."""
    expected: list[str] = []
    for number, text in lines:
        if "PokerStars " in text and ' said, "' not in text and (headers := list(SIGNATURE.finditer(text))):
            if start := headers[-1].start():  # Files that were joined without a line end between them.
                yield number, text[:start].rstrip()
            text, expected = text[start:], [_HOLE_CARDS, _SUMMARY]
        elif text in (_HOLE_CARDS, _SUMMARY):
            if text not in expected:
                yield number, ""
            expected = [_SUMMARY] if text == _HOLE_CARDS else []
        yield number, text


def read_hand(block: HandText) -> HandRecord:
    header, *lines = (text[:_LONGEST_LINE] for text in block.whole())
    if not header:
        raise InputError("cut off: the hand has no PokerStars header")
    game = _GAME.search(header)
    if not game or game[1]:
        if not lines:
            raise InputError("cut off: only the header is there")
        raise InputError(f"not no-limit hold'em: {clean_label(header.partition(':')[2].split(' - ')[0])}")
    if _SUMMARY not in lines:
        raise InputError("cut off: the hand has no summary")
    end = lines.index(_SUMMARY)
    play, summary = lines[:end], lines[end + 1 :]
    table = next(filter(None, map(_TABLE.match, play)), None)
    if not table:
        raise InputError("cut off: no line names the table and the button")

    seats = _read_seats(play, int(table[2]))
    for text in lines:
        if text.startswith(tuple(_UNSUPPORTED)) and not text.startswith((seats[0].name, seats[1].name)):
            raise InputError(next(why for start, why in _UNSUPPORTED.items() if text.startswith(start)))
    return _replay(header, table[1], seats, play, summary)


def _read_seats(play: list[str], button: int) -> list[_Seat]:
    """The big blind and the button."""
    seats = []
    for text in play[: play.index(_HOLE_CARDS) if _HOLE_CARDS in play else None]:
        if (found := _SEAT.fullmatch(text)) and ' said, "' not in text:
            away = "sitting out" in found[4] or "out of hand" in found[4]
            if not away or any(
                line.startswith((f"{found[2]}: posts", f"{found[2]}: folds")) for line in play
            ):
                seats.append(_Seat(int(found[1]), found[2], read_money(found[3])))
    require_heads_up(len(seats))
    posts_small = f"{seats[0].name}: posts small blind", f"{seats[1].name}: posts small blind"
    poster = next((text for text in play if text.startswith(posts_small)), None)
    first_is_button = poster.startswith(posts_small[0]) if poster else seats[0].number == button
    return seats[::-1] if first_is_button else seats


def _replay(header: str, table: str, seats: list[_Seat], play: list[str], summary: list[str]) -> HandRecord:
    stakes = _STAKES.search(header, header.index("No Limit"))
    if not stakes:
        raise InputError("the header does not state the blinds")
    names = [seat.name for seat in seats]
    events = [(text, *_read_deed(text, names)) for text in play]
    antes = [0, 0]
    for _, seat, deed in events:
        if deed and deed["verb"] == "posts the ante":
            antes[seat] = read_money(deed["amount"] or "")
    stacks = seats[0].stack, seats[1].stack
    if cap := _CAP.search(header):
        stacks = min(stacks[0], read_money(cap[1])), min(stacks[1], read_money(cap[1]))
    if all(antes):  # Less than the other's ante is all that a short stack had.
        antes = [max(antes)] * 2
    blinds = read_money(stakes[1].strip()), read_money(stakes[2])
    referee = Referee(names, stacks, blinds, (antes[0], antes[1]))

    collected = [0, 0]
    for text, seat, deed in events:
        if deed and deed["won"]:
            collected[seat] += read_money(deed["won"])
        elif deed:
            _follow(referee, seat, deed)
        else:
            _follow_dealer(referee, names, text)
    _check_summary(referee, seats, summary, (collected[0], collected[1]))
    symbol = re.sub(r"[\d\s.,']", "", stakes[1])
    return referee.finish(_read_origin(header, table, symbol), (collected[0], collected[1]))


def _read_deed(text: str, names: list[str]) -> tuple[int, re.Match[str] | None]:
    for seat, name in enumerate(names):
        if text.startswith(name) and (deed := _DEED.fullmatch(text, len(name))):
            return seat, deed
    return NOBODY, None


def _follow(referee: Referee, seat: int, deed: re.Match[str]) -> None:
    verb, betting = deed["verb"], referee.betting
    amount = read_money(deed["amount"]) if deed["amount"] else 0
    if deed["cards"]:
        referee.reveal(seat, deed["cards"])
    if verb == "folds":
        referee.act(seat, FOLD)
    elif verb in ("bets", "raises"):
        referee.act(seat, max(amount, 1))
    elif verb == "mucks":
        referee.mucker = seat
    elif verb in ("calls", "checks") and (referee.actions or not is_over(betting)):
        referee.act(seat, CALL)
        # Against a blind that is all-in for less, the site may take the full blind and return the rest.
        if amount != to_call(betting) and (betting.moves or betting.stacks[1 - seat]):
            owed = format_money(to_call(betting))
            raise InputError(f"{referee.names[seat]} puts in {format_money(amount)} to call {owed}")
    elif verb.endswith("blind") and amount != betting.bets[seat] and min(betting.stacks):
        blind = "small" if seat == BUTTON else "big"
        raise InputError(f"{referee.names[seat]} posts {format_money(amount)}, not the {blind} blind")


def _follow_dealer(referee: Referee, names: list[str], text: str) -> None:
    if street := _STREET.fullmatch(text):
        referee.deal(parse_cards(street[2]))
        return
    for seat, name in enumerate(names):
        dealt = f"Dealt to {name} ["
        if text.startswith(dealt) and text.endswith("]") and "[" not in text[len(dealt) :]:
            referee.reveal(seat, text[len(dealt) : -1])
            referee.hero = seat if referee.hero == NOBODY else referee.hero
        elif text.startswith(f"{name} cashed out the hand"):
            raise InputError("a player cashed out of the all-in")
        elif text.startswith(f"{name}: posts small & big blinds"):
            raise InputError("a player posts both blinds")


def _check_summary(referee: Referee, seats: list[_Seat], summary: list[str], collected: BySeat) -> None:
    total = next(filter(None, map(_TOTAL.fullmatch, summary)), None)
    for seat, (number, name, _) in enumerate(seats):
        start = f"Seat {number}: {name}"
        line = next((text for text in summary if text.startswith(start)), None)
        if line and (known := _KNOWN_CARDS.match(line, len(start))):
            referee.reveal(seat, known[1])
        if not (line and total):
            raise InputError("cut off: the summary is not complete")
    assert total
    referee.require_finished()
    pot, rake = read_money(total[1]), read_money(total[2])
    if pot != referee.pot:
        raise InputError(
            f"the stated pot is {format_money(pot)}, but the bets make {format_money(referee.pot)}"
        )
    if sum(collected) + rake != pot:
        paid = f"{format_money(sum(collected))} collected and {format_money(rake)} of rake"
        raise InputError(f"the stated result is wrong: {paid} do not make the pot of {format_money(pot)}")


def _read_origin(header: str, table: str, symbol: str) -> Origin:
    played_at = None
    if stamps := list(_TIME.finditer(header)):
        stamp = stamps[-1]  # Eastern time follows the player's own.
        year, month, day, hour, minute, second = map(int, stamp.groups()[:6])
        zone = EASTERN if stamp[7] else UTC
        try:
            played_at = datetime(year, month, day, hour, minute, second, tzinfo=zone).astimezone(UTC)
        except (ValueError, OverflowError) as error:
            raise InputError(f"there is no such time as {stamp[0]}") from error
    event = _TOURNAMENT.search(header)
    return Origin(
        site="PokerStars",
        number=clean_label(header.partition("#")[2].partition(":")[0]),
        table=clean_label(table),
        tournament=clean_label(event[1]) if event else "",
        level=clean_label(event[2]) if event else "",
        symbol=clean_label(symbol),
        played_at=played_at if played_at != UNKNOWN_TIME else None,
    )
