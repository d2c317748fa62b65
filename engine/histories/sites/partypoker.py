"""partypoker's text, with amounts in brackets or, as it is written today, in parentheses.

Winnings hold an uncalled bet, and a raise in brackets is the amount added.
"""

import re
from datetime import datetime

from engine.histories.blocks import HandFormat, HandText
from engine.histories.events import Deed, Event, WrittenHand, WrittenSeat
from engine.histories.money import read_money, symbol_of
from engine.histories.phrases import AMOUNT, CARDS, MONEY, NAME, Phrasebook, other_game, read_cards, require
from engine.histories.record import Origin
from engine.histories.referee import clean_label
from engine.histories.times import month_number, read_time

_SUM = rf"[\[(] ?{MONEY} ?[\])]\.?"
_PHRASES = Phrasebook(
    {
        f"{NAME} ": {
            r"folds()\.?": "fold",
            r"checks()\.?": "check",
            f"calls {_SUM}": "call",
            f"(?:bets|raises|is all-In) ?{_SUM}": "put in",
            f"raises {AMOUNT} to {MONEY}": "raise to",
            f"posts small blind {_SUM}": "small blind",
            f"posts big blind {_SUM}": "big blind",
            rf"posts big blind \+ dead {_SUM}": "post",
            f"posts ante (?:of )?{_SUM}": "ante",
            f"posts straddle {_SUM}": "straddle",
            f"shows {CARDS}.*": "show",
            f"doesn't show {CARDS}.*": "muck",
            rf"wins {MONEY}(?: chips)?(?: from (?:the )?(?:main|side) pot.*|\.)?": "win",
            f"balance {AMOUNT}, bet {AMOUNT}, collected {MONEY}(?:, .*)?": "win",
        },
        r"()\*\* Dealing (?i:flop|turn|river) \*\* (?:: )?": {CARDS: "board"},
        f"Dealt to {NAME} ": {CARDS: "dealt"},
    }
)
_HEADER = re.compile(r"\*{5} Hand History [Ff]or Game (\w+) \*{5}.*\n+(.{1,300})")
_NO_LIMIT = re.compile(r"\bNL (?:Texas )?Hold'?em|Texas Hold'?em Game Table \(NL\)")
_BLINDS = re.compile(rf"(?:\A|^Blinds(?:-Antes)?\(| Blinds(?:-Antes)? ?\(){MONEY}/{MONEY}", re.MULTILINE)
_TOURNAMENT = re.compile(r"(?:Trny: ?|Tournament #)(\d+)(?: Level: ?(\d+))?|Tourney Hand")
_TIME = re.compile(r" - \w+,? ?(\w+) (\d\d?),? (\d\d?):(\d\d):(\d\d) (?:(\S+) )?(\d{4})")
_TABLE = re.compile(r"^Table (.{1,99}?) ?\( ?(?:Real|Play)", re.MULTILINE)
_BUTTON = re.compile(r"Seat (\d{1,2}) is the button")
_SEAT = re.compile(rf"^[Ss]eat (\d{{1,2}}): {NAME} \( ?{MONEY} ?\)(?: - (?:VPIP|\().*)?$", re.MULTILINE)
_RUN_ON = re.compile(r"(show cards\.|is sitting out)(?=\S)")  # The Mac client loses these line ends.
_RAKE = re.compile(rf"^Main Pot:.{{0,200}} Rake: {MONEY}$", re.MULTILINE)
_CASH_OUT = re.compile(rf"^{NAME} Cashout Amount is {MONEY}$", re.MULTILINE)
_SHOWN = re.compile(rf"^{NAME}(?: Cashed out)? balance [^\[\n]{{1,120}}{CARDS}", re.MULTILINE)


def read_hand(block: HandText) -> WrittenHand:
    text = _RUN_ON.sub("\\1\n", re.sub("  +", " ", block.text))
    number, title = require(_HEADER.match(text), "only the header is there").groups()
    if not _NO_LIMIT.search(title):
        raise other_game(title.partition(" - ")[0])
    opening = text[text.index(title) :].partition("\n** Dealing")[0]
    listed = _SEAT.findall(opening)
    seats = [WrittenSeat(int(place), name, read_money(stack)) for place, name, stack in listed]
    names = [seat.name for seat in seats]
    events = _PHRASES.events(text, names)
    events += [
        Event("show", name, cards=read_cards(cards)) for name, cards in _SHOWN.findall(text) if name in names
    ]
    events += [
        Event("cash out", name, read_money(amount))
        for name, amount in _CASH_OUT.findall(text)
        if f"\n{name} Cashed out balance" in text
    ]
    rake, jackpot = _RAKE.search(text), "Jackpot" in opening
    event, table, blinds = _TOURNAMENT.search(opening), _TABLE.search(opening), _BLINDS.search(opening)
    button = int(require(_BUTTON.search(opening), "no line names the button")[1])
    stated = (read_money(blinds[1]), read_money(blinds[2])) if blinds else None
    if event and stated and not any(one.deed.endswith("blind") for one in events):
        events[:0] = _unwritten_blinds(seats, button, stated, events)
    origin = Origin(
        "partypoker",
        number,
        clean_label(table[1]) if table else "",
        tournament=f"Tournament #{event[1] or 0}" if event else "",
        level=f"Level {event[2]}" if event and event[2] else "",
        symbol=symbol_of(listed[0][2]) if listed and not event else "",
        played_at=_read_time(title),
    )
    return WrittenHand(
        origin,
        seats,
        button,
        events,
        blinds=stated,
        rake=0 if event else read_money(rake[1]) if rake and not jackpot else None,
        wins_hold_uncalled=True,
        jackpot=jackpot,
    )


def _unwritten_blinds(
    seats: list[WrittenSeat], button: int, blinds: tuple[int, int], events: list[Event]
) -> list[Event]:
    """Older tournaments leave the posts out."""
    order = sorted(
        (seat for seat in seats if seat.stack), key=lambda seat: (seat.number <= button, seat.number)
    )
    antes = {event.player: event.amount for event in events if event.deed == "ante"}
    posters = order[::-1] if len(order) == 2 else order
    deeds: tuple[Deed, Deed] = ("small blind", "big blind")
    return [
        Event(deed, seat.name, min(blind, seat.stack - antes.get(seat.name, 0)))
        for deed, seat, blind in zip(deeds, posters, blinds, strict=False)
    ]


def _read_time(title: str) -> datetime | None:
    stamp = _TIME.search(title)
    if not stamp or not (month := month_number(stamp[1])):
        return None
    return read_time((stamp[7], month, *stamp.group(2, 3, 4, 5)), stamp[6])


FORMATS = (HandFormat("* Hand History ", re.compile(r"\*{5} Hand History [Ff]or Game \w"), read_hand),)
