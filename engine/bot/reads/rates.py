"""The fourteen rates that Bluffr keeps, and how a finished hand counts towards them."""

from engine.arrays import Doubles, Ints
from engine.bot.luck import UNSHOWN, board_on
from engine.cards.equity_table import EquityTable, equity_against_random
from engine.game.rules import (
    CALL,
    FLOP,
    FOLD,
    PREFLOP,
    RIVER,
    Betting,
    BySeat,
    apply,
    can_raise,
    pot_after_call,
    start_hand,
    to_call,
)
from engine.kernel import kernel

# Each rate of betting is followed by the rate of folding to such a bet. A read is stored under these keys.
RATE_KEYS = (
    "raises_preflop",
    "folds_preflop",
    "bets_postflop",
    "folds_postflop",
    "three_bets",
    "folds_to_three_bets",
    "c_bets",
    "folds_to_c_bets",
    "barrels",
    "folds_to_barrels",
    "river_bets",
    "folds_to_river_bets",
    "small_bluffs",
    "big_bluffs",
)
RATE_COUNT = len(RATE_KEYS)
RAISES_PREFLOP, FOLDS_PREFLOP, BETS_POSTFLOP, FOLDS_POSTFLOP = range(4)
THREE_BETS, C_BETS, BARRELS, RIVER_BETS = range(4, 12, 2)
SMALL_BLUFFS, BIG_BLUFFS = 12, 13
FOLDS_TO = 1  # added to a rate of betting
NO_SPOT = -1

BIG_BET = 0.7  # fraction of the pot
BLUFF_EQUITY = 0.55  # against a random hand; a river bet with less is a bluff


@kernel(_nrt=False)
def general_rate(betting: Betting) -> int:
    return RAISES_PREFLOP if betting.street == PREFLOP else BETS_POSTFLOP


@kernel(_nrt=False)
def _spot(betting: Betting, bettor: int, earlier_bets: int) -> int:
    if betting.street == PREFLOP:
        return THREE_BETS if earlier_bets == 1 else NO_SPOT
    if earlier_bets != 0:
        return NO_SPOT
    if betting.street == RIVER:
        return RIVER_BETS
    if betting.previous_aggressor != bettor:
        return NO_SPOT
    return C_BETS if betting.street == FLOP else BARRELS


@kernel(_nrt=False)
def spot_to_bet(betting: Betting) -> int:
    """What a bet or raise by the actor would be: a 3-bet, a c-bet, a second barrel, a river bet, or none."""
    return _spot(betting, betting.actor, betting.raises)


@kernel(_nrt=False)
def spot_faced(betting: Betting) -> int:
    """The same for the bet that the actor faces."""
    return _spot(betting, 1 - betting.actor, betting.raises - 1)


@kernel(_nrt=False)
def size_rate(betting: Betting) -> int:
    """Whether the bet that the actor faces is tallied with the small ones or the big."""
    owed = to_call(betting)
    return BIG_BLUFFS if owed >= BIG_BET * (pot_after_call(betting) - 2 * owed) else SMALL_BLUFFS


@kernel(_nrt=False)
def count_hand(
    taken: Doubles,
    chances: Doubles,
    table: EquityTable,
    stacks: BySeat,
    history: Ints,
    seat: int,
    shown: int,
    board: Ints,
) -> None:
    """Add what the player in `seat` did. Both tallies are [rate]."""
    betting = start_hand(stacks)
    for action in history:
        if betting.actor == seat:
            if can_raise(betting) and (betting.street == PREFLOP or betting.raises == 0):
                _count(taken, chances, general_rate(betting), action > CALL)
                _count(taken, chances, spot_to_bet(betting), action > CALL)
            if betting.raises > 0:
                _count(taken, chances, general_rate(betting) + FOLDS_TO, action == FOLD)
                if spot_faced(betting) != NO_SPOT:
                    _count(taken, chances, spot_faced(betting) + FOLDS_TO, action == FOLD)
        elif betting.street == RIVER and betting.raises > 0 and action == CALL and shown != UNSHOWN:
            equity = equity_against_random(table, shown, board_on(board, betting.street))
            _count(taken, chances, size_rate(betting), equity < BLUFF_EQUITY)
        betting = apply(betting, action)


@kernel(_nrt=False)
def _count(taken: Doubles, chances: Doubles, rate: int, did: bool) -> None:
    if rate != NO_SPOT:
        taken[rate] += did
        chances[rate] += 1
