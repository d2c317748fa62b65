"""The one error that means the input is at fault."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class InputError(ValueError):
    """Bad input. The message names the cause in one line, fit to show to the user."""


def first_complaint(error: "ValidationError") -> str:
    """Pydantic's first objection in one line, led by the field that it is about."""
    complaint = error.errors()[0]
    field = ".".join(str(part)[:40] for part in complaint["loc"])
    cause = complaint["msg"].removeprefix("Value error, ")
    return f"{field}: {cause[0].lower()}{cause[1:]}" if field else cause
