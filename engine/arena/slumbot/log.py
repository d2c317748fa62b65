"""The log of hands against Slumbot: one JSON object a line, only ever added to."""

from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from engine.arena.slumbot.notation import STACKS, read_actions
from engine.cards.deck import parse_cards
from engine.errors import InputError
from engine.game.agent import FinishedHand
from engine.game.dealer import finish_hand
from engine.game.rules import BOARD_SIZES, NOBODY, RIVER, is_over
from engine.game.view import Public
from engine.text import read_text

LOG_LIMIT_BYTES = 2**29  # about two million hands

_LINE_START = '{"version":1,'


class LoggedHand(BaseModel):
    version: Literal[1] = 1
    agent: str
    seat: Literal[0, 1]
    hole: str
    board: str
    actions: str  # in Slumbot's notation
    bot_hole: str = ""
    winnings: float | None = Field(default=None, allow_inf_nan=False)  # Slumbot's figure, in chips
    abandoned: str | None = None  # why the hand has no result
    refusals: int = 0
    seconds: float = Field(default=0, allow_inf_nan=False)

    @model_validator(mode="after")
    def _follows_the_rules(self) -> Self:
        parse_cards(self.hole + self.bot_hole + self.board)
        betting = self.public().betting
        showdown = is_over(betting) and betting.folder == NOBODY
        if len(parse_cards(self.hole)) != 2 or len(parse_cards(self.bot_hole)) not in (2, 2 * showdown):
            raise ValueError("a player does not have two cards")
        if len(self.public().board) != BOARD_SIZES[RIVER if showdown else betting.street]:
            raise ValueError("the board does not fit the actions")
        if is_over(betting) != (self.winnings is not None):
            raise ValueError("the winnings do not fit the actions")
        return self

    def public(self) -> Public:
        actions, board = read_actions(self.actions), parse_cards(self.board)
        betting = Public(STACKS, (), actions).betting
        return Public(
            STACKS, board if betting.folder == NOBODY else board[: BOARD_SIZES[betting.street]], actions
        )

    def hole_cards(self) -> tuple[int, int]:
        first, second = parse_cards(self.hole)
        return first, second

    def as_seen(self) -> FinishedHand:
        """Slumbot tells its cards even after a fold; a fair player would not have seen those."""
        public, shown = self.public(), parse_cards(self.bot_hole)
        showdown = public.betting.folder == NOBODY
        return finish_hand(self.seat, self.hole_cards(), public, (shown[0], shown[1]) if showdown else None)


def open_log(path: Path) -> list[LoggedHand]:
    """Read or start the log, and leave it ready for appending. A line cut short by a crash is passed over."""
    text = read_text(path, LOG_LIMIT_BYTES) if path.exists() else ""
    hands = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        try:
            hands.append(LoggedHand.model_validate_json(line))
        except ValidationError as error:
            problem = error.errors()[0]
            if not (problem["type"] == "json_invalid" and _LINE_START.startswith(line[: len(_LINE_START)])):
                raise InputError(f"line {number} of {path} is not a logged hand: {problem['msg']}") from error
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("ab").close()
        plain = (text if text.endswith("\n") or not text else text + "\n").encode()
        if path.read_bytes() != plain:
            partial = path.with_name(path.name + ".partial")
            partial.write_bytes(plain)
            partial.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    return hands


def append_hand(path: Path, hand: LoggedHand) -> None:
    with path.open("ab") as file:
        file.write(hand.model_dump_json(exclude_none=True).encode() + b"\n")
