"""Hands played in the browser. The server deals them again from their seed and works out the result."""

from datetime import datetime
from typing import Annotated, Literal

from django.db import transaction
from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, Field, StrictInt, ValidationError

from engine.cards.deck import format_cards
from engine.errors import InputError, first_complaint
from engine.game.dealer import finish_hand
from engine.game.rules import BIG_BLIND, BOARD_SIZES, NOBODY, is_legal, is_over
from engine.game.view import Public
from engine.opponents.choices import choice_actions
from engine.opponents.reggie import REGGIE_NAME
from play.fairness import deal
from play.hands.signals import hand_finished
from play.models import DEEPEST, SHALLOWEST, Hand, Player

OPPONENT_NAMES = {"reggie": REGGIE_NAME, "yourself": "Your clone"}
GUEST = "guest"
BATCH = 50  # hands in one upload

_SECOND_SEED = "practice"  # as in static/practice/hand.js
_MOST_ACTIONS = 2 * DEEPEST


class PracticeHand(BaseModel):
    version: Literal[1]
    seed: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    owner: str
    opponent: Literal["reggie", "yourself"]
    seat: Annotated[StrictInt, Field(ge=0, le=1)]
    stack: Annotated[StrictInt, Field(ge=SHALLOWEST * BIG_BLIND, le=DEEPEST * BIG_BLIND)]
    actions: Annotated[list[StrictInt], Field(max_length=_MOST_ACTIONS)]
    started: AwareDatetime
    finished: AwareDatetime


class WrongAccountError(Exception):
    """The hand was played by an account that is not the one now signed in."""


def owner_labels(player: Player) -> list[str]:
    """Whose waiting hands a player may upload, their own first. A guest's go to whoever comes next."""
    return [GUEST] if player.is_guest else [str(player.pk), GUEST]


def store_upload(player: Player, sent: object) -> bool:
    """Replay a hand and store it. False if it was stored before; InputError if it is impossible."""
    try:
        upload = PracticeHand.model_validate(sent)
    except ValidationError as error:
        raise InputError(first_complaint(error)) from error
    if upload.owner not in owner_labels(player):
        raise WrongAccountError
    fields = _replay(upload)
    finished = _plausible(upload.finished, player)
    times = {"started_at": min(_plausible(upload.started, player), finished), "finished_at": finished}
    with transaction.atomic():
        hand, new = Hand.objects.get_or_create(
            player=player, fingerprint=upload.seed, defaults=fields | times
        )
        if new:
            hand_finished.send(Hand, hand=hand)
    if hand.actions != upload.actions:
        raise InputError("the same deal was played twice, and the other result is the one saved")
    return new


def _replay(upload: PracticeHand) -> dict[str, object]:
    stacks, actions, seat = (upload.stack, upload.stack), tuple(upload.actions), upload.seat
    played = Public(stacks, (), actions)
    if not is_over(played.betting):
        raise InputError("the hand is not finished")
    for number, (before, action) in enumerate(played.steps, 1):
        if not is_legal(before, action) or (before.actor != seat and action not in choice_actions(before)):
            raise InputError(f"action {number} cannot be taken at the practice table")

    holes, board = deal(upload.seed, _SECOND_SEED)
    showdown = played.betting.folder == NOBODY
    board = board if showdown else board[: BOARD_SIZES[played.betting.street]]
    result = finish_hand(
        seat, holes[seat], Public(stacks, board, actions), holes[1 - seat] if showdown else None
    )
    return {
        "kind": Hand.Kind.PRACTICE,
        "opponent": OPPONENT_NAMES[upload.opponent],
        "seat": seat,
        "stacks": list(stacks),
        "actions": upload.actions,
        "hole": format_cards(holes[seat]),
        "opponent_hole": format_cards(holes[1 - seat]),
        "board": format_cards(board),
        "net": round(result.winnings),
    }


def _plausible(moment: datetime, player: Player) -> datetime:
    """A browser's clock can say anything."""
    return min(max(moment, player.date_joined), timezone.now())
