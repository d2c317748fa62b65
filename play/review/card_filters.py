"""Cards as people ask for them in a filter: whole cards, ranks alone, or a mix, such as `Q 8h 2`."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from django.db.models import Q, Value
from django.db.models.functions import Length, Replace
from django.db.models.lookups import GreaterThanOrEqual

from engine.cards.deck import RANKS, format_card, mask_of, parse_cards
from engine.cards.holdings import HOLDING_MASKS, HOLDINGS
from engine.cards.range_text import parse_range
from engine.errors import InputError

_RANK_ALONE = re.compile(r"(10|[2-9tjqka])(?=[\s,]|10|[2-9tjqka]|$)", re.IGNORECASE)


class CardPattern(NamedTuple):
    cards: tuple[int, ...]
    ranks: Counter[str]  # how many of each at least, the whole cards included


def read_pattern(text: str) -> CardPattern:
    """
    >>> dict(read_pattern("q Qh 10").ranks)
    {'Q': 2, 'T': 1}
    """
    cards = parse_cards(_RANK_ALONE.sub(" ", text))
    alone = [rank.upper().replace("10", "T") for rank in _RANK_ALONE.findall(text)]
    return CardPattern(cards, Counter(alone + [format_card(card)[0] for card in cards]))


def holdings_matching(text: str) -> list[int]:
    """Those in a range, or those that have one or two given cards or ranks."""
    try:
        chosen = parse_range(text) > 0
    except InputError as not_a_range:
        pattern = None
        with suppress(InputError):
            pattern = read_pattern(text)
        if not pattern or not 0 < pattern.ranks.total() <= 2:
            raise not_a_range
        chosen = HOLDING_MASKS & mask_of(pattern.cards) == mask_of(pattern.cards)
        for rank, count in pattern.ranks.items():
            chosen &= np.equal(HOLDINGS >> 2, RANKS.index(rank)).sum(axis=1) >= count
    return [int(holding) for holding in np.flatnonzero(chosen)]


def boards_matching(text: str) -> Q:
    cards, ranks = read_pattern(text)
    return Q(
        *(Q(board__contains=format_card(card)) for card in cards),
        *(
            GreaterThanOrEqual(Length("board") - Length(Replace("board", Value(rank))), count)
            for rank, count in ranks.items()
        ),
    )
