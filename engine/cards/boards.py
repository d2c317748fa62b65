"""Boards for a report: an even sample of the flops, and the words by which players sort boards."""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np

from engine.arrays import Doubles
from engine.cards.deck import DECK_SIZE, RANKS

Board = tuple[int, ...]

_SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
_ACE = len(RANKS) - 1


def representative_flops(count: int) -> list[Board]:
    """Each next flop is the one that brings the sample's share of every trait nearest to that of all 22,100.

    So each stands for as many as any other. Spades are the commonest suit, and then hearts.
    """
    flops, traits, shares = _flop_traits()
    chosen: list[int] = []
    for size in range(1, count + 1):
        misses = np.square(traits[chosen].sum(axis=0) + traits - size * shares).sum(axis=1)
        misses[chosen] = np.inf
        chosen.append(int(misses.argmin()))
    return sorted((flops[place] for place in chosen), reverse=True)


def textures(board: Board) -> dict[str, str]:
    """For each way to group boards, this one's group. A turn or a river goes by what its card changed."""
    ranks, suited = [card >> 2 for card in board], max(Counter(card & 3 for card in board).values())
    if len(board) > 3:
        return {"texture": _change(board), "rank": RANKS[ranks[-1]], "suit": _SUIT_NAMES[board[-1] & 3]}
    return {
        "high card": RANKS[max(ranks)] if max(ranks) >= RANKS.index("9") else "8 or lower",
        "suits": ("rainbow", "two-tone", "monotone")[suited - 1],
        "pairing": ("trips", "paired", "unpaired")[len(set(ranks)) - 1],
        "straights": "straight possible" if _most_connected(ranks) == 3 else "no straight possible",
    }


def _change(board: Board) -> str:
    *before, last = (card >> 2 for card in board)
    if sum(card & 3 == board[-1] & 3 for card in board) >= 3:
        return "flush card"
    if last in before:
        return "pairs the board"
    if _most_connected([*before, last]) > max(_most_connected(before), 2):
        return "straight card"
    return "overcard" if last > max(before) else "blank"


def _most_connected(ranks: list[int]) -> int:
    """The most ranks that fit into one straight."""
    held = {*ranks, *([-1] if _ACE in ranks else [])}
    return max(len(held & set(range(lowest, lowest + 5))) for lowest in range(-1, _ACE - 3))


@cache
def _flop_traits() -> tuple[list[Board], Doubles, Doubles]:
    """The flops that differ in more than the names of their suits, [flop, trait], and each trait's share."""

    def renamed(flop: Board) -> Board:
        suits = [suit for suit, _ in Counter(card & 3 for card in flop).most_common()]
        return tuple(sorted((4 * (card >> 2) + 3 - suits.index(card & 3) for card in flop), reverse=True))

    def traits_of(flop: Board) -> set[str]:
        ranks = {f"card {place} is {RANKS[card >> 2]}" for place, card in enumerate(flop)}
        return {*textures(flop).values(), *ranks}

    counts = Counter(map(renamed, combinations(reversed(range(DECK_SIZE)), 3)))
    held = list(map(traits_of, counts))
    names = sorted(set().union(*held))
    traits = np.array([[name in own for name in names] for own in held], np.float64)
    return list(counts), traits, np.average(traits, axis=0, weights=list(counts.values()))
