"""One stateless decision as JSON, for `POST /api/v1/decide` and `bluffr decide`. Amounts are big blinds."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from engine.blueprint.file import Blueprint
from engine.bot.answer import Answer, Source
from engine.bot.decide import decide
from engine.bot.dials import checked_dials
from engine.cards.deck import format_card, parse_cards
from engine.errors import InputError, first_complaint
from engine.game.dice import SEED_LIMIT
from engine.game.options import Option
from engine.game.rules import (
    BIG_BLIND,
    BOARD_SIZES,
    CALL,
    FOLD,
    STREET_NAMES,
    Betting,
    all_in_to,
    apply,
    can_raise,
    is_over,
    to_call,
)
from engine.game.view import Public, View
from engine.game.words import why_illegal

REQUEST_LIMIT = 64 * 1024  # bytes
DEEPEST = 1000  # big blinds

_SIZED = re.compile(r"(bet|raise)(?: to)? (\d{1,9}(?:\.\d*)?|\.\d+)(?: ?bb)?", re.ASCII)
_Dial = Annotated[float, Field(ge=-1, le=1)]


class DecideRequest(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)

    hole: str = Field(max_length=100, examples=["Ah Kd"])
    board: str = Field("", max_length=100, examples=["Td 9d 6h"])
    stack: float = Field(100, ge=1, le=DEEPEST, description="The effective stack at the start of the hand.")
    ante: float = Field(0, ge=0, le=DEEPEST, description="From each player, out of the stack.")
    actions: list[str] = Field(
        [],
        description="From the first action, without the blinds: fold, check, call, all-in, bet X or raise X, "
        "where X is the player's total on this street.",
        examples=[["raise 2.5", "call", "check"]],
    )
    search: bool = Field(True, description="Solve the real street.")
    aggression: _Dial = 0
    looseness: _Dial = 0
    seed: int | None = Field(
        None, ge=0, lt=SEED_LIMIT, description="Keep it the same through a hand. Random if absent."
    )


class OptionResponse(BaseModel):
    name: str
    action: Literal["fold", "check", "call", "bet", "raise"]
    to: float = Field(description="The player's total on this street afterwards.")
    probability: float
    value: float | None = Field(
        description="Where it was solved: big blinds from here on, with a fold worth 0."
    )


class DecideResponse(BaseModel):
    options: list[OptionResponse]
    choice: OptionResponse
    confidence: float = Field(description="1 for a pure choice, 0 for an even split.")
    source: Source
    abstraction_version: int
    bet_sizes: dict[str, list[int | float]]


class BlueprintResponse(BaseModel):
    name: str
    abstraction_version: int
    bet_sizes: dict[str, list[int | float]]
    iterations: int
    situations: int


def parse_request(text: str | bytes) -> DecideRequest:
    try:
        return DecideRequest.model_validate_json(text)
    except ValidationError as error:
        raise InputError(first_complaint(error)) from error


def request_view(request: DecideRequest) -> View:
    """The spot that a request describes, or InputError if it cannot happen."""
    hole, board = parse_cards(request.hole), parse_cards(request.board)
    if len(hole) != 2:
        raise InputError(f"hole needs two cards, not {len(hole)}")
    if shared := set(hole) & set(board):
        raise InputError(f"the card {format_card(shared.pop())} appears twice: in the hole and on the board")

    public = parse_line(request.stack, request.ante, request.actions)
    betting = public.betting
    if is_over(betting):
        raise InputError("the betting is over after these actions, so there is nothing to decide")
    if len(board) != (needed := BOARD_SIZES[betting.street]):
        raise InputError(
            f"the actions reach the {STREET_NAMES[betting.street]}, "
            f"where the board has {needed} cards, not {len(board)}"
        )
    return View((hole[0], hole[1]), replace(public, board=board))


def split_line(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,;/]", text) if part.strip()]


def parse_line(stack: float, ante: float, actions: Iterable[str]) -> Public:
    """A hand without its cards. Amounts are big blinds."""
    if not 1 <= stack <= DEEPEST:
        raise InputError(f"the stack must be from 1 to {DEEPEST:,} big blinds")
    if not 0 <= ante <= stack - 1:
        raise InputError("the ante must be 0 or more, and leave a big blind of the stack")
    start = Public((round(stack * BIG_BLIND),) * 2, ante=round(ante * BIG_BLIND))
    betting, taken = start.betting, []
    for number, text in enumerate(actions, 1):
        try:
            taken.append(parse_action(betting, text))
        except InputError as error:
            raise InputError(f"action {number} ({text[:30]!r}) is impossible: {error}") from error
        betting = apply(betting, taken[-1])
    return replace(start, actions=tuple(taken))


def parse_action(betting: Betting, text: str) -> int:
    if is_over(betting):
        raise InputError("the betting is already over")
    words = " ".join(text.lower().split())
    if words == "fold":
        action = FOLD
    elif words in ("check", "call"):
        if (words == "call") != (to_call(betting) > 0):
            raise InputError(
                "there is no bet to call" if words == "call" else "a player who faces a bet cannot check"
            )
        action = CALL
    elif words in ("all-in", "all in", "allin"):
        action = all_in_to(betting) if can_raise(betting) else CALL
    elif sized := _SIZED.fullmatch(words):
        action = max(round(float(sized[2]) * BIG_BLIND), 1)  # a bet of 0 is too small, not a check
    else:
        raise InputError("write fold, check, call, all-in, bet X or raise X")
    if reason := why_illegal(betting, action):
        raise InputError(reason)
    return action


def answer_request(request: DecideRequest, blueprint: Blueprint) -> DecideResponse:
    seed = secrets.randbelow(SEED_LIMIT) if request.seed is None else request.seed
    dials = checked_dials(request.aggression, request.looseness)
    answer = decide(request_view(request), seed, blueprint, search=request.search, dials=dials)
    return _respond(answer, blueprint)


def describe_blueprint(blueprint: Blueprint) -> BlueprintResponse:
    return BlueprintResponse(
        name=blueprint.name,
        abstraction_version=blueprint.abstraction.version,
        bet_sizes=blueprint.abstraction.bet_sizes,
        iterations=blueprint.iterations,
        situations=blueprint.situations,
    )


def _respond(answer: Answer, blueprint: Blueprint) -> DecideResponse:
    return DecideResponse(
        options=[_option(option) for option in answer.options],
        choice=_option(answer.choice),
        confidence=answer.confidence,
        source=answer.source,
        abstraction_version=blueprint.abstraction.version,
        bet_sizes=blueprint.abstraction.bet_sizes,
    )


def _option(option: Option) -> OptionResponse:
    value = None if option.value is None else round(option.value / BIG_BLIND, 4) + 0.0  # never minus zero
    return OptionResponse.model_validate(vars(option) | {"to": option.to / BIG_BLIND, "value": value})
