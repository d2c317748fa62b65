"""Ranges as text, in the notations of PioSOLVER, GTO Wizard and their kin."""

import re
from functools import cache

import numpy as np

from engine.arrays import Floats, Ints
from engine.cards.deck import RANKS, format_cards, parse_cards
from engine.cards.holdings import HOLDING_COUNT, HOLDINGS, STARTING_HAND, STARTING_HAND_NAMES, holding_index
from engine.errors import InputError

MAX_RANGE_LENGTH = 100_000  # characters; every holding with a long weight takes about a third of this
EVERYTHING = ("any", "random", "all", "100%", "*")

_ACE = len(RANKS) - 1
_CLASS = r"([2-9TJQKA])([2-9TJQKA])([SO]?)"
_SPAN = re.compile(rf"{_CLASS}(?:(\+)|-{_CLASS})?")
_WEIGHT = re.compile(r"((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(%?)", re.ASCII | re.IGNORECASE)
_PERCENT_GROUP = re.compile(r"\[(\d[\d.]{0,20})\]([^\[\]]*)\[/[\d.]{0,21}\]")
_DASHES = str.maketrans("–—−", "---", "\ufeff\u200b")


def parse_range(text: str) -> Floats:
    """Read a range. Where entries overlap, the later one counts.

    Entries are parted by commas, semicolons or white space: `QQ`, `AKs`, `AK`, `77+`, `K2s+`, `JJ-44`,
    `A5s-A2s`, `T9s-65s` or `AhKd`, each with an optional weight, `:0.5` or `:50%`. The weight of
    `[50]AA,KK[/50]` is in percent.

    >>> float(parse_range("QQ+, AKs:0.5, AhKd: 0.25").sum())
    20.25
    """
    if len(text) > MAX_RANGE_LENGTH:
        raise InputError(f"a range may have at most {MAX_RANGE_LENGTH:,} characters")
    text = re.sub(r" ?([:-]) ?", r"\1", " ".join(text.translate(_DASHES).split())).replace(" +", "+")
    text = _PERCENT_GROUP.sub(
        lambda group: "".join(f",{one}:{group[1]}%," for one in _entries(group[2])), text
    )
    weights = np.zeros(HOLDING_COUNT, np.float32)
    for entry in _entries(text):
        name, colon, weight = entry.partition(":")
        weights[_holdings(name)] = _weight(weight, entry) if colon else 1
    return weights


def format_range(weights: Floats) -> str:
    """Write a range that `parse_range` and other solvers read, to four significant digits.

    >>> format_range(parse_range("KK+, AhKd:0.25"))
    'AA,AhKd:0.25,KK'
    """
    entries = []
    for name in STARTING_HAND_NAMES:
        holdings = _starting_hand(name)
        suffixes = [_suffix(weights[holding]) for holding in holdings]
        if len(set(suffixes)) == 1:
            named = [(name, suffixes[0])]
        else:
            named = [
                (format_cards(HOLDINGS[one, ::-1]), end) for one, end in zip(holdings, suffixes, strict=True)
            ]
        entries += [start + suffix for start, suffix in named if suffix != ":0"]
    return ",".join(entries)


def _suffix(weight: float) -> str:
    digits = np.format_float_positional(weight, precision=4, fractional=False, trim="-")
    return "" if digits == "1" else f":{digits}"


def _entries(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _weight(text: str, entry: str) -> float:
    found = _WEIGHT.fullmatch(text) if len(text) < 40 else None
    weight = float(found[1]) / (100 if found[2] else 1) if found else -1
    if not 0 <= weight <= 1:
        raise InputError(f"the weight in {entry[:30]!r} must be from 0 to 1, or from 0% to 100%")
    return weight


def _holdings(name: str) -> Ints:
    if name.lower() in EVERYTHING:
        return np.arange(HOLDING_COUNT)
    if span := _SPAN.fullmatch(name.upper().replace("10", "T")):
        return np.concatenate([_starting_hand(hand) for hand in _span_names(span, name)])
    try:
        first, second = parse_cards(name)
    except ValueError:
        raise InputError(
            f"cannot read {name[:30]!r} in a range: write hands such as QQ+, A5s-A2s or AhKd"
        ) from None
    return np.array([holding_index(first, second)])


def _span_names(span: re.Match[str], name: str) -> list[str]:
    low, high = sorted(map(RANKS.index, span.group(1, 2)))
    kind, is_pair = span[3].lower(), low == high
    if span[5]:
        end_low, end_high = sorted(map(RANKS.index, span.group(5, 6)))
    elif span[4]:
        end_low, end_high = (_ACE, _ACE) if is_pair else (high - 1, high)
    else:
        end_low, end_high = low, high
    if is_pair and kind:
        raise InputError(f"cannot read {name!r} in a range: a pair is neither suited nor offsuit")

    kickers = range(min(low, end_low), max(low, end_low) + 1)
    same_kind = not span[5] or span[7] == span[3]
    if same_kind and high - low == end_high - end_low:
        ranks = [(kicker + high - low, kicker) for kicker in kickers]
    elif same_kind and high == end_high and high not in kickers:
        ranks = [(high, kicker) for kicker in kickers]
    else:
        raise InputError(
            f"cannot read {name!r} in a range: both ends need the same kind, and top card or gap"
        )
    kinds = [""] if is_pair else [kind] if kind else ["s", "o"]
    return [RANKS[top] + RANKS[kicker] + suffix for top, kicker in ranks for suffix in kinds]


@cache
def _starting_hand(name: str) -> Ints:
    return np.flatnonzero(STARTING_HAND_NAMES.index(name) == STARTING_HAND)
