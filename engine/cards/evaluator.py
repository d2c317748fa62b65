"""The strength of the best five among five to seven cards.

A strength is `category << 26 | made ranks << 13 | kicker ranks`, so the higher number wins.
"""

from engine.cards.bits import count_bits, top_bit
from engine.cards.deck import ALL_RANKS, suit_ranks
from engine.kernel import kernel, portable

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)

_RANK_NAMES = (
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
    "ace",
)
_DESCRIPTIONS = (
    "{one} high",
    "pair of {many}",
    "two pair, {many} and {lower}",
    "three {many}",
    "{one}-high straight",
    "{one}-high flush",
    "{many} full of {kickers}",
    "four {many}",
    "{one}-high straight flush",
)


@portable
def straight_tops(ranks: int) -> int:
    """The rank bits at which five ranks in a row end. An ace also counts low."""
    low_ace_first = ranks << 1 | ranks >> 12
    pairs = low_ace_first & low_ace_first << 1
    return (pairs & pairs << 2 & low_ace_first << 4) >> 1


@portable
def _highest(ranks: int, count: int) -> int:
    for _ in range(count_bits(ranks) - count):
        ranks &= ranks - 1
    return ranks


@portable
def _strength(kind: int, made: int, kickers: int) -> int:
    return kind << 26 | made << 13 | kickers


@kernel
def evaluate(mask: int) -> int:
    """The strength of a mask of up to seven cards."""
    clubs, diamonds = suit_ranks(mask, 0), suit_ranks(mask, 1)
    hearts, spades = suit_ranks(mask, 2), suit_ranks(mask, 3)

    # Seven cards that hold a flush cannot also hold a full house or quads.
    for suited in (clubs, diamonds, hearts, spades):
        if count_bits(suited) >= 5:
            if straight_tops(suited):
                return _strength(STRAIGHT_FLUSH, 1 << top_bit(straight_tops(suited)), 0)
            return _strength(FLUSH, _highest(suited, 5), 0)

    ranks = clubs | diamonds | hearts | spades
    twice = (clubs & diamonds) | (hearts & spades) | ((clubs | diamonds) & (hearts | spades))
    thrice = (clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds))
    trips = 1 << top_bit(thrice) if thrice else 0
    quads = clubs & diamonds & hearts & spades
    if quads:
        return _strength(QUADS, quads, _highest(ranks ^ quads, 1))
    if trips and twice != trips:
        return _strength(FULL_HOUSE, trips, _highest(twice ^ trips, 1))
    if straight_tops(ranks):
        return _strength(STRAIGHT, 1 << top_bit(straight_tops(ranks)), 0)
    if trips:
        return _strength(TRIPS, trips, _highest(ranks ^ trips, 2))
    if count_bits(twice) >= 2:
        pairs = _highest(twice, 2)
        return _strength(TWO_PAIR, pairs, _highest(ranks ^ pairs, 1))
    if twice:
        return _strength(PAIR, twice, _highest(ranks ^ twice, 3))
    return _strength(HIGH_CARD, _highest(ranks, 5), 0)


@portable
def category(strength: int) -> int:
    """From HIGH_CARD to STRAIGHT_FLUSH."""
    return strength >> 26


def describe(strength: int) -> str:
    """A strength in words, such as "Two pair, aces and sixes"."""
    made = strength >> 13 & ALL_RANKS
    top = top_bit(made)
    if category(strength) == STRAIGHT_FLUSH and _RANK_NAMES[top] == "ace":
        return "Royal flush"
    words = _DESCRIPTIONS[category(strength)].format(
        one=_RANK_NAMES[top],
        many=_plural(top),
        lower=_plural(top_bit(made & -made)),
        kickers=_plural(top_bit(strength & ALL_RANKS)),
    )
    return words.capitalize()


def _plural(rank: int) -> str:
    return "sixes" if _RANK_NAMES[rank] == "six" else f"{_RANK_NAMES[rank]}s"
