"""Where a stored hand stands. The seeds and the actions say it all."""

from dataclasses import replace
from functools import lru_cache

from engine.game.rules import BOARD_SIZES
from engine.game.view import Public
from play.fairness import Deal, deal
from play.models import Hand, Table

_deal = lru_cache(maxsize=4096)(deal)


def hand_in_progress(table: Table) -> Hand | None:
    return table.hand if table.hand and not table.hand.finished_at else None


def cards_of(hand: Hand) -> Deal:
    """Every card of the hand, the secret ones included."""
    return _deal(hand.server_seed, hand.client_seed)


def public_of(hand: Hand) -> Public:
    if hand.finished_at:
        return hand.public
    so_far = hand.public
    return replace(so_far, board=cards_of(hand).board[: BOARD_SIZES[so_far.betting.street]])
