"""Kinds of spot, told from a hand's line: its betting without amounts, such as "rc/kbf"."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.game.rules import BIG_BLIND_SEAT, BUTTON, NOBODY, PREFLOP, STREET_NAMES
from engine.game.view import Step
from engine.game.words import action_word

MOVES = {"f": "fold", "k": "check", "c": "call", "b": "bet", "r": "raise"}

_RAISER, _OTHER = "*", "-"
_LETTERS = {word: letter for letter, word in MOVES.items()}
_PREFLOP = {
    "": ("open", "Button, first to act"),
    "c": ("vs-limp", "Big blind against a limp"),
    "r": ("vs-open", "Big blind against an open"),
    "cr": ("vs-limp-raise", "Button's limp is raised"),
    "rr": ("vs-3-bet", "Button against a 3-bet"),
}
_DEEP_PREFLOP = "vs-4-bet", "Against a later re-raise"
_POSTFLOP = {
    "barrel": "{}, chance to c-bet or barrel",
    "lead": "{}, chance to donk, probe or stab",
    "vs-bet": "{}, facing a bet",
    "vs-raise": "{}, facing a raise",
}

SPOT_NAMES = dict([*_PREFLOP.values(), _DEEP_PREFLOP]) | {
    f"{street}-{key}": name.format(street.title())
    for street in STREET_NAMES[1:]
    for key, name in _POSTFLOP.items()
}


class SpotMove(NamedTuple):
    seat: int
    spot: str  # a key of SPOT_NAMES
    move: str


def line_of(steps: Iterable[Step]) -> str:
    return "".join(
        ("/" if before.street and not before.moves else "") + _LETTERS[action_word(before, action)]
        for before, action in steps
    )


def stand_in_line(raiser: int) -> str:
    """For the two actions that stand for a bigger table's preflop. They keep only who raised last."""
    return "".join(_RAISER if seat == raiser else _OTHER for seat in (BUTTON, BIG_BLIND_SEAT))


def turns(line: str) -> Iterator[SpotMove]:
    """One for each action. A stand-in's has neither spot nor move.

    >>> [turn.spot for turn in turns("rc/kbf")]
    ['open', 'vs-open', 'flop-lead', 'flop-barrel', 'flop-vs-bet']
    """
    aggressor = NOBODY
    for street, letters in enumerate(line.split("/")):
        previous, aggressor = aggressor, NOBODY
        seat = BUTTON if street == PREFLOP else BIG_BLIND_SEAT
        for count, letter in enumerate(letters):
            move = MOVES.get(letter, "")
            yield SpotMove(seat, move and _spot(street, letters[:count], seat == previous), move)
            aggressor = seat if letter in ("b", "r", _RAISER) else aggressor
            seat = 1 - seat


def _spot(street: int, before: str, was_aggressor: bool) -> str:
    if street == PREFLOP:
        return _PREFLOP.get(before, _DEEP_PREFLOP)[0]
    unbet = "barrel" if was_aggressor else "lead"
    return f"{STREET_NAMES[street]}-" + {"b": "vs-bet", "r": "vs-raise"}.get(before[-1:], unbet)
