"""Sizes as people write them: `33%`, `2.5x`, `a` and `e`."""

import re

from engine.errors import InputError
from engine.game.sizes import ALL_IN, Geometric, Multiple, Size

MAX_POT_FRACTION = 1000

_WORDS: dict[str, Size] = {"pot": 1.0, "e": Geometric(), "geo": Geometric()}
_WORDS |= dict.fromkeys(("a", "ai", "allin", "all-in", "jam", "shove"), ALL_IN)
_WORDS |= {f"{streets}e": Geometric(streets) for streets in (1, 2, 3)}
_NUMBER = re.compile(r"(\d{1,9}(?:[.,]\d{0,20})?|\.\d{1,20})(%(?:pot)?|x?pots?|x|)", re.ASCII)


def parse_size(text: str, bare_unit: float = 1.0) -> Size:
    """A number without a sign after it counts `bare_unit` pots.

    >>> parse_size("33 %"), parse_size("2,5X"), parse_size("All in"), parse_size("2e")
    (0.33, Multiple(times=2.5), inf, Geometric(streets=2))
    """
    word = "".join(text[:50].lower().replace("×", "x").split())
    if word in _WORDS:
        return _WORDS[word]
    if found := _NUMBER.fullmatch(word):
        number, sign = float(found[1].replace(",", ".")), found[2]
        fraction = round(number * (0.01 if sign.startswith("%") else 1 if sign else bare_unit), 12)
        if sign == "x" and 1 < number <= MAX_POT_FRACTION:
            return Multiple(number)
        if sign != "x" and 0 < fraction <= MAX_POT_FRACTION:
            return fraction
    raise InputError(
        f"{text[:20]!r} is not a size: write a share of the pot such as 33%, a raise such as 2.5x, "
        "a for all-in or e for geometric"
    )


def check_bets(sizes: tuple[Size, ...]) -> tuple[Size, ...]:
    for size in sizes:
        if isinstance(size, Multiple):
            raise InputError(
                f"{size_name(size)} is a multiple of the bet faced, so it is for raises: "
                f"write {size_name(size.times)} for that many pots"
            )
    return sizes


def size_name(size: Size) -> str:
    if isinstance(size, Multiple):
        return f"{size.times:g}x"
    if isinstance(size, Geometric):
        return f"{size.streets or ''}e"
    return "all-in" if size == ALL_IN else f"{round(100 * size, 1):g}%"


def size_entry(size: Size) -> float | str:
    """A size as a spot file has it."""
    return size_name(size) if isinstance(size, Multiple | Geometric) or size == ALL_IN else size
