"""The numbers in which one rule-based player differs from another."""

from typing import NamedTuple


class Tendencies(NamedTuple):
    """The defaults are a disciplined regular's. Every field is a float, so all styles share one type.

    A share is the best part of the starting hands or, from the flop on, of the hands still likely.
    A chance is how often a rule fires when it applies. A size is a fraction of the pot.
    """

    # Before the flop
    opens: float = 0.72  # share raised on the button
    plays: float = 0.88  # share raised or limped on the button
    open_size: float = 0.75
    isolates: float = 0.30  # share that raises a limp
    defends: float = 0.72  # share that plays on against a raise to 2.5 big blinds
    calls_three_bets: float = 0.42  # the same against 9 big blinds
    calls_four_bets: float = 0.12  # against 24
    stacks_off: float = 0.045  # against 100
    reraises: float = 0.18  # part of the hands that play on which re-raises for value
    light_reraises: float = 0.15  # chance with a lesser suited hand
    reraise_size: float = 1.1

    # After the flop, with no bet to face
    value_bets: float = 0.27  # share
    thin_value: float = 1.0  # scales that share on the river
    stabs: float = 1.0  # scales it, and the bluffs, when checked to
    continuation_bets: float = 0.35  # chance on the flop, with any hand, after raising before it
    leads: float = 0.15  # scales every bet into the player who bet last on the street before
    semi_bluffs: float = 0.55  # chance with a strong draw
    bluffs: float = 0.25  # chance with a weak hand on the flop and the turn
    river_bluffs: float = 0.35
    overbets: float = (
        0.25  # chance that a very strong hand or a bluff bets more than the pot, from the turn on
    )
    continuation_size: float = 0.4
    value_size: float = 0.7
    bluff_size: float = 0.7

    # After the flop, facing a bet
    calls: float = 1.0  # scales the share that a bet's price says to defend
    river_calls: float = 0.9
    chases: float = 1.3  # scales a draw's chance of coming in, against the price
    value_raises: float = 0.09  # share, against a bet of the pot
    bluff_raises: float = 0.15  # chance with a draw; a fraction of it with nothing
    raise_size: float = 0.8

    # Temperament
    traps: float = 0.12  # chance of only checking or calling with a very strong hand
    respect: float = 0.6  # the hands still likely shrink as the pot's growth since the flop, to this power
    pounces: float = 1.0  # how much better a hand is rated after a street that was checked through
    whim: float = 0.15  # how far each side of a share's edge the player mixes, as a part of the share
    gear_hands: float = 0.0  # hands between changes of gear; 0 for never
    looks: float = 1.0  # 0 for a player who never looks at the cards
