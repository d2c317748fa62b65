"""The betting rules of heads-up no-limit hold'em. Every function also runs inside kernels.

Money is whole chips. An action is one number: FOLD, CALL (which is a check when there is nothing to call),
or the player's total on this street after a bet or raise.
"""

from typing import NamedTuple

from engine.kernel import portable

SMALL_BLIND, BIG_BLIND = 50, 100
BIG_BLIND_SEAT, BUTTON, NOBODY = 0, 1, -1
PREFLOP, FLOP, TURN, RIVER = range(4)
STREET_NAMES = ("preflop", "flop", "turn", "river")
BOARD_SIZES = (0, 3, 4, 5)
FOLD, CALL = -1, 0

BySeat = tuple[int, int]


class Betting(NamedTuple):
    """A moment in a hand, without the cards. Once it is over, `street` is where the betting ended."""

    street: int
    actor: int  # NOBODY once the hand is over
    stacks: BySeat  # chips behind
    bets: BySeat  # chips put in on this street
    spent: BySeat  # chips put in over the whole hand
    big_blind: int
    raise_size: int  # the least by which the next bet or raise must go up
    raises: int  # bets and raises on this street; blinds do not count
    moves: int  # actions on this street
    aggressor: int  # who bet or raised last on this street
    previous_aggressor: int  # the same for the street before
    folder: int


@portable
def start_hand(
    stacks: BySeat, small_blind: int = SMALL_BLIND, big_blind: int = BIG_BLIND, ante: int = 0
) -> Betting:
    """Post an ante each, less than either stack, and the blinds. They may leave nobody a decision."""
    bets = (min(big_blind, stacks[0] - ante), min(small_blind, stacks[1] - ante))
    spent = (bets[0] + ante, bets[1] + ante)
    behind = (stacks[0] - spent[0], stacks[1] - spent[1])
    actor = BUTTON if behind[1] > 0 and (behind[0] > 0 or bets[1] < bets[0]) else NOBODY
    return Betting(PREFLOP, actor, behind, bets, spent, big_blind, big_blind, 0, 0, NOBODY, NOBODY, NOBODY)


@portable
def start_street(
    street: int, pot: int, stack: int, previous_aggressor: int = NOBODY, big_blind: int = BIG_BLIND
) -> Betting:
    """The start of a street after the flop is dealt, with `stack` behind for each player."""
    spent = (pot // 2, pot - pot // 2)
    return _new_street(street, (stack, stack), spent, big_blind, previous_aggressor)


@portable
def _new_street(street: int, stacks: BySeat, spent: BySeat, big_blind: int, aggressor: int) -> Betting:
    return Betting(
        street, BIG_BLIND_SEAT, stacks, (0, 0), spent, big_blind, big_blind, 0, 0, NOBODY, aggressor, NOBODY
    )


@portable
def is_over(betting: Betting) -> bool:
    return betting.actor == NOBODY


@portable
def pot(betting: Betting) -> int:
    """Every chip put in so far, this street's bets included."""
    return betting.spent[0] + betting.spent[1]


@portable
def to_call(betting: Betting) -> int:
    seat = betting.actor
    return min(betting.bets[1 - seat] - betting.bets[seat], betting.stacks[seat])


@portable
def pot_after_call(betting: Betting) -> int:
    """The pot that a call plays for, without any part of the bet that the caller cannot match."""
    return (
        pot(betting) + 2 * to_call(betting) - (betting.bets[1 - betting.actor] - betting.bets[betting.actor])
    )


@portable
def effective_stack(betting: Betting) -> int:
    """The most that each player can put in on this street."""
    return min(betting.stacks[0] + betting.bets[0], betting.stacks[1] + betting.bets[1])


@portable
def can_raise(betting: Betting) -> bool:
    return effective_stack(betting) > betting.bets[1 - betting.actor]


@portable
def max_raise_to(betting: Betting) -> int:
    """All of the actor's chips, even if the other player cannot match them."""
    return betting.stacks[betting.actor] + betting.bets[betting.actor]


@portable
def min_raise_to(betting: Betting) -> int:
    return min(betting.bets[1 - betting.actor] + betting.raise_size, max_raise_to(betting))


@portable
def all_in_to(betting: Betting) -> int:
    """The smallest legal raise that leaves one of the players with nothing behind."""
    return max(effective_stack(betting), min_raise_to(betting))


@portable
def raise_by_pot(betting: Betting, fraction: float) -> int:
    """Call, then raise by a fraction of the pot; at least the minimum raise and at most all-in."""
    target = betting.bets[1 - betting.actor] + round(fraction * pot_after_call(betting))
    return min(max(target, min_raise_to(betting)), all_in_to(betting))


@portable
def pot_fraction(betting: Betting, action: int) -> float:
    """The size of a bet or raise as a fraction of the pot, counting only what can be matched."""
    return (min(action, effective_stack(betting)) - betting.bets[1 - betting.actor]) / pot_after_call(betting)


@portable
def is_legal(betting: Betting, action: int) -> bool:
    if is_over(betting):
        return False
    if action == FOLD:
        return to_call(betting) > 0
    return action == CALL or (can_raise(betting) and min_raise_to(betting) <= action <= max_raise_to(betting))


@portable
def _add(pair: BySeat, seat: int, chips: int) -> BySeat:
    return (pair[0] + chips * (1 - seat), pair[1] + chips * seat)


@portable
def apply(betting: Betting, action: int) -> Betting:
    """The moment after a legal action."""
    street, seat, stacks, bets, spent, big_blind, raise_size, raises, moves, aggressor, previous, folder = (
        betting
    )
    chips, actor = 0, 1 - seat
    if action == FOLD:
        actor, folder = NOBODY, seat
    elif action == CALL:
        chips = to_call(betting)
    else:
        chips = action - bets[seat]
        raise_size, raises, aggressor = max(raise_size, action - bets[1 - seat]), raises + 1, seat
    stacks, bets, spent = _add(stacks, seat, -chips), _add(bets, seat, chips), _add(spent, seat, chips)

    if action == CALL:
        if min(stacks[0], stacks[1]) == 0 or (moves > 0 and street == RIVER):
            actor = NOBODY
        elif moves > 0:
            return _new_street(street + 1, stacks, spent, big_blind, aggressor)
    return Betting(
        street,
        actor,
        stacks,
        bets,
        spent,
        big_blind,
        raise_size,
        raises,
        moves + 1,
        aggressor,
        previous,
        folder,
    )


@portable
def stake(betting: Betting) -> int:
    """What the loser of a finished hand pays. An uncalled bet goes back."""
    return min(betting.spent[0], betting.spent[1])


@portable
def winnings(betting: Betting, seat: int, share: float) -> float:
    """A seat's net chips from a finished hand. `share` is its part of a showdown: 1, 0.5, 0 or an equity."""
    if betting.folder != NOBODY:
        share = 0.0 if betting.folder == seat else 1.0
    return (2 * share - 1) * stake(betting)
