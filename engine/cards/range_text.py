"""Ranges as text, in the notations of PioSOLVER, GTO Wizard and their kin."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.cards.deck import RANKS, SUITS, format_cards
from engine.cards.holdings import (
    HOLDING_COUNT,
    HOLDING_MASKS,
    HOLDINGS,
    STARTING_HAND,
    STARTING_HAND_NAMES,
    holding_index,
)
from engine.cautions import Warn, ignore
from engine.errors import InputError

MAX_RANGE_LENGTH = 100_000  # characters; every holding with a long weight takes about a third of this
EVERYTHING = ("any", "random", "all", "100%", "*")

_ACE = len(RANKS) - 1
_HAND = re.compile(r"([2-9TJQKA])([CDHS♠]?)([2-9TJQKA])([CDHSO♠]?)([CDHS♠]?)")
_WEIGHT = re.compile(r"((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(%?)", re.ASCII | re.IGNORECASE)
_PERCENT_GROUP = re.compile(r"\[(\d[\d.,]{0,20})\]([^\[\]]*)\[/[\d.,]{0,21}\]")
_DECIMAL_COMMA = re.compile(r"(?<![^\s,;\]])([^\s,;:@\]]{1,30})([:@])(\d{1,3}),(\d{1,20})(%?)(?![^\s,;\[])")
_OTHER_WEIGHTS = re.compile(r":\d?\.\d|:0(?![,\d])|:0,\D")  # the marks of a text without decimal commas
_DASHES = str.maketrans("–—−", "---", "\ufeff\u200b\ufe0e\ufe0f")
_SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♤", "CCDDHH♠")  # a spade stays apart from the s of suited
_NAMES = [format_cards(cards[::-1]) for cards in HOLDINGS.tolist()]
_BY_NAME = {name: np.array([holding]) for holding, name in enumerate(_NAMES)}  # most of a solver's export


class _Pattern(NamedTuple):
    """A hand as it is written. Suits are letters, or empty for any."""

    high: int
    low: int
    kind: str  # s, o or empty
    suits: tuple[str, str]


def parse_range(text: str, warn: Warn = ignore, named: Mapping[str, Ints] | None = None) -> Floats:
    """Read a range. Where entries overlap, the later one counts.

    Entries are parted by commas, semicolons or white space: `QQ`, `AKs`, `AK`, `77+`, `K2s+`, `JJ-44`,
    `A5s-A2s`, `T9s-65s`, `AhKd`, `AcT` or `AhQh-AhTh`, each with an optional weight, `:0.5`, `:0,5`, `:50%`
    or `@50`. The weight of `[50]AA,KK[/50]` is in percent. `named` has the holdings of further words.

    >>> float(parse_range("QQ+, AKs:0.5, AhKd: 0.25").sum())
    20.25
    """
    if len(text) > MAX_RANGE_LENGTH:
        raise InputError(f"a range may have at most {MAX_RANGE_LENGTH:,} characters")
    text = re.sub(r" ?([:@-]) ?", r"\1", " ".join(text.translate(_DASHES).split()))
    text = _PERCENT_GROUP.sub(
        lambda group: "".join(f",{one}:{group[1].replace(',', '.')}%," for one in _entries(group[2])),
        _with_decimal_points(text.replace(" +", "+").replace(" %", "%"), warn),
    )
    weights = np.zeros(HOLDING_COUNT, np.float32)
    for entry in _entries(text):
        name, sign, weight = entry.partition("@" if "@" in entry else ":")
        holdings = named[name.lower()] if named and name.lower() in named else _holdings(name, warn)
        weights[holdings] = _weight(weight, entry, in_percent=sign == "@") if sign else 1
        if sign == "@" and 0 < _weight(weight, entry, in_percent=True) <= 0.01:
            warn(f"the weight in {entry[:30]} is in percent: for a fraction, write a colon")
    return weights


def format_range(weights: Floats, dead_mask: int = 0) -> str:
    """Write a range that `parse_range` and other solvers read, to four significant digits.

    A starting hand keeps its name when only the dead cards break it up.

    >>> format_range(parse_range("KK+, AhKd:0.25"))
    'AA,AhKd:0.25,KK'
    """
    entries = []
    for name in STARTING_HAND_NAMES:
        holdings = [one for one in _starting_hand(name) if not HOLDING_MASKS[one] & dead_mask]
        suffixes = [_suffix(weights[holding]) for holding in holdings]
        if len(set(suffixes)) == 1:
            named = [(name, suffixes[0])]
        else:
            named = [(_NAMES[one], end) for one, end in zip(holdings, suffixes, strict=True)]
        entries += [start + suffix for start, suffix in named if suffix != ":0"]
    return ",".join(entries)


def format_shares(weights: Floats, dead_mask: int = 0) -> str:
    """A range on its way to another solve: the heaviest live holding weighs 1, to three decimals."""
    largest = weights[HOLDING_MASKS & dead_mask == 0].max()
    return format_range((weights / (largest or 1)).round(3), dead_mask)


def _suffix(weight: float) -> str:
    digits = np.format_float_positional(weight, precision=4, fractional=False, trim="-")
    return "" if digits == "1" else f":{digits}"


def _entries(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _with_decimal_points(text: str, warn: Warn) -> str:
    """`AQs:0,75` is a weight. `AA:0,55` could also leave the aces out and add the fives."""
    # Leaving a hand out makes sense after a run that had it, or in a list that has every hand.
    may_exclude = bool(_OTHER_WEIGHTS.search(text) or re.search(r"[+*-]|any|all|random", text, re.IGNORECASE))

    def read(found: re.Match[str]) -> str:
        name, sign, whole, digits, percent = found.groups()
        decimal = f"{name}{sign}{whole}.{digits}{percent}"
        if percent or not _HAND.fullmatch(digits):
            return decimal
        if sign == "@" or whole != "0":
            return found[0]
        if digits[0] == digits[1] and may_exclude and not re.search("[+-]", name) and not has_commas:
            warn(f"{found[0]} leaves out {name} and adds the pair {digits}: for a weight, write {decimal}")
            return found[0]
        warn(f"{found[0]} is read as {decimal}: to leave out {name} and add {digits}, put a space between")
        return decimal

    has_commas = any(
        found[3] == "0" and not (len(found[4]) == 2 and found[4][0] == found[4][1])
        for found in _DECIMAL_COMMA.finditer(text)
    )
    return _DECIMAL_COMMA.sub(read, text)


def _weight(text: str, entry: str, in_percent: bool) -> float:
    found = _WEIGHT.fullmatch(text) if len(text) < 40 else None
    weight = float(found[1]) / (100 if found[2] or in_percent else 1) if found else -1
    if not 0 <= weight <= 1:
        raise InputError(f"the weight in {entry[:30]!r} must be from 0 to 1, or from 0% to 100%")
    return weight


def _holdings(name: str, warn: Warn) -> Ints:
    if name in _BY_NAME:
        return _BY_NAME[name]
    if name.lower() in EVERYTHING:
        return np.arange(HOLDING_COUNT)
    written = name.upper().translate(_SUIT_SYMBOLS).replace("10", "T")
    is_open = written.endswith("+") and "-" not in written
    ends = [_pattern(end, name) for end in (written[:-1] if is_open else written).split("-", 1)]
    first, last = ends[0], ends[-1]
    if is_open:
        last = (
            first._replace(high=_ACE, low=_ACE)
            if first.low == first.high
            else first._replace(low=first.high - 1)
        )
        if first == last and first.high < _ACE:
            run = f"AK{first.kind}-{name[:-1]}"
            warn(f"{name} is {name[:-1]} alone, as + raises the kicker: for the connectors, write {run}")
    kind, suits = first.kind or last.kind, max(first.suits, last.suits, key=any)
    is_alike = all(end.kind in ("", kind) and end.suits in (("", ""), suits) for end in ends)

    kickers = range(min(first.low, last.low), max(first.low, last.low) + 1)
    if is_alike and first.high - first.low == last.high - last.low:
        ranks = [(kicker + first.high - first.low, kicker) for kicker in kickers]
    elif is_alike and first.high == last.high and first.high not in kickers:
        ranks = [(first.high, kicker) for kicker in kickers]
    else:
        raise InputError(
            f"cannot read {name!r} in a range: both ends need the same kind, and top card or gap"
        )
    return np.concatenate([_matching(_Pattern(high, low, kind, suits)) for high, low in ranks])


def _pattern(text: str, name: str) -> _Pattern:
    """The suits may follow each rank, as in AhKh, or both, as in AKhh."""
    found = _HAND.fullmatch(text)
    first, second = (found[4], found[5]) if found and found[5] else found.group(2, 4) if found else ("", "")
    kind = second.lower() if second in ("S", "O") and not first else ""
    suits = ["" if kind else suit.replace("♠", "S").lower() for suit in (first, second)]
    if (
        not found
        or (found[2] and found[5])
        or "o" in suits
        or (found[1] == found[3] and suits[0] == suits[1] != "")
    ):
        raise InputError(f"cannot read {name[:30]!r} in a range: write hands such as QQ+, A5s-A2s or AhKd")
    if found[1] == found[3] and kind:
        raise InputError(f"cannot read {name!r} in a range: a pair is neither suited nor offsuit")
    (low, low_suit), (high, high_suit) = sorted(zip(map(RANKS.index, found.group(1, 3)), suits, strict=True))
    return _Pattern(high, low, kind, (high_suit, low_suit))


@cache
def _matching(pattern: _Pattern) -> Ints:
    highs, lows = (
        [4 * rank + SUITS.index(suit) for suit in named or SUITS]
        for rank, named in zip((pattern.high, pattern.low), pattern.suits, strict=True)
    )
    kinds = {"s": (True,), "o": (False,), "": (True, False)}[pattern.kind]
    pairs = [(high, low) for high in highs for low in lows if high != low and (high & 3 == low & 3) in kinds]
    return np.array([holding_index(*pair) for pair in pairs], np.int64)


@cache
def _starting_hand(name: str) -> Ints:
    return np.flatnonzero(STARTING_HAND_NAMES.index(name) == STARTING_HAND)
