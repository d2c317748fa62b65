"""The cards to come: all of them, or an even sample."""

from collections.abc import Sequence
from itertools import combinations, permutations

import numpy as np

from engine.cards.deck import DECK_SIZE
from engine.errors import InputError

Cards = tuple[int, ...]
FULL_BOARD = 5


def unseen_cards(board: Cards) -> list[int]:
    return [card for card in range(DECK_SIZE) if card not in board]


def all_runouts(board: Cards, ordered: bool = False) -> list[Cards]:
    """Every way to complete the board. `ordered` tells the turn from the river."""
    return list((permutations if ordered else combinations)(unseen_cards(board), FULL_BOARD - len(board)))


def check_runouts(board: Cards, runouts: Sequence[Sequence[int]]) -> list[Cards]:
    checked = [tuple(map(int, runout)) for runout in runouts]
    unseen, length = set(unseen_cards(board)), FULL_BOARD - len(board)
    if not checked or any(len(runout) != length or len(unseen & set(runout)) != length for runout in checked):
        raise InputError("every run-out must complete the board with cards that are not on it")
    return checked


def sample_runouts(board: Cards, count: int, seed: int, rivers_per_turn: int = 1) -> list[Cards]:
    """At most `count` distinct run-outs, spread evenly over ranks and suits.

    Under a flop they come in sets of `rivers_per_turn` that share a turn card.
    """
    generator = np.random.default_rng(seed)
    deck = spread_deck(board, generator)
    if len(board) == FULL_BOARD - 1:
        return [(card,) for card in deck[:count]]
    if len(board) == FULL_BOARD:
        return [()]
    runouts: dict[Cards, None] = {}
    rivers: list[int] = []
    for index in range(min(count, len(deck) * (len(deck) - 1))):
        turn = deck[index // min(rivers_per_turn, len(deck) - 1) % len(deck)]
        # Rivers come off a deck of their own, so that every card is used about as often.
        for _ in range(2):
            fresh = [river for river in rivers if river != turn and (turn, river) not in runouts]
            if fresh:
                rivers.remove(fresh[0])
                runouts[turn, fresh[0]] = None
                break
            rivers += spread_deck(board, generator)
    return list(runouts)


def spread_deck(board: Cards, generator: np.random.Generator) -> list[int]:
    """The unseen cards, in an order whose every beginning has about its share of each rank and suit."""
    first_rank, suits = generator.integers(13), generator.permutation(4)
    # Steps of five ranks visit high, middle and low cards in turn; 13 and 4 are coprime, so no card repeats.
    deck = [int(4 * ((first_rank + 5 * step) % 13) + suits[step % 4]) for step in range(DECK_SIZE)]
    return [card for card in deck if card not in board]
