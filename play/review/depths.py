"""The bands of effective stack that statistics are split by. Each is known by its typical depth."""

from bisect import bisect_left
from itertools import pairwise

DEPTHS = (3, 6, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300)  # big blinds

_TOPS = [(lower + higher) // 2 for lower, higher in pairwise(DEPTHS)]

DEPTH_NAMES = dict(
    zip(
        DEPTHS,
        [
            f"Up to {_TOPS[0]} bb",
            *(f"{below + 1}–{top} bb" for below, top in pairwise(_TOPS)),
            f"Over {_TOPS[-1]} bb",
        ],
        strict=True,
    )
)


def depth_band(big_blinds: float) -> int:
    """
    >>> depth_band(97.5), depth_band(126)
    (100, 150)
    """
    return DEPTHS[bisect_left(_TOPS, round(big_blinds))]
