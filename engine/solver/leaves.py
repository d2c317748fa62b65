"""How the end of a street is valued: exact showdown equity, plus what later betting adds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from engine.arrays import Floats
from engine.game.rake import NO_RAKE, Rake
from engine.game.rules import Betting
from engine.game.tree import Menu
from engine.solver.runouts import Cards

# From a seat, its reach and the other player's, to the chips that later betting adds to each of the seat's
# holdings, summed over the other's reach. All three arrays are [end of the street, holding],
# and before the flop a starting hand stands for its holdings.
Estimator = Callable[[int, Floats, Floats], Floats]


@dataclass(frozen=True)
class Leaves:
    """Later betting is solved along with the street, or estimated, or by default left out."""

    menus: tuple[Menu | None, ...] = ()  # for the streets after this one
    runouts: tuple[Cards, ...] | None = None  # on which those streets are bet; None for all
    groups: int = 0  # of like strength, that share a strategy on a river still to come; 0 for none
    rake: Rake = field(default=NO_RAKE, kw_only=True)
    finest: ClassVar[float] = 0.0  # percent of the pot; a closer solve would only chase their own error

    def estimator(self, board: Cards, ends: Sequence[Betting]) -> Estimator | None:
        """Leaves that estimate override this. What one seat gains by an estimate, the other must lose."""
        return None

    def running_estimator(self, board: Cards, ends: Sequence[Betting]) -> Estimator | None:
        """For the iterations, which can do with a cheaper estimate that is right on average."""
        return self.estimator(board, ends)

    def work(self, board: Cards, ends: Sequence[Betting]) -> float:
        """Rough seconds that the estimates add to one iteration."""
        return 0.0


CHECK_DOWN = Leaves()
