"""Between a hand in its own money and the same hand in the engine's chips."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cards.deck import format_cards
from engine.game.rules import (
    BIG_BLIND,
    BOARD_SIZES,
    CALL,
    FOLD,
    SMALL_BLIND,
    Betting,
    all_in_to,
    apply,
    can_raise,
    effective_stack,
    is_legal,
    is_over,
    max_raise_to,
    min_raise_to,
    start_hand,
)
from engine.game.view import Public, View
from engine.histories.money import ONE
from engine.histories.record import HandRecord, Origin
from engine.histories.referee import Referee

DEEPEST_STACK = 1000 * BIG_BLIND
CHIP = ONE // BIG_BLIND  # so that the engine's big blind is one unit of money


class Decision(NamedTuple):
    position: int  # among the hand's actions
    seat: int
    view: View
    action: int


def public_of(record: HandRecord) -> Public:
    """The hand at blinds of 50 and 100 chips, without antes, with each amount kept in big blinds.

    It ends early in the rare case that other blinds, or a stack too deep, leave no place for an action.
    """
    first, second = (
        min(max(to_chips(record, stack - ante), 1), DEEPEST_STACK)
        for stack, ante in zip(record.stacks, record.antes, strict=True)
    )
    betting, actions = start_hand((first, second)), []
    for before, action in record.steps:
        if (before.street, before.actor) != (betting.street, betting.actor):
            break
        if action > CALL and can_raise(betting):
            action = _raise_in_chips(record, before, action, betting)
        if action != FOLD and not is_legal(betting, action):
            break
        actions.append(action)
        betting = apply(betting, action)
    board = record.board if is_over(betting) else record.board[: BOARD_SIZES[betting.street]]
    return Public((first, second), board, tuple(actions))


def to_chips(record: HandRecord, amount: int) -> int:
    return round(amount * BIG_BLIND / record.big_blind)


def _raise_in_chips(record: HandRecord, before: Betting, action: int, betting: Betting) -> int:
    """Rounding must neither make nor unmake an all-in."""
    chips = to_chips(record, action)
    if action >= effective_stack(before):
        return min(max(chips, all_in_to(betting)), max_raise_to(betting))
    return max(min(chips, effective_stack(betting) - 1), min_raise_to(betting))


def decisions(record: HandRecord) -> list[Decision]:
    """Each action of a player whose cards are known, with all that the player could see."""
    public = public_of(record)
    return [
        Decision(position, before.actor, View(hole, public.rewind(position)), action)
        for position, (before, action) in enumerate(public.steps)
        if (hole := record.holes[before.actor]) and is_legal(before, action)
    ]


def record_of(
    public: Public, holes: Sequence[Sequence[int] | None], names: Sequence[str], hero: int, origin: Origin
) -> HandRecord:
    """A finished hand of the engine's, in money with a big blind of one."""
    stacks = public.stacks[0] * CHIP, public.stacks[1] * CHIP
    referee = Referee(names, stacks, (SMALL_BLIND * CHIP, BIG_BLIND * CHIP))
    referee.hero = hero
    for seat, hole in enumerate(holes):
        referee.reveal(seat, format_cards(hole or ()))
    referee.replay(public.board, [action * CHIP if action > CALL else action for action in public.actions])
    return referee.finish(origin)
