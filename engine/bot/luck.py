"""A hand's result with some of its luck taken out. Every amount taken out has mean zero.

A hand in progress is valued at equity times the pot, less what the player has put in. Luck is the change in
that value when a card is dealt, or when an action is drawn from a known mix.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.arrays import Doubles, Ints
from engine.cards.deck import mask_of
from engine.cards.equity_table import EquityTable, equity_against_random, load_equity_table
from engine.cards.holdings import holding_index
from engine.cards.matchups import load_matchups, matchup_equity
from engine.game.agent import FinishedHand, Hole, Mix
from engine.game.dealer import finish_hand
from engine.game.rules import (
    BIG_BLIND,
    BOARD_SIZES,
    CALL,
    FOLD,
    NOBODY,
    Betting,
    BySeat,
    apply,
    pot_fraction,
    stake,
    start_hand,
    winnings,
)
from engine.game.view import Public
from engine.kernel import kernel

UNSHOWN = -1  # in place of the holding of a player who did not show

# A rough caller, used only to value a bet: the equity against a random hand at which it calls half of the
# time, facing the smallest and the largest bets, and the width of the band in which it mixes.
_CALLS_SMALL, _CALLS_LARGE, _CALLING_BAND = 0.25, 0.85, 0.4


class HandValues(NamedTuple):
    """Three measures of one seat's result, in chips, with the same mean and less and less luck."""

    raw: float
    all_in_adjusted: float
    aivat: float


@kernel
def board_on(board: Ints, street: int) -> int:
    """The mask of the board cards that are showing on a street."""
    return mask_of(board[: BOARD_SIZES[street]])


@kernel
def equity_winnings(
    matchups: Doubles, end: Betting, seat: int, holding: int, other: int, board: Ints
) -> float:
    """A seat's net chips, with an all-in before the river credited at its exact equity."""
    if end.folder != NOBODY:
        return winnings(end, seat, 0.0)
    return winnings(end, seat, matchup_equity(matchups, holding, other, board_on(board, end.street)))


@kernel
def seen_winnings(
    table: EquityTable,
    matchups: Doubles,
    stacks: BySeat,
    history: Ints,
    seat: int,
    holding: int,
    shown: int,
    board: Ints,
) -> float:
    """Net chips less the luck that a fair player saw: that of its own cards, and of any all-in."""
    betting = start_hand(stacks)
    share = equity_against_random(table, holding, board_on(board, betting.street))
    luck = (share - 0.5) * _first_pot(stacks)
    for action in history:
        street = betting.street
        betting = apply(betting, action)
        if betting.street > street:
            before, share = share, equity_against_random(table, holding, board_on(board, betting.street))
            luck += (share - before) * 2 * stake(betting)
    return equity_winnings(matchups, betting, seat, holding, shown, board) - luck


@kernel
def _first_pot(stacks: BySeat) -> int:
    return 2 * min(BIG_BLIND, stacks[0], stacks[1])


def all_in_adjusted(hand: FinishedHand) -> float:
    holding, shown, board = _as_numbers(hand)
    return equity_winnings(load_matchups(), hand.public.betting, hand.seat, holding, shown, board)


def luck_adjusted(hand: FinishedHand) -> float:
    """`seen_winnings`, called from Python."""
    history = np.array(hand.public.actions, np.int64)
    table, matchups = load_equity_table(), load_matchups()
    return seen_winnings(table, matchups, hand.public.stacks, history, hand.seat, *_as_numbers(hand))


def _as_numbers(hand: FinishedHand) -> tuple[int, int, Ints]:
    shown = holding_index(*hand.shown) if hand.shown else UNSHOWN
    return holding_index(*hand.hole), shown, np.array(hand.public.board, np.int64)


def hand_values(
    public: Public, holes: tuple[Hole | None, Hole | None], seat: int, mixes: Mapping[int, Mix] | None = None
) -> HandValues:
    """Value a finished hand. A showdown needs both holes and the whole board.

    Give `mixes`, by action index, only for hands whose cards are all known however they end. Without it the
    other hand counts only in an all-in, because whether it was shown depends on the result.
    """
    hole, other = holes[seat], holes[1 - seat]
    showdown = public.betting.folder == NOBODY
    if hole is None or (other is None and (showdown or mixes is not None)):
        raise ValueError("the hand cannot be valued without its hole cards")
    hand = finish_hand(seat, hole, public, other if showdown else None)
    adjusted = all_in_adjusted(hand)
    if mixes is None or other is None:
        return HandValues(hand.winnings, adjusted, luck_adjusted(hand))
    holdings = {seat: holding_index(*hole), 1 - seat: holding_index(*other)}
    return HandValues(hand.winnings, adjusted, adjusted - _dealt_luck(public, holdings, seat, mixes))


def _dealt_luck(public: Public, holdings: Mapping[int, int], seat: int, mixes: Mapping[int, Mix]) -> float:
    luck, share, street = 0.0, 0.5, -1
    for index, (betting, action) in enumerate(public.steps):
        board_mask = mask_of(public.board[: BOARD_SIZES[betting.street]])
        if betting.street > street:
            street, before = betting.street, share
            share = matchup_equity(load_matchups(), holdings[seat], holdings[1 - seat], board_mask)
            luck += (share - before) * (2 * stake(betting) if index else _first_pot(public.stacks))
        if mix := mixes.get(index):
            caller = equity_against_random(load_equity_table(), holdings[1 - betting.actor], board_mask)
            values = {option: _value_after(betting, option, seat, share, caller) for option in (*mix, action)}
            luck += values[action] - sum(chance * values[option] for option, chance in mix.items())
    return luck


def _value_after(betting: Betting, action: int, seat: int, share: float, caller_equity: float) -> float:
    """An action's worth to a seat, if a bet is then called or folded to and the rest is checked down."""
    after = apply(betting, action)
    if action <= CALL:
        return winnings(after, seat, share)
    size = max(pot_fraction(betting, action), 0.0)
    needed = _CALLS_SMALL + (_CALLS_LARGE - _CALLS_SMALL) * size / (1 + size)
    calls = min(max(0.5 + (caller_equity - needed) / _CALLING_BAND, 0.0), 1.0)
    called, folded = (winnings(apply(after, reply), seat, share) for reply in (CALL, FOLD))
    return calls * called + (1 - calls) * folded
