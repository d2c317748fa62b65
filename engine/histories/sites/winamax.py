"""Winamax's text. Its total pot is after the rake, and holds an uncalled bet, as the winnings do."""

import re

from engine.histories.blocks import HandFormat, HandText
from engine.histories.events import WrittenHand, WrittenSeat
from engine.histories.money import read_money, symbol_of
from engine.histories.phrases import AMOUNT, CARDS, MONEY, NAME, Phrasebook, other_game, require
from engine.histories.record import Origin
from engine.histories.referee import clean_label
from engine.histories.sites.pokerstars import STREETS
from engine.histories.times import read_time

_ALL_IN = "(?: and is all-in)?"
_PHRASES = Phrasebook(
    {
        f"{NAME} ": {
            "folds()": "fold",
            "checks()": "check",
            f"calls {MONEY}{_ALL_IN}": "call",
            f"bets {MONEY}{_ALL_IN}": "put in",
            f"raises {AMOUNT} to {MONEY}{_ALL_IN}": "raise to",
            f"posts small blind {MONEY}{_ALL_IN}": "small blind",
            f"posts big blind {MONEY}{_ALL_IN}": "big blind",
            f"posts (?:small|big) blind {MONEY} out of position{_ALL_IN}": "post",
            f"posts ante {MONEY}{_ALL_IN}": "ante",
            f"posts straddle {MONEY}{_ALL_IN}": "straddle",
            rf"shows {CARDS}(?: \(.*\))?": "show",
            rf"collected {MONEY} from (?:main |side )?pot(?: \d+)?": "win",
        },
        r"()\*\*\* ": STREETS,
        f"Dealt to {NAME} ": {CARDS: "dealt"},
        "()Escape to Pot: total ": {MONEY: "promotion"},
    }
)
_HEADER = re.compile(
    r"Winamax Poker - (?P<title>.{0,200}) - HandId: #(?P<number>[\w-]+) - (?P<game>.{0,60}) "
    r"\((?P<stakes>[^()]*)\) - (\d{4})/(\d\d)/(\d\d) (\d\d):(\d\d):(\d\d) ?(?P<zone>[A-Z]*)"
)
_TABLE = re.compile(r"\nTable: '(.{0,200})'.{0,40} Seat #?(\d{1,8}) is the button")
_SEAT = re.compile(rf"^Seat (\d{{1,2}}): {NAME} \({MONEY}(?:, [^()\n]*)?\)$", re.MULTILINE)
_TOTAL = re.compile(rf"^Total pot {MONEY}([kM]?)\S* \| (?:No rake|Rake {MONEY})", re.MULTILINE)


def read_hand(block: HandText) -> WrittenHand:
    header = require(_HEADER.match(block.text), "the header is not complete")
    if header["game"].lower() != "holdem no limit":
        raise other_game(header["game"])
    play, _, summary = block.text.partition("\n*** SUMMARY ***\n")
    total = require(_TOTAL.search(summary), "the hand has no summary")
    table = require(_TABLE.search(play), "no line names the table and the button")
    seats = [WrittenSeat(int(number), name, read_money(stack)) for number, name, stack in _SEAT.findall(play)]
    small, big = f"0/{header['stakes']}".split("/")[-2:]  # An ante comes first.
    tournament = level = ""
    if header["title"].startswith("Tournament"):
        event, number = re.search(r"\((\d+)\)#", table[1]), re.search(r"level: (\d+)", header["title"])
        tournament, level = f"Tournament #{event[1] if event else 0}", f"Level {number[1]}" if number else ""
    played_at = read_time(header.group(5, 6, 7, 8, 9, 10), header["zone"])
    return WrittenHand(
        Origin(
            "Winamax", header["number"], clean_label(table[1]), tournament, level, symbol_of(big), played_at
        ),
        seats,
        int(table[2]),
        _PHRASES.events(play, [seat.name for seat in seats]),
        blinds=(read_money(small), read_money(big)),
        pot=None if total[2] else read_money(total[1]),  # A large one is rounded, as in 6.02k.
        rake=read_money(total[3] or "0"),
    )


FORMATS = (HandFormat("Winamax Poker - ", re.compile(r"Winamax Poker - .{0,200}HandId"), read_hand),)
