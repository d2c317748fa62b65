"""PokerKit referees every hand at the live table: it says what is legal, what is dealt and who wins."""

import warnings
from collections.abc import Sequence
from functools import cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from pokerkit import Automation, Mode, NoLimitTexasHoldem, State

from engine.cards.deck import format_cards
from engine.errors import InputError
from engine.game.rules import BIG_BLIND, BOARD_SIZES, CALL, FLOP, FOLD, SMALL_BLIND
from play.fairness import Deal

_REMEMBERED = 1000  # hands
_BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
_AUTOMATED = tuple(automation for automation in Automation if automation not in _BY_HAND)

# Leaving the table folds even when a check is free.
warnings.filterwarnings("ignore", "There is no reason for this player to fold", UserWarning)


class Outcome(NamedTuple):
    board: tuple[int, ...]  # dealt so far
    payoffs: tuple[int, ...] | None  # by seat, once the hand is over


# Hands as last ruled on, so that an action costs one step and not a replay. Losing one is harmless.
_recent: LRUCache[tuple[Deal, tuple[int, ...]], State] = LRUCache(_REMEMBERED)
_lock = Lock()


def rule_on(stacks: Sequence[int], deal: Deal, actions: Sequence[int], ante: int = 0) -> Outcome:
    """Where a hand stands after these actions. Raises InputError at an illegal one."""
    with _lock:
        known = _recent.pop((deal, (ante, *stacks, *actions[:-1])), None) if actions else None
    state = known or _start(stacks, deal, ante)
    for action in actions[-1:] if known else actions:
        _apply(state, action)
        _deal_board(state, deal)
    ruling = Outcome(deal.board[: len(state.board_cards)], None if state.status else tuple(state.payoffs))
    if state.status:
        with _lock:
            _recent[deal, (ante, *stacks, *actions)] = state
    return ruling


@cache
def _game(ante: int) -> NoLimitTexasHoldem:
    return NoLimitTexasHoldem(
        _AUTOMATED, True, ante, (SMALL_BLIND, BIG_BLIND), BIG_BLIND, mode=Mode.CASH_GAME
    )


def _start(stacks: Sequence[int], deal: Deal, ante: int) -> State:
    state = _game(ante)(stacks, 2)
    for hole in deal.holes:
        state.deal_hole(format_cards(hole))
    _deal_board(state, deal)  # a blind or an ante may have put a player all-in
    return state


def _deal_board(state: State, deal: Deal) -> None:
    while state.card_burning_status:
        dealt = len(state.board_cards)
        state.burn_card("??")
        state.deal_board(format_cards(deal.board[dealt : max(dealt + 1, BOARD_SIZES[FLOP])]))


def _apply(state: State, action: int) -> None:
    try:
        if action == FOLD:
            state.fold()
        elif action == CALL:
            state.check_or_call()
        else:
            state.complete_bet_or_raise_to(action)
    except ValueError as error:
        raise InputError(f"the referee refuses that: {error}") from error
