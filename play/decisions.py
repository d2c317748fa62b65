"""An opponent's decision, as it is stored with a hand and shown on the page."""

from typing import NotRequired, TypedDict


class Option(TypedDict):
    name: str  # "bet half pot"
    action: str  # fold, check, call, bet or raise
    to: int  # chips on this street afterwards
    probability: float


class Decision(TypedDict):
    number: int  # its index among the hand's actions
    street: int
    source: str  # blueprint, search or rule
    options: list[Option]  # with the cards that it held
    choice: int  # an index into `options`
    confidence: float
    range_options: NotRequired[list[Option]]  # with its whole range
    plain_options: NotRequired[list[Option]]  # before reads and dials, when they changed anything
    notes: NotRequired[list[str]]  # the rule that fired, or the reads and dials that bent the mix
    fallback: NotRequired[str]  # why it did not search when it wanted to
