"""Between a hand in its own money and the same hand in the engine's chips."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.game.rules import (
    BIG_BLIND,
    BOARD_SIZES,
    CALL,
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
    pot,
)
from engine.game.view import Public, View
from engine.histories.money import ONE
from engine.histories.record import HandRecord, Origin
from engine.histories.referee import Referee

DEEPEST_STACK = 1000 * BIG_BLIND
CHIP = ONE // BIG_BLIND  # so that the engine's big blind is one unit of money


class Decision(NamedTuple):
    position: int  # among the actions of `public_of`
    seat: int
    view: View
    action: int


def public_of(record: HandRecord) -> Public:
    """The hand at blinds of 50 and 100 chips, without antes, with each amount kept in big blinds.

    At a bigger table two stand-in actions take the place of the betting before the flop: see `_stand_in`.
    It ends early in the rare case that other blinds, or a stack too deep, leave no place for an action.
    """
    opening = _stand_in(record) if record.big_table else _deal(record)
    betting, actions = opening.betting, list(opening.actions)
    moments = list(vars(opening)["_moments"])
    for before, action in zip(record.moments, record.actions, strict=False):
        if (before.street, before.actor) != (betting.street, betting.actor):
            break
        if action > CALL and can_raise(betting):
            action = _raise_in_chips(record, before, action, betting)
        elif action > CALL:
            break
        actions.append(action)
        moments.append(betting := apply(betting, action))
    board = record.board if is_over(betting) else record.board[: BOARD_SIZES[betting.street]]
    public = Public(opening.stacks, board, tuple(actions))
    vars(public)["_moments"] = moments  # which saves an import from replaying every hand again
    return public


def _deal(record: HandRecord) -> Public:
    first, second = (
        min(max(to_chips(record, stack - ante), 1), DEEPEST_STACK)
        for stack, ante in zip(record.stacks, record.antes, strict=True)
    )
    return Public((first, second))


def _stand_in(record: HandRecord) -> Public:
    """A raise and a call that reach the flop with its real stacks and pot, the dead money included.

    No raise makes a pot under four big blinds, so that is a limp and a check, and the rest is `side_chips`.
    """
    flop = record.moments[0]
    half = min(to_chips(record, sum(flop.spent) + record.dead_money) // 2, DEEPEST_STACK // 2)
    half = half if half >= 2 * BIG_BLIND else BIG_BLIND
    first, second = (
        min(half + max(to_chips(record, stack), 1), DEEPEST_STACK) if stack else half for stack in flop.stacks
    )
    if half > BIG_BLIND:
        return Public((first, second), actions=(half, CALL))
    return Public((first, second), actions=(CALL, CALL) if min(flop.stacks) else (CALL,))


def side_chips(record: HandRecord) -> int:
    """The part of the pot that the betting of `public_of` leaves out. Heads-up, that is the antes."""
    if not record.big_table:
        return to_chips(record, record.dead_money)
    return to_chips(record, sum(record.moments[0].spent) + record.dead_money) - pot(_stand_in(record).betting)


def to_chips(record: HandRecord, amount: int) -> int:
    return round(amount * BIG_BLIND / record.big_blind)


def _raise_in_chips(record: HandRecord, before: Betting, action: int, betting: Betting) -> int:
    """Rounding must neither make nor unmake an all-in."""
    chips = to_chips(record, action)
    if action >= effective_stack(before):
        return min(max(chips, all_in_to(betting)), max_raise_to(betting))
    return max(min(chips, effective_stack(betting) - 1), min_raise_to(betting))


def decisions(record: HandRecord) -> list[Decision]:
    """Each action of a player whose cards are known, with all that the player could see.

    At a bigger table they begin on the flop.
    """
    public = public_of(record)
    return [
        Decision(position, before.actor, View(hole, public.rewind(position)), action)
        for position, (before, action) in enumerate(public.steps)
        if (hole := record.holes[before.actor])
        and is_legal(before, action)
        and (before.street or not record.big_table)
    ]


def record_of(
    public: Public,
    holes: Sequence[Sequence[int] | None],
    names: Sequence[str],
    hero: int,
    origin: Origin,
    chip: int = CHIP,
) -> HandRecord:
    """A finished hand of the engine's, in money. `chip` is what one of its chips is worth."""
    stacks = public.stacks[0] * chip, public.stacks[1] * chip
    referee = Referee(names, stacks, (SMALL_BLIND * chip, BIG_BLIND * chip), (public.ante * chip,) * 2)
    referee.hero = hero
    for seat, hole in enumerate(holes):
        referee.reveal(seat, tuple(map(int, hole or ())))
    referee.replay(public.board, [action * chip if action > CALL else action for action in public.actions])
    return referee.finish(origin)
