"""The tree of one street's search: the blueprint's sizes, thinned where they would only slow it down."""

from engine.blueprint.abstraction import Abstraction
from engine.game.rules import CALL, RIVER, Betting, all_in_to, pot_fraction
from engine.game.tree import Line, Menu, Tree, build_tree
from engine.search.leaves import Leaves

# In pots. A larger all-in is hardly ever right before the river, and it doubles the iterations needed.
LARGEST_ALL_IN = 4
_ALL_IN_ONLY = Menu(max_bets=2**31)  # however long the exchange, the nuts can still raise


def street_menu(abstraction: Abstraction, betting: Betting) -> Menu:
    bets, raises = abstraction.first_sizes, abstraction.reraise_sizes
    if betting.raises >= abstraction.max_bets - (betting.street < RIVER):
        return _ALL_IN_ONLY
    if betting.street == RIVER:
        return Menu(bets, raises, abstraction.max_bets)
    return Menu(bets, raises[:1] if betting.raises > 1 else raises, abstraction.max_bets, _is_near(betting))


def street_tree(abstraction: Abstraction, start: Betting, leaves: Leaves, line: Line = ()) -> Tree:
    """Rooted at the start of the street, with every action of `line` in it to the chip."""

    def menu_at(betting: Betting, _line: Line) -> Menu | None:
        later = betting.street - start.street
        if not later:
            return street_menu(abstraction, betting)
        return leaves.menus[later - 1] if leaves.menus else None

    return build_tree(start, menu_at, line)


def plain_action(betting: Betting, action: int) -> int:
    """Every way to put a player all-in is the same action."""
    return min(action, all_in_to(betting)) if action > CALL else action


def _is_near(betting: Betting) -> bool:
    return pot_fraction(betting, all_in_to(betting)) <= LARGEST_ALL_IN
