"""An action as it is offered to a person: its name, its amount and how often it is taken."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from engine.game.rules import CALL, Betting, all_in_to, min_raise_to, pot_after_call, pot_fraction
from engine.game.words import action_word, format_big_blinds, street_total

SizeWording = Callable[[Betting, int], str]

_SIZE_NAMES = {
    0.25: "quarter pot",
    1 / 3: "third pot",
    0.5: "half pot",
    2 / 3: "two-thirds pot",
    1: "pot",
    1.5: "1.5 pots",
    2: "2 pots",
}


def in_words(betting: Betting, action: int) -> str:
    if action >= all_in_to(betting):
        return "all-in"
    fraction = pot_fraction(betting, action)
    for size, name in _SIZE_NAMES.items():
        if abs(fraction - size) * pot_after_call(betting) <= 0.5:
            return name
    return "minimum" if action == min_raise_to(betting) else f"{fraction:.0%} pot"


def in_chips(betting: Betting, action: int) -> str:
    return str(action)


def in_big_blinds(betting: Betting, action: int) -> str:
    return format_big_blinds(action, betting.big_blind)


def option_name(betting: Betting, action: int, size: SizeWording = in_words) -> str:
    """Such as "check", "bet half pot" or, in chips, "raise 900"."""
    return f"{action_word(betting, action)} {size(betting, action) if action > CALL else ''}".strip()


@dataclass(frozen=True)
class Option:
    name: str
    action: str  # fold, check, call, bet or raise
    to: int  # the player's chips on this street afterwards
    probability: float
    move: int  # the action as the rules number it
    value: float | None = None  # where it was solved: chips from here on, with a fold worth 0

    @classmethod
    def of(
        cls,
        betting: Betting,
        move: int,
        probability: float,
        value: float | None = None,
        size: SizeWording = in_words,
    ) -> Self:
        name, word = option_name(betting, move, size), action_word(betting, move)
        return cls(name, word, street_total(betting, move), probability, move, value)
