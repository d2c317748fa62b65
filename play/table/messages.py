"""What a browser may send to its table. Amounts are chips."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError, field_validator

from engine.errors import first_complaint
from play.hands.opponents import OPPONENTS, RIVAL
from play.models import DEEPEST, SHALLOWEST
from play.table.refusals import ErrorCode, TableError

MESSAGE_LIMIT = 1024  # characters

_Seed = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Sync(_Message):
    """Ask for the state of the table."""

    type: Literal["sync"]


class Ping(_Message):
    """Ask for a sign of life. It never reaches the table."""

    type: Literal["ping"]


class DealHand(_Message):
    type: Literal["deal"]
    commitment: _Seed
    client_seed: _Seed


class Act(_Message):
    """The hand and the number tie an action to one decision, so that a repeat cannot land on the next."""

    type: Literal["act"]
    hand: int
    number: int
    action: Literal["fold", "check", "call", "bet", "raise"]
    to: int | None = Field(None, gt=0, lt=2**31)


class Prefer(_Message):
    """Change the settings that are given."""

    type: Literal["prefer"]
    opponent: str | None = None
    depth: int | None = Field(None, ge=SHALLOWEST, le=DEEPEST)
    pace: Literal["instant", "fast", "normal", "slow"] | None = None
    four_colours: bool | None = None
    open_book: bool | None = None
    coach: bool | None = None
    use_reads: bool | None = None

    @field_validator("opponent")
    @classmethod
    def _must_exist(cls, opponent: str | None) -> str | None:
        if opponent not in (None, RIVAL, *OPPONENTS):
            raise ValueError(f"choose one of {', '.join(OPPONENTS)}")
        return opponent


class ResetReads(_Message):
    type: Literal["reset_reads"]


class Leave(_Message):
    type: Literal["leave"]


Message = Sync | DealHand | Act | Prefer | ResetReads | Leave

_READER: TypeAdapter[Message | Ping] = TypeAdapter(Annotated[Message | Ping, Field(discriminator="type")])


def read_message(text: str | None) -> Message | Ping:
    if text is None:
        raise TableError(ErrorCode.BAD_MESSAGE, "send JSON text, not binary data")
    if len(text) > MESSAGE_LIMIT:
        raise TableError(ErrorCode.BAD_MESSAGE, f"a message may have at most {MESSAGE_LIMIT:,} characters")
    try:
        return _READER.validate_json(text)
    except ValidationError as error:
        raise TableError(ErrorCode.BAD_MESSAGE, first_complaint(error)) from error
