"""Amounts of money, held exactly as whole numbers of hundred-millionths."""

import re
from decimal import Decimal
from functools import lru_cache

from engine.errors import InputError

PLACES = 8
ONE: int = 10**PLACES
CURRENCY_CODES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY"}
SYMBOLS = {code: symbol for symbol, code in CURRENCY_CODES.items()}

_LARGEST = 10**13
_AMOUNT = re.compile(
    r"[^\d\s.,+\\-]{0,4} ?"
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[,.' ’])(?:\d{2,3}(?P=mark)){0,3}\d{3}|\d{1,13})"
    r"(?:[.,](?P<fraction>\d{1,8}))?"
    r" ?[^\d\s.,]{0,4}"
)


@lru_cache(maxsize=1 << 14)
def read_money(text: str) -> int:
    """Read an amount as a site prints it. A mark before exactly three last digits separates thousands.

    >>> [format_money(read_money(text)) for text in ("$1,200", "1.200,50 €", "£0,25", "0.125")]
    ['1200', '1200.50', '0.25', '0.125']
    """
    found = _AMOUNT.fullmatch(text)
    if not found:
        raise InputError(f"cannot read {text[:30]!r} as an amount")
    whole = found["whole"].replace(found["mark"] or ",", "")
    return int(whole) * ONE + int((found["fraction"] or "").ljust(PLACES, "0"))


def symbol_of(amount: str) -> str:
    """The currency's sign in an amount as a site prints it."""
    return re.sub(r"[\d\s.,'’]|(?<=\d )[A-Z]{3}$", "", amount)[:4]


def to_money(number: object) -> int:
    """A plain number, or one written with a decimal point and no separators."""
    if isinstance(number, int | str | Decimal) and not isinstance(number, bool):
        try:
            exact = Decimal(number)
            if 0 <= exact < _LARGEST:
                return round(exact * ONE)
        except ArithmeticError:
            pass
    raise InputError(f"cannot read {str(number)[:30]!r} as an amount")


def format_money(amount: int) -> str:
    """Whole, or with at least two decimals."""
    whole, fraction = divmod(abs(amount), ONE)
    decimals = "." + f"{fraction:0{PLACES}}".rstrip("0").ljust(2, "0") if fraction else ""
    return f"{'-' if amount < 0 else ''}{whole}{decimals}"


def as_number(amount: int) -> int | float:
    return amount / ONE if amount % ONE else amount // ONE
