"""Sizes that a spot lists in vain, because the tree never has them as an action of their own."""

from collections import defaultdict
from collections.abc import Iterable

from engine.game.rules import STREET_NAMES, all_in_to, to_call
from engine.game.size_text import size_name
from engine.game.sizes import ALL_IN, Size, ascending, sized_action
from engine.game.tree import Node
from engine.solver.spot import Spot, is_donk


def merged_sizes(spot: Spot, decisions: Iterable[Node]) -> list[str]:
    """A sentence for each size that merges wherever a player has it on a street.

    Nearly every raise is all-in somewhere deep in a tree, which is no fault of the spot.
    """
    merges: dict[tuple[int, int, str, Size], set[Size | None]] = defaultdict(set)
    could_donk = False
    for betting in dict.fromkeys(node.betting for node in decisions):
        could_donk |= is_donk(betting)
        first: dict[int, Size] = {all_in_to(betting): ALL_IN}
        for size in ascending(betting, spot.menu(betting).sizes(betting)):
            other = first.setdefault(sized_action(betting, size), size)
            kind = "raise" if to_call(betting) else "bet"
            merges[betting.street, betting.actor, kind, size].add(None if other == size else other)
    found = [
        f"the {STREET_NAMES[street]} {kind} of {_as_written(size)} merges with "
        + " or ".join(sorted(_as_written(other) for other in others if other))
        for (street, _, kind, size), others in merges.items()
        if None not in others
    ]
    if any(sizes is not None for sizes in spot.donks) and not could_donk:
        found.append(
            'donk_bets is never used: if the other player bet last before this street, add "aggressor": "ip"'
        )
    return list(dict.fromkeys(found))


def _as_written(size: Size) -> str:
    return (
        f"{size:g} ({size_name(size)})"
        if isinstance(size, int | float) and size != ALL_IN
        else size_name(size)
    )
