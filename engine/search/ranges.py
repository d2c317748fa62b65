"""Ranges through a hand: by the blueprint before the flop, and by each street's own solve after it."""

from dataclasses import dataclass
from functools import lru_cache

from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import blueprint_range
from engine.cards.holdings import any_two
from engine.game.rules import FLOP, FOLD, PREFLOP, is_legal
from engine.game.tree import Line
from engine.game.view import Public
from engine.search.anchor import Anchor
from engine.search.dynamic import with_chosen_size
from engine.search.lines import NO_DEADLINE, Deadline, StreetPlay
from engine.search.street import Ranges, Street
from engine.search.trees import plain_action

STREETS_KEPT = 1024  # of 11 kilobytes each


@dataclass(frozen=True)
class Searcher:
    """One seat in one hand. `seed` is its dice, which decide how it reads odd sizes before the flop."""

    blueprint: Blueprint
    seat: int
    seed: int
    deadline: Deadline = NO_DEADLINE
    dynamic_sizes: bool = False

    def street_play(self, public: Public) -> tuple[StreetPlay, Line]:
        """The present street, from the flop on, and its actions so far."""
        first = len(public.actions) - public.betting.moves
        start = public.rewind(first)
        return self.play(_reach_street(self, start), start), line_since(public, first)

    def play(self, street: Street, start: Public) -> StreetPlay:
        anchor = Anchor(self.blueprint, start, self.seed) if street.start.street == FLOP else None
        return StreetPlay(street, self.seat, self.deadline, anchor)

    def ranges(self, public: Public) -> Ranges:
        """Both ranges after the last action, whether or not it ended a street or the hand."""
        if not public.actions or public.steps[-1].before.street == PREFLOP:
            return blueprint_ranges(self.blueprint, public, self.seed)
        play, line = self.street_play(public.rewind(len(public.actions) - 1))
        first, second = play.ranges(line_since(public, len(public.actions) - 1 - len(line)))
        live = any_two(public.board_mask)
        return first * live, second * live


def blueprint_ranges(blueprint: Blueprint, public: Public, seed: int) -> Ranges:
    return blueprint_range(blueprint, public, 0, seed), blueprint_range(blueprint, public, 1, seed)


def line_since(public: Public, first: int) -> Line:
    """Leaving the table when a check is free is in no tree, and says nothing about the cards."""
    return tuple(
        plain_action(*step) for step in public.steps[first:] if step.action != FOLD or is_legal(*step)
    )


@lru_cache(STREETS_KEPT)
def _reach_street(searcher: Searcher, start: Public) -> Street:
    street = Street.of(searcher.blueprint.abstraction, start.betting, start.board, searcher.ranges(start))
    if searcher.dynamic_sizes:
        return with_chosen_size(street, searcher.seat, searcher.deadline.moment)
    return street


def forget_streets() -> None:
    _reach_street.cache_clear()
