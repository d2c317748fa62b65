"""The text of Ignition, Bovada and Bodog. Players have no names, only positions, and every card is shown."""

import re

from engine.errors import InputError
from engine.histories.blocks import HandFormat, HandText
from engine.histories.events import Deed, Event, WrittenHand, WrittenSeat
from engine.histories.money import read_money, symbol_of
from engine.histories.phrases import AMOUNT, CARDS, MONEY, Phrasebook, other_game, require
from engine.histories.record import Origin
from engine.histories.sites.pokerstars import STREETS
from engine.histories.times import read_time

_POSITIONS = ["Small Blind", "Big Blind", "UTG", *(f"UTG+{place}" for place in range(1, 8)), "Dealer"]
_POSITION = f"({'|'.join(map(re.escape, _POSITIONS))})"
_NOTE = r"(?: ?\([\w -]*\))?"  # such as (timeout)
_PHRASES = Phrasebook(
    {
        f"{_POSITION} ?: ": {
            f"Folds?(){_NOTE}(?: & [Ss]hows .*)?": "fold",
            f"Checks?(){_NOTE}": "check",
            f"Calls?{_NOTE} {MONEY}": "call",
            f"(?:Bets(?: chip info)?|All-in){_NOTE} {MONEY}": "put in",
            f"(?:Raises{_NOTE} (?:{AMOUNT} to )?|All-in{_NOTE} {AMOUNT} to ){MONEY}": "raise to",
            f"(?:Ante/)?Small [Bb]lind {MONEY}": "small blind",
            f"Big [Bb]lind(?:/Bring in)? {MONEY}": "big blind",
            f"Posts chip {MONEY}": "big blind",
            f"Posts dead chip {MONEY}": "post",
            f"Ante chip {MONEY}": "ante",
            f"Card dealt to a spot {CARDS}": "show",
            "Mucks().*": "muck",
            f"Hand [Rr]esult(?:-Side [Pp]ot)? {MONEY}": "win",
        },
        r"()\*\*\* ": STREETS,
        "()Card dealt to table ": {CARDS: "board"},
    }
)
_HEADER = re.compile(
    r"\S+ Hand #(\d+):? (.{1,200}) - (\d{4})-(\d\d)-(\d\d) (\d\d):(\d\d):(\d\d)(?: ([A-Z]+)\b)?"
)
_TOURNAMENT = re.compile(rf"(Tournament #[\w-]+).*(Level \d+) \({MONEY}/{MONEY}\)")
_SEAT = re.compile(rf"^Seat (\d{{1,5}}): {_POSITION}( +\[ME\])? \({MONEY} in chips\)", re.MULTILINE)
# The hero's mark, and a line that the site's export has repeated.
_CLUTTER = re.compile(r" +\[ME\]|^(?!.*Side)(.{1,99}\n)\n?(?=\1)", re.MULTILINE)
_TOTAL = re.compile(rf"^Total Pot\({MONEY}\)(?: \| Rake \({MONEY}\))?", re.MULTILINE)


def read_hand(block: HandText) -> WrittenHand:
    header = require(_HEADER.match(block.text), "the header is not complete")
    title = header[2]
    if not re.search(r"HOLDEM(?:ZonePoker)?\b", title) or re.search("(?:Fixed|Pot) Limit", title):
        raise other_game(re.sub(r"\S*#\S+", "", title))
    play, has_summary, summary = block.text.partition("\n*** SUMMARY ***")
    if not has_summary:
        raise InputError("cut off: the hand has no summary")
    listed = _SEAT.findall(play)
    # A tournament's seat numbers are not in order round the table.
    seats = [
        WrittenSeat(
            _POSITIONS.index(name), name, read_money(stack), shown_as="Hero" if me else f"Player {number}"
        )
        for number, name, me, stack in listed
    ]
    names = [seat.name for seat in seats]
    posting, _, betting = _CLUTTER.sub("", play + "\n").partition("\n*** HOLE CARDS ***")
    events = _name_all_in_posts(_PHRASES.events(posting, names)) + _PHRASES.events(betting, names)
    events += [Event("dealt", name) for _, name, me, _ in listed if me]
    event, total, table = (
        _TOURNAMENT.search(title),
        _TOTAL.search(summary),
        re.search(r"(?:TBL|ID)#(\w+)", title),
    )
    origin = Origin(
        "Ignition",
        header[1],
        table[1] if table else "",
        tournament=event[1] if event else "",
        level=event[2] if event else "",
        symbol=symbol_of(listed[0][3]) if listed else "",
        played_at=read_time(header.group(3, 4, 5, 6, 7, 8), header[9] or "ET"),
    )
    return WrittenHand(
        origin,
        seats,
        _POSITIONS.index("Dealer"),
        events,
        blinds=(read_money(event[3]), read_money(event[4])) if event else None,
        pot=read_money(total[1]) if total else None,
        rake=read_money(total[2]) if total and total[2] else 0 if event else None,
    )


def _name_all_in_posts(events: list[Event]) -> list[Event]:
    """An ante or a blind that takes a player's last chip is written as a plain all-in."""
    anted = {event.player for event in events if event.deed == "ante"}

    def post_of(player: str) -> Deed:
        if anted and player not in anted:
            return "ante"
        return (
            "big blind"
            if player == "Big Blind"
            else "small blind"
            if player in ("Small Blind", "Dealer")
            else "post"
        )

    return [one._replace(deed=post_of(one.player)) if one.deed == "put in" else one for one in events]


FORMATS = tuple(
    HandFormat(brand, re.compile(rf"{brand}\S{{0,8}} Hand #\d+:? (?=.{{0,200}} - \d{{4}}-)"), read_hand)
    for brand in ("Ignition", "Bovada", "Bodog")
)
