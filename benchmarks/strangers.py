"""Opponents that the reads were not tuned on.

The strangers share nothing with the styles' rule engine: they think in pairs and draws, as beginners do.
"""

from dataclasses import dataclass
from typing import NamedTuple

from engine.arena.specs import AgentSpec, BluffrSpec, StyleSpec
from engine.cards.deck import mask_of
from engine.cards.draws import OPEN_ENDED, flush_draw, straight_draw
from engine.game.agent import Agent, FinishedHand
from engine.game.dice import roll
from engine.game.rules import BIG_BLIND, CALL, FOLD, RIVER, can_raise, pot_after_call, raise_by_pot, to_call
from engine.game.view import View
from engine.opponents.styles import STYLES

NOTHING, SOMETHING, GOOD, GREAT = range(4)
MINIMUM, EVERYTHING = 0.0, 10_000.0  # sizes, as fractions of the pot
_TEN, _KING = 8, 11
_WHIM = 1000  # the number of a roll


def grade(view: View) -> int:
    low, high = sorted(card >> 2 for card in view.hole)
    if not view.board:
        if low >= _TEN and (low == high or high >= _KING):
            return GREAT
        if low == high or low >= _TEN or high > _KING:
            return GOOD
        return (
            SOMETHING if high >= _TEN or high - low == 1 or view.hole[0] & 3 == view.hole[1] & 3 else NOTHING
        )

    ranks, suits = [card >> 2 for card in view.board], [card & 3 for card in (*view.board, *view.hole)]
    flush = any(suits.count(card & 3) >= 5 for card in view.hole)
    straight = any(
        {*range(top - 4, top + 1)} <= {*ranks, low, high} and not {*range(top - 4, top + 1)} <= {*ranks}
        for top in range(4, 13)
    )
    if flush or straight or ranks.count(low) + ranks.count(high) >= 2:
        return GREAT
    if max(ranks) in (low, high) or low == high > max(ranks):
        return GOOD
    masks = mask_of(view.hole), view.public.board_mask
    draws = view.betting.street < RIVER and (flush_draw(*masks) or straight_draw(*masks) == OPEN_ENDED)
    return SOMETHING if draws or low == high or low in ranks or high in ranks else NOTHING


def bet(view: View, size: float) -> int:
    return raise_by_pot(view.betting, size) if can_raise(view.betting) else CALL


def stay_or_go(view: View, hand: int) -> int:
    """Anything calls a small price, and only a good hand calls a large one."""
    owed = to_call(view.betting)
    large = owed > 12 * BIG_BLIND and owed > 0.3 * pot_after_call(view.betting)
    return CALL if owed == 0 or hand >= (GOOD if large else SOMETHING) else FOLD


class Honest:
    """Bets what it has, and never bluffs."""

    def act(self, view: View, seed: int) -> int:
        hand = grade(view)
        return bet(view, 0.75) if hand >= GOOD + (view.betting.raises > 0) else stay_or_go(view, hand)


class Shover:
    """Goes all-in with a great hand, and otherwise sees what comes."""

    def act(self, view: View, seed: int) -> int:
        hand = grade(view)
        return bet(view, EVERYTHING) if hand == GREAT else stay_or_go(view, hand)


class Nibbler:
    """Bets the minimum at every chance, and raises the pot with a great hand."""

    def act(self, view: View, seed: int) -> int:
        hand = grade(view)
        if view.betting.raises == 0:
            return bet(view, MINIMUM)
        return bet(view, 1) if hand == GREAT else stay_or_go(view, hand)


class Ambusher:
    """Never bets first after the flop. It raises a bet with a good hand, and one time in four without."""

    def act(self, view: View, seed: int) -> int:
        hand = grade(view)
        if view.betting.raises == bool(view.board) and (hand >= GOOD or roll(seed, _WHIM) < 0.25):
            return bet(view, 1)
        return stay_or_go(view, hand)


class Tilter(Honest):
    """Honest until it loses a big pot. Then it bets the pot at every chance for thirty hands."""

    def __init__(self) -> None:
        self._angry_hands = 0

    def act(self, view: View, seed: int) -> int:
        if self._angry_hands > 0 and view.betting.raises == 0:
            return bet(view, 1)
        return super().act(view, seed)

    def observe(self, hand: FinishedHand) -> None:
        self._angry_hands = 30 if hand.winnings < -25 * BIG_BLIND else self._angry_hands - 1


@dataclass(frozen=True)
class StrangerSpec(AgentSpec):
    kind: type[Agent]

    @property
    def remembers(self) -> bool:
        return hasattr(self.kind, "observe")

    def start(self, hand_number: int = 0) -> Agent:
        return self.kind()


STRANGERS = [
    StrangerSpec(kind.__name__.lower(), kind) for kind in (Honest, Shover, Nibbler, Ambusher, Tilter)
]


class Bait(NamedTuple):
    """Plays badly to plant a read, then turns into the blueprint, leaning the way that punishes that read."""

    name: str
    bait: AgentSpec
    counter: AgentSpec


def _style(name: str) -> StyleSpec:
    return StyleSpec(name, STYLES[name])


BAITS = (
    Bait(
        "folds, then calls and raises",
        _style("fit-or-fold"),
        BluffrSpec("counter", aggression=1, looseness=1),
    ),
    Bait("bluffs, then never does", _style("maniac"), BluffrSpec("counter", aggression=-1)),
    Bait("calls, then attacks", _style("calling-station"), BluffrSpec("counter", aggression=1, looseness=-1)),
)
