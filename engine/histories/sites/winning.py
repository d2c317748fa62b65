"""The Winning Poker Network's two texts (Americas Cardroom and its skins): since 2019, and before."""

import re

from engine.errors import InputError
from engine.histories.blocks import HandFormat, HandText
from engine.histories.events import MOVES, POSTS, Event, WrittenHand, WrittenSeat
from engine.histories.money import read_money, symbol_of
from engine.histories.phrases import AMOUNT, CARDS, MONEY, NAME, Phrasebook, other_game, read_cards, require
from engine.histories.record import Origin
from engine.histories.referee import clean_label
from engine.histories.sites.pokerstars import STREETS
from engine.histories.times import read_time

_SITE = "Winning Poker Network"
_STAMP = r"(\d{4})/(\d\d?)/(\d\d?) (\d\d?):(\d\d?):(\d\d?)"

_ALL_IN = "(?: and is all-in)?"
_PHRASES = Phrasebook(
    {
        f"{NAME} ": {
            "folds()": "fold",
            "checks()": "check",
            f"calls {MONEY}{_ALL_IN}": "call",
            f"(?:bets|caps|raises) {MONEY}(?: to {AMOUNT})?{_ALL_IN}": "put in",
            f"posts the small blind {MONEY}{_ALL_IN}": "small blind",
            f"posts the big blind {MONEY}{_ALL_IN}": "big blind",
            f"posts ante {MONEY}{_ALL_IN}": "ante",  # first, or `ante` would pass for a currency
            f"posts (?:dead )?{MONEY}{_ALL_IN}": "post",
            f"(?:posts )?straddles? {MONEY}{_ALL_IN}": "straddle",
            rf"shows {CARDS}(?: \(.*\))?": "show",
        },
        r"()\*\*\* ": STREETS,
        f"Dealt to {NAME} ": {CARDS: "dealt"},
    }
)
_HEADER = re.compile(
    r"(?:Game )?Hand #(?P<number>\d+) - (?:.{0,99}?(?P<event>Tournament #\d+) - )?(?P<game>.{1,40}?) - "
    rf"(?:(?P<level>Level \d+) \()?{MONEY}/{MONEY}.{{0,40}}?- {_STAMP} ?(?P<zone>[A-Z]*)"
)
_TABLE = re.compile(r"^(?:Table )?'?(.{0,99}?)'? \d+-max Seat #(\d{1,2}) is the button", re.MULTILINE)
_SEAT = re.compile(rf"^Seat (\d{{1,2}}): {NAME} \({MONEY}\)(?:\.| is sitting out)?$", re.MULTILINE)
_TOTAL = re.compile(rf"^Total pot {MONEY}(.{{0,99}})", re.MULTILINE)
_CAPS = re.compile(rf"^{NAME} caps ", re.MULTILINE)


def read_hand(block: HandText) -> WrittenHand:
    header = require(_HEADER.match(block.text), "the header is not complete")
    if not re.fullmatch(r"Hold'?em ?\(No Limit\)", header["game"]):
        raise other_game(header["game"])
    play, _, summary = block.text.partition("\n*** SUMMARY ***\n")
    total = require(_TOTAL.search(summary), "the hand has no summary")
    table = require(_TABLE.search(play), "no line names the table and the button")
    seats = _read_seats(play)
    events = _PHRASES.events(play, [seat.name for seat in seats])
    for number, name, *_ in seats:
        once_a_board = summary.split(f"\nSeat {number}: {name} ")[1:]
        outcome = "\n".join(rest.partition("\n")[0] for rest in once_a_board)
        events += [Event("win", name, read_money(won)) for won in re.findall(f"and won {MONEY}", outcome)]
    capper = _CAPS.search(play)  # The cap is not stated, but it is all that this player put in.
    paid = [one.amount for one in events if capper and one.player == capper[1] and one.deed in POSTS | MOVES]
    played_at = read_time(header.group(7, 8, 9, 10, 11, 12), header["zone"])
    event, level = header["event"] or "", header["level"] or ""
    return WrittenHand(
        Origin(_SITE, header["number"], clean_label(table[1]), event, level, symbol_of(header[6]), played_at),
        seats,
        int(table[2]),
        events,
        blinds=(read_money(header[5]), read_money(header[6])),
        cap=sum(paid) or None,
        pot=read_money(total[1]),
        rake=sum(map(read_money, re.findall(rf"\| (?:Rake|JP Fee) {MONEY}", total[2]))),
    )


def _read_seats(play: str) -> list[WrittenSeat]:
    return [WrittenSeat(int(number), name, read_money(stack)) for number, name, stack in _SEAT.findall(play)]


_SUM = rf"\({MONEY}\)"
_OLD_PHRASES = Phrasebook(
    {
        f"Player {NAME} ": {
            "folds()": "fold",
            "checks()": "check",
            f"calls {_SUM}": "call",
            f"(?:bets|raises|allin|caps) {_SUM}": "put in",
            f"has small blind {_SUM}": "small blind",
            f"has big blind {_SUM}": "big blind",
            f"posts {_SUM}": "post",
            f"posts {_SUM} as a dead bet": "ante",
            f"(?:posts )?ante {_SUM}": "ante",
            f"straddle {_SUM}": "straddle",
            "mucks cards()": "muck",
        },
        r"()\*\*\* ": STREETS,
    }
)
_OLD_HEADER = re.compile(
    rf"Game started at: {_STAMP}\n+Game ID: (\d+) {MONEY}/([\d.,]+) (.{{0,200}})\((.{{1,40}})\)"
)
_OLD_BUTTON = re.compile(r"^Seat (\d{1,2}) is the button", re.MULTILINE)
_OLD_CARD = re.compile(rf"^Player {NAME} received card: {CARDS}$", re.MULTILINE)
_OLD_RESULT = re.compile(
    rf"^\*?Player {NAME} (?:shows|mucks \(does|does not show cards|doesn't show cards)"
    rf"[^\[\n]{{0,80}}?(?:{CARDS}\)?)?\. ?Bets: {MONEY}\. Collects: {MONEY}\.",
    re.MULTILINE,
)


def read_old_hand(block: HandText) -> WrittenHand:
    """It names neither the limit nor a jackpot's share of the rake."""
    header = require(_OLD_HEADER.match(block.text), "the header is not complete")
    if header[11] != "Hold'em":
        raise other_game(header[11])
    play, _, summary = block.text.partition("\n------ Summary ------\n")
    require(re.search("\nGame ended at", summary), "the hand has no summary")
    if re.search(r"\nPlayer  .{1,40}\(\d", play):
        raise InputError("a player with no name or seat puts money in")
    if re.match(r"\n*Pot: 0(\. |\n)", summary):
        raise InputError("the hand was cancelled")
    seats = _read_seats(play)
    events = _OLD_PHRASES.events(play, [seat.name for seat in seats])
    blinds = read_money(header[8]), read_money(header[9])
    posts = [event.amount for event in events if event.deed.endswith(" blind")][:2]
    if posts[1:] == [blinds[0]] and posts[0] < blinds[0]:  # The header has the two sizes of bet.
        raise other_game("fixed-limit hold'em")
    dealt = _OLD_CARD.findall(play)
    for name in dict.fromkeys(name for name, _ in dealt):
        events.append(
            Event("dealt", name, cards=read_cards(" ".join(card for to, card in dealt if to == name)))
        )
    results = _OLD_RESULT.findall(summary)
    for name, cards, _, won in results:
        events += [Event("show", name, cards=read_cards(cards)), Event("win", name, read_money(won))]
    table = clean_label(header[10])
    is_tournament = re.search(r", Table \d+$", table)
    event, symbol = ("Tournament #0", "") if is_tournament else ("", "" if table.startswith("PM") else "$")
    return WrittenHand(
        Origin(_SITE, header[7], table, event, "", symbol, read_time(header.group(1, 2, 3, 4, 5, 6))),
        seats,
        int(require(_OLD_BUTTON.search(play), "no line names the button")[1]),
        events,
        blinds=blinds,
        pot=sum(read_money(bet) for _, _, bet, _ in results),
        rake=0 if is_tournament else None,
        jackpot=True,
    )


FORMATS = (
    HandFormat(
        " Limit)",
        re.compile(r"(?:Game Hand #|Hand #(?<! Hand #))\d+ - .{0,140}\((?:No|Pot|Fixed) Limit\)"),
        read_hand,
    ),
    HandFormat("Game started at: ", re.compile(r"Game started at: \d{4}/"), read_old_hand),
)
