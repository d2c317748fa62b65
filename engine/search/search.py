"""Search at decision time. Nothing here takes hole cards, so thinking time cannot give them away."""

from contextlib import suppress
from typing import NamedTuple

from engine.blueprint.file import Blueprint
from engine.cards.deck import parse_cards
from engine.game.mix import RangeMix
from engine.game.rules import BIG_BLIND, CALL, PREFLOP, is_over
from engine.game.view import Public
from engine.search.lines import Deadline
from engine.search.ranges import Searcher
from engine.search.street import NoAnswerError, Ranges

DEADLINE_SECONDS = 8.0  # a safety net: enough to rebuild three streets on a busy machine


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
