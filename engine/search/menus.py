"""The tree of a search from the flop on: the blueprint's sizes on the river, and a few before it."""

from dataclasses import replace
from typing import NamedTuple, Self

from engine.blueprint.abstraction import Abstraction
from engine.game.rules import CALL, FLOP, TURN, Betting, all_in_to, pot, pot_fraction, to_call
from engine.game.sizes import Size
from engine.game.tree import Line, Menu, Tree, build_tree
from engine.solver.leaves import Leaves

# In pots. A larger all-in adds little, and it doubles the iterations needed.
LARGEST_ALL_IN = 3
LARGE_BET = 0.4  # of the pot
# Bets and raises, where a solve of all the blueprint's sizes would lose more by its haste than they gain.
FEW_SIZES = {FLOP: ((1 / 3, 0.75), (0.5,)), TURN: ((0.5, 1.25), (0.5,))}
_ALL_IN_ONLY = Menu(max_bets=2**31)  # however long the exchange, the nuts can still raise


class Sizes(NamedTuple):
    """Fractions of the pot."""

    bets: tuple[tuple[Size, ...], ...]  # by seat
    raises: tuple[float, ...]
    max_bets: int

    @classmethod
    def of(cls, abstraction: Abstraction, street: int) -> Self:
        bets, raises = FEW_SIZES.get(street, (abstraction.first_sizes, abstraction.reraise_sizes))
        return cls((bets, bets), raises, abstraction.max_bets)

    def menu(self, betting: Betting) -> Menu:
        """A large bet is raised by one size only, and so is a raise. The last bet is all-in."""
        if betting.raises >= self.max_bets - 1:
            return _ALL_IN_ONLY
        owed = to_call(betting)
        is_large = betting.raises > 1 or owed > LARGE_BET * (pot(betting) - owed)
        raises = self.raises[:1] if is_large else self.raises
        return thinned(Menu(self.bets[betting.actor], raises, self.max_bets), betting)

    def offers(self, betting: Betting, action: int) -> bool:
        return action in self.menu(betting).actions(betting)


def street_tree(sizes: Sizes, start: Betting, leaves: Leaves, line: Line = ()) -> Tree:
    """Rooted at the start of the street, with every action of `line` in it to the chip."""

    def menu_at(betting: Betting, _line: Line) -> Menu | None:
        later = betting.street - start.street
        if not later:
            return sizes.menu(betting)
        menu = leaves.menus[later - 1] if leaves.menus else None
        return menu and thinned(menu, betting)

    return build_tree(start, menu_at, line)


def plain_action(betting: Betting, action: int) -> int:
    """Every way to put a player all-in is the same action."""
    return min(action, all_in_to(betting)) if action > CALL else action


def thinned(menu: Menu, betting: Betting) -> Menu:
    return replace(menu, all_in=pot_fraction(betting, all_in_to(betting)) <= LARGEST_ALL_IN)
