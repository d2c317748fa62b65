"""Search at decision time. Nothing here takes hole cards, so thinking time cannot give them away."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from engine.arrays import Floats
from engine.blueprint.file import Blueprint
from engine.cards.deck import parse_cards
from engine.game.mix import RangeMix
from engine.game.rules import BIG_BLIND, CALL, PREFLOP, is_over
from engine.game.tree import Line
from engine.game.view import Public
from engine.search.lines import Deadline, StreetPlay
from engine.search.ranges import Searcher
from engine.search.street import NoAnswerError, Ranges, Solution, check_deadline, solution_of, trembling
from engine.solver.solver import Solver

DEADLINE_SECONDS = 8.0  # a safety net: enough to rebuild three streets on a busy machine

# From an opponent's decision, the equilibrium mix there and their range, to a mix to lock and how surely.
Model = Callable[[Public, RangeMix, Floats], tuple[RangeMix, float | Floats] | None]


class Searched(NamedTuple):
    mix: RangeMix  # ready to play, for every holding that the board allows
    ranges: Ranges  # at this decision
    exploitability: float  # percent of the pot, within the search's own game


def search(
    blueprint: Blueprint,
    public: Public,
    seed: int,
    deadline: float | None = None,
    *,
    dynamic_sizes: bool = False,
) -> Searched | None:
    """What the player to act does with every holding. `seed` is their dice for the whole hand.

    None before the flop, once `time.monotonic` passes the deadline, or if the solve does not converge.
    """
    if _has_decision(public):
        with suppress(NoAnswerError):
            searcher = Searcher(blueprint, public.betting.actor, seed, Deadline(deadline), dynamic_sizes)
            play, line = searcher.street_play(public)
            return Searched(play.mix(line), play.ranges(line), play.solution(line).exploitability)
    return None


def search_against(
    blueprint: Blueprint,
    public: Public,
    seed: int,
    deadline: float | None = None,
    *,
    opponent_range: Floats | None = None,
    model: Model | None = None,
    dynamic_sizes: bool = False,
) -> Searched | None:
    """The same search against a known opponent: their range as the street starts, and how they play it."""
    if _has_decision(public):
        with suppress(NoAnswerError):
            searcher = Searcher(blueprint, public.betting.actor, seed, Deadline(deadline), dynamic_sizes)
            play, line = searcher.street_play(public)
            solver, solution = solve_against(play, public, line, opponent_range, model)
            ranges = solver.ranges(line)
            mix = play.finish(line, solution.mixes[line], solution.values.get(line), ranges[1 - play.seat])
            return Searched(mix, ranges, solution.exploitability)
    return None


def solve_against(
    play: StreetPlay, public: Public, line: Line, opponent_range: Floats | None, model: Model | None
) -> tuple[Solver, Solution]:
    street, deadline = play.street, play.deadline.moment
    if opponent_range is not None:
        own = street.ranges[play.seat]
        street = street.with_ranges((opponent_range, own) if play.seat else (own, opponent_range))
    check_deadline(deadline)
    solver = street.solver(() if play.is_on_menu(line) else line)
    if model:
        _lock_model(solver, model, play, public, line)
    return solver, solution_of(solver, street.budget, deadline)


def ranges_at(
    blueprint: Blueprint,
    public: Public,
    seat: int,
    seed: int,
    deadline: float | None = None,
    *,
    dynamic_sizes: bool = False,
) -> Ranges | None:
    """Both ranges at any moment of a hand, as the search of `seat` sees them."""
    with suppress(NoAnswerError):
        return Searcher(blueprint, seat, seed, Deadline(deadline), dynamic_sizes).ranges(public)
    return None


def warm_up(blueprint: Blueprint) -> None:
    """Compile and load all that a search needs, on a turn with so few chips behind that it solves at once."""
    board = tuple(parse_cards("Td 9d 6h 2c"))
    search(blueprint, Public((2 * BIG_BLIND,) * 2, board, (CALL,) * 4), seed=0)


def _has_decision(public: Public) -> bool:
    return public.betting.street != PREFLOP and not is_over(public.betting)


def _lock_model(solver: Solver, model: Model, play: StreetPlay, public: Public, line: Line) -> None:
    mixes, other = play.solution(line).mixes, 1 - play.seat
    before = public.actions[: len(public.actions) - len(line)]
    weights: dict[Line, Floats] = {(): play.street.ranges[other]}
    for node in solver.tree.decisions(public.betting.street):
        mix, arrived = mixes[node.line], weights[node.line]
        for action, chances in zip(*mix, strict=True):
            weights[*node.line, action] = arrived * chances if node.betting.actor == other else arrived
        at = replace(public, actions=before + node.line)
        if node.betting.actor == other and (lock := model(at, mix, arrived)):
            locked, probability = lock
            taken = len(node.line)
            if taken < len(line) and line[:taken] == node.line and line[taken] in locked.actions:
                locked = trembling(locked, line[taken])
            solver.lock(node.line, locked, (), probability)
