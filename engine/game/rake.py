"""What the house takes from a pot. Only solves know of it: Bluffr's own table takes none."""

import math
from typing import NamedTuple

MAX_RAKE = 0.5  # of the pot


class Rake(NamedTuple):
    fraction: float = 0.0  # of the final pot, without any uncalled bet
    cap: float = math.inf  # chips

    def taken(self, pot: float) -> float:
        """
        >>> Rake(0.05, cap=30).taken(400), Rake(0.05, cap=30).taken(4000)
        (20.0, 30)
        """
        return min(self.fraction * pot, self.cap)

    def __bool__(self) -> bool:
        return self.fraction > 0 and self.cap > 0


NO_RAKE = Rake()
