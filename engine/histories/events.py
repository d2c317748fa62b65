"""A hand as its file tells it, in the same plain events whatever the format. Nothing here is checked yet."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.histories.record import Origin

Deed = Literal[
    "ante",
    "small blind",
    "big blind",  # or any newcomer's post that is live, however small
    "post",  # a missed blind: one whole big blind of it is live, and the rest is dead
    "straddle",
    "dealt",  # to the player whose history this is
    "show",
    "muck",
    "fold",
    "check",
    "call",  # of the amount; of whatever is owed, if that is 0
    "put in",  # the amount is added to the player's bet, be it a call, a bet or a raise
    "raise to",
    "board",
    "later board",  # all five cards of another run
    "win",
    "net",  # the change in the player's stack
    "cash out",  # paid in place of the player's share of the pot
    "credit",  # paid to the player beside the pot
    "debit",
    "promotion",  # put into the pot by the site
]
POSTS = frozenset({"ante", "small blind", "big blind", "post", "straddle"})
MOVES = frozenset({"fold", "check", "call", "put in", "raise to"})


class Event(NamedTuple):
    deed: Deed
    player: str = ""
    amount: int = 0
    cards: tuple[int, ...] = ()


class WrittenSeat(NamedTuple):
    number: int
    name: str  # as the events have it
    stack: int
    surely_dealt: bool = False  # otherwise the player was dealt in only if an event says so
    shown_as: str = ""  # in place of the name


@dataclass(slots=True)
class WrittenHand:
    """What the file does not state is None."""

    origin: Origin
    seats: list[WrittenSeat]
    button: int  # a seat's number
    events: list[Event]
    blinds: tuple[int, int] | None = None  # small, then big
    cap: int | None = None  # the most that a player can lose
    min_bet: int = 0  # where it is more than the big blind
    pot: int | None = None  # with or without the rake and an uncalled bet, as the site likes
    rake: int | None = None
    wins_hold_uncalled: bool = False  # the site's habit, for when the pot and the rake do not tell
    jackpot: bool = False  # a drop may be taken beside a rake that is not stated
    raked_like_a_site: bool = True  # otherwise any rake is believed, and no result need be stated
