"""A hand as one player follows it: a belief about both ranges, advanced by one action or deal at a time.

Nothing here takes hole cards, so neither a range nor the time spent thinking can give them away.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.blueprint.file import Blueprint
from engine.blueprint.mixes import likelihood, range_mix
from engine.bot.steps import SOUND_STEPS, Context, Solved, apply_steps
from engine.cards.holdings import any_two
from engine.game.mix import RangeMix, Ranges, narrow
from engine.game.rake import NO_RAKE, Rake
from engine.game.rules import BOARD_SIZES, FLOP, FOLD, PREFLOP, RIVER, can_raise, is_legal, is_over
from engine.game.tree import Line
from engine.game.view import Public
from engine.search.cache import Cache
from engine.search.dynamic import with_chosen_size
from engine.search.menus import plain_action
from engine.search.preflop_leaves import shipped_leaves
from engine.search.preflop_menus import MenuKind
from engine.search.resolve import Solution, Solves
from engine.search.subgame import Lock, Subgame, trembling
from engine.solver.leaves import Leaves
from engine.solver.runouts import Cards

NO_STREET = -1
UNUSUAL = 0.02  # of a range; a preflop action that is rarer has no believable range of its own in a solve
_BELIEF_BYTES = 16_000  # at the start of a street

Event = int | Cards  # an action, or the cards that open a street


@dataclass(frozen=True)
class Viewpoint:
    """One seat in one hand, and how it thinks."""

    blueprint: Blueprint
    seat: int
    seed: int  # its dice, which decide how the blueprint reads odd sizes
    last_solved: int = RIVER  # on later streets the blueprint stands in for a solve
    dynamic_sizes: bool = False
    preflop_menu: MenuKind = "one"
    preflop_leaves: Leaves | None = None  # for training; else those that ship
    rake: Rake = NO_RAKE


@dataclass(frozen=True)
class Belief:
    viewpoint: Viewpoint
    start: Public  # of the present street
    start_ranges: Ranges
    subgame: Subgame | None = None  # the street, unless the blueprint stands in
    line: Line = ()  # the street's actions so far
    used: tuple[Lock, ...] = ()  # this player's mixes on it
    solution: Solution | None = None  # the one that they last played from

    @property
    def public(self) -> Public:
        return replace(self.start, actions=self.start.actions + self.line)


class Advice(NamedTuple):
    """A solved decision, for every holding that the board allows."""

    mix: RangeMix  # fit to play
    solved: Solved


def believe(
    viewpoint: Viewpoint, public: Public, solves: Solves, flop_ranges: Ranges | None = None
) -> Belief:
    """Fold a hand's events into a belief, from the latest street whose start is still cached.

    `flop_ranges` stand in for all that the betting before the flop would say.
    """
    starts = [public.rewind(count) for count, step in enumerate(public.steps, 1) if step.closes_street]
    key = viewpoint, solves.tolerance, flop_ranges and np.array(flop_ranges).tobytes()
    belief: Belief | None = next(filter(None, (solves.cache.get((key, at)) for at in reversed(starts))), None)
    belief = belief or begin(viewpoint, starts[0] if flop_ranges else public.rewind(0), flop_ranges)
    for event in events(public, len(belief.start.actions)):
        belief = advance(belief, event, solves)
        if isinstance(event, tuple):
            solves.cache.put((key, belief.start), belief, _BELIEF_BYTES)
    return belief


def events(public: Public, skipped: int = 0) -> list[Event]:
    """What happened after the first `skipped` actions, and any cards that they brought."""
    found: list[Event] = []
    for step in public.steps[skipped:]:
        found.append(step.action)
        street = step.before.street
        if step.closes_street and (cards := public.board[BOARD_SIZES[street] : BOARD_SIZES[street + 1]]):
            found.append(cards)
    return found


def begin(viewpoint: Viewpoint, start: Public, ranges: Ranges | None = None) -> Belief:
    """At the start of a street. Unless the ranges are given, either player may hold any two cards."""
    live = any_two(start.board_mask)
    ranges = (ranges[0] * live, ranges[1] * live) if ranges else (live, live)
    betting, blueprint = start.betting, viewpoint.blueprint
    if (
        is_over(betting)
        or not (FLOP if blueprint.own_preflop else PREFLOP) <= betting.street <= viewpoint.last_solved
    ):
        return Belief(viewpoint, start, ranges)
    if betting.street == PREFLOP:
        subgame = Subgame.preflop(
            betting, viewpoint.preflop_leaves or shipped_leaves(), viewpoint.preflop_menu
        )
    else:
        subgame = Subgame.of(blueprint.abstraction, betting, start.board, ranges)
    if viewpoint.rake:
        subgame = replace(subgame, leaves=replace(subgame.leaves, rake=viewpoint.rake))
    return Belief(viewpoint, start, subgame.ranges, subgame)


def advance(belief: Belief, event: Event, solves: Solves) -> Belief:
    viewpoint, public = belief.viewpoint, belief.public
    if isinstance(event, tuple):
        belief = begin(viewpoint, replace(public, board=public.board + event), ranges_of(belief, solves))
        if belief.subgame and viewpoint.dynamic_sizes:
            return replace(belief, subgame=with_chosen_size(belief.subgame, viewpoint.seat, solves.deadline))
        return belief

    betting, action = public.betting, plain_action(public.betting, event)
    if action == FOLD and not is_legal(betting, action):
        return belief  # leaving the table when a check is free says nothing about the cards
    subgame, line = belief.subgame, (*belief.line, action)
    is_own, is_preflop = betting.actor == viewpoint.seat, betting.street == PREFLOP
    is_offered = subgame is not None and subgame.sizes.offers(betting, action)
    if is_offered and (is_own or is_preflop):
        belief = replace(belief, solution=solution_of(belief, solves))
    if (
        subgame
        and is_preflop
        and action != FOLD
        and can_raise(betting)
        and _share(belief, action, solves) < UNUSUAL
    ):
        return replace(belief, subgame=subgame.with_unusual(line), line=line, solution=None)
    if is_offered and is_own:
        used = Lock(belief.line, trembling(advise(belief, solves).mix, action))
        belief = replace(belief, used=(*belief.used, used))
    return replace(belief, line=line)


def _share(belief: Belief, action: int, solves: Solves) -> float:
    """Of the actor's range, that takes an action in the solve in hand."""
    if not belief.solution or action not in (mix := belief.solution.mixes[belief.line]).actions:
        return 0.0
    return float(
        np.average(mix.chances(action), weights=ranges_of(belief, solves)[belief.public.betting.actor])
    )


def solution_of(belief: Belief, solves: Solves, trying: Line = ()) -> Solution:
    """The solve in hand if it holds the line, and else a new one that keeps the mixes already used.

    `trying` goes on from the line, for a solve in which those actions too are sure to get a sound reply.
    """
    assert belief.subgame
    if not trying and belief.solution and belief.solution.holds(belief.line):
        return belief.solution
    steps = belief.public.steps[len(belief.start.actions) :]
    if trying or belief.used or not all(belief.subgame.sizes.offers(*step) for step in steps):
        return solves.solution(replace(belief.subgame, line=belief.line + trying, locks=belief.used))
    return solves.solution(belief.subgame)


def ranges_of(belief: Belief, solves: Solves) -> Ranges:
    """This player's by the mixes that they used; the other's by the latest solve, or else the blueprint."""
    public, viewpoint, used = belief.public, belief.viewpoint, dict(belief.used)
    ranges, first = list(belief.start_ranges), len(belief.start.actions)
    for taken, (betting, action) in enumerate(public.steps[first:]):
        if mix := used.get(belief.line[:taken]):
            chances = mix.chances(action)
        elif belief.subgame:
            chances = likelihood(solution_of(belief, solves).mixes[belief.line[:taken]], betting, action)
        else:
            mix = range_mix(viewpoint.blueprint, public.rewind(first + taken), viewpoint.seed)
            chances = likelihood(mix, betting, action)
        ranges[betting.actor] = narrow(ranges[betting.actor], chances)
    return ranges[0], ranges[1]


def advise(belief: Belief, solves: Solves) -> Advice:
    """What the player to act does on a street that is solved."""
    solution = solution_of(belief, solves)
    ranges = ranges_of(replace(belief, solution=solution), solves)
    solved = Solved(solution.values[belief.line], ranges)
    mix, _ = apply_steps(SOUND_STEPS, solution.mixes[belief.line], Context(belief.public, solved))
    return Advice(mix, solved)


def blueprint_ranges(blueprint: Blueprint, public: Public, seed: int = 0) -> Ranges:
    """Both ranges without any solve."""
    solves = Solves(Cache())
    return ranges_of(believe(Viewpoint(blueprint, 0, seed, NO_STREET), public, solves), solves)
