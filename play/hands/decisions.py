"""An opponent's decision, as it is stored with a hand and shown on the page."""

from typing import NotRequired, TypedDict


class StoredOption(TypedDict):
    name: str  # "bet half pot"
    action: str  # fold, check, call, bet or raise
    to: int  # chips on this street afterwards
    probability: float


class StoredDecision(TypedDict):
    number: int  # its index among the hand's actions
    street: int
    source: str  # blueprint, search, rule or model
    options: list[StoredOption]  # with the cards that it held
    choice: int  # an index into `options`
    confidence: float
    range_options: NotRequired[list[StoredOption]]  # with its whole range
    plain_options: NotRequired[list[StoredOption]]  # before reads and dials, when they changed anything
    notes: NotRequired[list[str]]  # the rule that fired, or the reads and dials that bent the mix
    fallback: NotRequired[str]  # why it did not search when it wanted to
