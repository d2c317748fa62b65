"""Both ranges at every step of a hand, as one player saw them."""

from contextlib import suppress
from dataclasses import replace

from engine.bot.belief import NO_STREET, Viewpoint, believe, ranges_of
from engine.game.mix import Ranges
from engine.game.view import Public
from engine.search.cache import PROCESS_CACHE
from engine.search.resolve import NoAnswerError, Solves


def ranges_by_step(viewpoint: Viewpoint, public: Public) -> list[Ranges]:
    """One pair for each number of actions taken, from none to all, each scaled to a largest weight of 1.

    From where the search has no answer the blueprint stands in, as it did at the table.
    """
    steps: list[Ranges] = []
    solves = Solves(PROCESS_CACHE)
    for thinking in (viewpoint, replace(viewpoint, last_solved=NO_STREET)):
        with suppress(NoAnswerError):
            for count in range(len(steps), len(public.actions) + 1):
                first, second = ranges_of(believe(thinking, public.rewind(count), solves), solves)
                steps.append((first / (first.max() or 1), second / (second.max() or 1)))
    return steps
