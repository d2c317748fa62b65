"""Both ranges at every step of a hand, as one player saw them."""

from engine.blueprint.file import Blueprint
from engine.game.view import Public
from engine.search.ranges import blueprint_ranges
from engine.search.search import ranges_at
from engine.search.street import Ranges


def ranges_by_step(
    blueprint: Blueprint,
    public: Public,
    seat: int,
    seed: int,
    searched: bool = True,
    dynamic_sizes: bool = False,
) -> list[Ranges]:
    """One pair for each number of actions taken, from none to all, each scaled to a largest weight of 1.

    The blueprint's ranges stand in wherever the search has no answer, as they did at the table.
    """
    steps = []
    for count in range(len(public.actions) + 1):
        moment = public.rewind(count)
        found = ranges_at(blueprint, moment, seat, seed, dynamic_sizes=dynamic_sizes) if searched else None
        searched = found is not None  # every later step would repeat the failed solve
        first, second = (own / (own.max() or 1) for own in found or blueprint_ranges(blueprint, moment, seed))
        steps.append((first, second))
    return steps
