"""Why a table says no: a code for programs, and a sentence for people. docs/site.md lists the codes."""

import json
from enum import StrEnum, auto

from engine.errors import InputError

SIGNED_OUT, TOO_BUSY = 4401, 4429  # close codes


class ErrorCode(StrEnum):
    BAD_MESSAGE = auto()
    OVERTAKEN = auto()  # a repeat, or another tab's move, got there first
    WRONG_COMMITMENT = auto()
    NOT_YOUR_TURN = auto()
    NOT_ALLOWED = auto()
    TOO_FAST = auto()
    TOO_MANY_TABS = auto()
    FULL = auto()
    DISK_FULL = auto()
    NO_BLUEPRINT = auto()
    TROUBLE = auto()


class TableError(InputError):
    def __init__(self, code: ErrorCode, cause: str) -> None:
        super().__init__(cause)
        self.code = code

    @property
    def frame(self) -> str:
        return json.dumps({"type": "error", "code": self.code, "error": str(self)})


def no_free_table() -> TableError:
    return TableError(ErrorCode.FULL, "every table is taken just now; you will be seated when one is free")
