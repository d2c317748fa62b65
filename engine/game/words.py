"""Actions and amounts as people say them."""

from engine.game.rules import (
    BIG_BLIND,
    CALL,
    FOLD,
    Betting,
    can_raise,
    is_legal,
    is_over,
    max_raise_to,
    min_raise_to,
    to_call,
)


def format_big_blinds(chips: float, big_blind: int = BIG_BLIND) -> str:
    """
    >>> format_big_blinds(250), format_big_blinds(100_000)
    ('2.5', '1000')
    """
    return f"{chips / big_blind:.2f}".rstrip("0").rstrip(".")


def action_word(betting: Betting, action: int) -> str:
    """One of fold, check, call, bet and raise."""
    if action == FOLD:
        return "fold"
    if action == CALL:
        return "call" if to_call(betting) else "check"
    return "raise" if max(betting.bets) else "bet"


def street_total(betting: Betting, action: int) -> int:
    """The chips that the actor has put in on this street after the action."""
    if action > CALL:
        return action
    return betting.bets[betting.actor] + (to_call(betting) if action == CALL else 0)


def why_illegal(betting: Betting, action: int) -> str | None:
    """The rule that an action breaks, if any."""
    if is_legal(betting, action):
        return None
    if is_over(betting):
        return "the betting is already over"
    if action == FOLD:
        return "there is no bet to fold to"
    if not can_raise(betting):
        return "an all-in can only be called or folded to"
    too_large = action > max_raise_to(betting)
    limit = format_big_blinds(
        max_raise_to(betting) if too_large else min_raise_to(betting), betting.big_blind
    )
    unit = "big blind" if limit == "1" else "big blinds"
    return f"the {'largest' if too_large else 'smallest'} {action_word(betting, 1)} is to {limit} {unit}"
