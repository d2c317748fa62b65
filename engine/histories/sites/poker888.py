"""888poker's text, and that of its skins. It states no rake, and a raise is the amount added."""

import re

from engine.errors import InputError
from engine.histories.blocks import HandFormat, HandText
from engine.histories.events import WrittenHand, WrittenSeat
from engine.histories.money import read_money, symbol_of
from engine.histories.phrases import AMOUNT, CARDS, MONEY, NAME, Phrasebook, other_game, read_cards, require
from engine.histories.record import Origin
from engine.histories.referee import clean_label
from engine.histories.times import read_time

# The Russian client's ace, king, queen and jack; how its Windows-1251 looks when read as Windows-1252; and
# the German queen and jack.
_FOREIGN_RANKS = str.maketrans("ТКДВÒÊÄÂDB", "AKQJAKQJQJ")
_GERMAN_SUITS = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_SPANISH_SUITS = str.maketrans("pct", "shc")
_CARD_LIST = re.compile(r"\[ \w[pcdt](?:, \w[pcdt]){0,2} \]")


def _read_cards(text: str) -> tuple[int, ...]:
    """The client translates the cards, and nothing else."""
    for word, letter in _GERMAN_SUITS.items():
        text = text.replace(word, letter)
    return read_cards(text.translate(_FOREIGN_RANKS))


def _without_spanish_suits(text: str) -> str:
    """A `c` is hearts there. In a hand that shows only `c` and `d`, taking it for clubs changes nothing."""
    lists = _CARD_LIST.findall(text)
    if not any("p" in cards or "t" in cards for cards in lists):
        return text
    return _CARD_LIST.sub(lambda cards: cards[0].translate(_SPANISH_SUITS), text)


_SUM = rf"\[ ?{MONEY} ?\]"
_PHRASES = Phrasebook(
    {
        f"{NAME} ": {
            "folds()": "fold",
            "checks()": "check",
            f"calls {_SUM}": "call",
            f"(?:bets|raises) {_SUM}": "put in",
            f"posts small blind {_SUM}": "small blind",
            f"posts big blind {_SUM}": "big blind",
            rf"posts dead (?:big )?blind \[({AMOUNT}(?: \+ {AMOUNT})?)\]": "post",
            f"posts ante {_SUM}": "ante",
            f"posts straddle {_SUM}": "straddle",
            f"shows {CARDS}": "show",
            f"mucks {CARDS}": "muck",
            f"collected {_SUM}": "win",
        },
        r"()\*\* Dealing (?i:flop|turn|river) \*\* ": {CARDS: "board"},
        f"Dealt to {NAME} ": {CARDS: "dealt"},
    },
    _read_cards,
)
_NUMBER = re.compile(r"\*{5} (?!Hand History|Betfair).{1,60} Hand History for Game (\d+)")
_GAME = re.compile(
    rf"^{MONEY}/{MONEY} Blinds (.{{1,60}}?) - \*\*\*(?: (\d\d) (\d\d) (\d{{4}}) (\d\d):(\d\d):(\d\d))?",
    re.MULTILINE,
)
_TOURNAMENT = re.compile(r"^Tournament #\d+", re.MULTILINE)
_TABLE = re.compile(r"^(?:Tournament .{0,99} - )?Table (.{1,99}?)(?: \d+ Max)? \(", re.MULTILINE)
_BUTTON = re.compile(r"^Seat (\d{1,2}) is the button", re.MULTILINE)
_SEAT = re.compile(rf"^Seat (\d{{1,2}}): {NAME} \( {MONEY} \)$", re.MULTILINE)


def read_hand(block: HandText) -> WrittenHand:
    text = _without_spanish_suits(block.text)
    number = require(_NUMBER.match(text), "the header is not complete")[1]
    game = require(_GAME.search(text), "no line states the blinds in English")
    if not game[3].startswith("No Limit Holdem"):
        raise other_game(game[3])
    if "\n** Summary **" not in text:
        raise InputError("cut off: the hand has no summary")
    if "\n** Dealing down cards **" not in text:
        raise InputError("no cards are dealt: the hand was cancelled")
    seats = [WrittenSeat(int(number), name, read_money(stack)) for number, name, stack in _SEAT.findall(text)]
    event, table = _TOURNAMENT.search(text), _TABLE.search(text)
    names = [seat.name for seat in seats]
    posting, _, betting = text.partition("\n** Dealing down cards **")
    posts = [post for post in _PHRASES.events(posting, names) if post.deed != "fold"]  # That is to leave.
    events = posts + _PHRASES.events(betting, names)
    small, big = read_money(game[1]), read_money(game[2])
    if not event:  # Some cash tables state half the big blind, whatever is posted.
        small = next((one.amount for one in events if one.deed == "small blind"), small)
    origin = Origin(
        "888poker",
        number,
        clean_label(table[1]) if table else "",
        tournament=event[0] if event else "",
        symbol="" if event else symbol_of(game[2]),
        played_at=read_time(game.group(6, 5, 4, 7, 8, 9)) if game[4] else None,
    )
    return WrittenHand(
        origin,
        seats,
        int(require(_BUTTON.search(text), "no line names the button")[1]),
        events,
        blinds=(small, big) if big else None,
        rake=0 if event else None,
        jackpot="Jackpot" in game[3],
    )


FORMATS = (HandFormat(" Hand History for Game ", _NUMBER, read_hand),)
