"""One player's way through a street: which solve answers each decision, and the ranges that follow."""

from dataclasses import dataclass, field
from functools import lru_cache

from engine.arrays import Floats
from engine.blueprint.mixes import likelihood, narrow
from engine.game.mix import RangeMix
from engine.game.rules import Betting, apply
from engine.game.tree import Line
from engine.search.anchor import Anchor
from engine.search.finish import finish_range_mix
from engine.search.street import Ranges, Solution, Street, check_deadline, solution_of, trembling

SOLUTIONS_KEPT = 48  # of one to three megabytes each


@dataclass(frozen=True)
class Deadline:
    """A moment of `time.monotonic`. All deadlines are equal, since none changes a result that is cached."""

    moment: float | None = field(default=None, compare=False)


NO_DEADLINE = Deadline()


@dataclass(frozen=True)
class StreetPlay:
    """A street as `seat` plays it. Lines run from the start of the street."""

    street: Street
    seat: int
    deadline: Deadline = NO_DEADLINE
    anchor: Anchor | None = None

    def solution(self, line: Line) -> Solution:
        """The solve that this player was last playing from if it holds the line, and else a new one."""
        known = self._own_turns(line)
        if not known:
            return _solve_freely(self.street, () if self.is_on_menu(line) else line, self.deadline)
        earlier = self.solution(line[: known[-1]])
        return earlier if earlier.holds(line) else _solve_again(self, line)

    def mix(self, line: Line) -> RangeMix:
        """What this player really plays at one of their decisions."""
        solution = self.solution(line)
        other = self._range_of(1 - self.seat, line)
        return self.finish(line, solution.mixes[line], solution.values.get(line), other)

    def finish(self, line: Line, solved: RangeMix, values: Floats | None, other: Floats) -> RangeMix:
        """From a solved mix to the one that is played. `other` is the other player's range there."""
        if self.anchor and values is not None:
            solved = self.anchor.tilt(line, solved, values)
        return finish_range_mix(solved, self.moments(line)[-1], self.street.board, other)

    def ranges(self, line: Line) -> Ranges:
        """This player's by the mixes that they used, and the other's by the latest solve."""
        return self._range_of(0, line), self._range_of(1, line)

    def moments(self, line: Line) -> list[Betting]:
        """The betting before each action, and after the last."""
        moments = [self.street.start]
        for action in line:
            moments.append(apply(moments[-1], action))
        return moments

    def is_on_menu(self, line: Line) -> bool:
        return all(map(self._offers, self.moments(line), line))

    def held_mixes(self, line: Line) -> dict[Line, RangeMix]:
        """This player's past decisions, which a new solve must not rewrite."""
        return {
            line[:taken]: trembling(self.mix(line[:taken]), line[taken]) for taken in self._own_turns(line)
        }

    def _range_of(self, seat: int, line: Line) -> Floats:
        weights, known = self.street.ranges[seat], self._own_turns(line)
        for taken, (betting, action) in enumerate(zip(self.moments(line), line, strict=False)):
            if betting.actor == seat and taken in known:
                mix = trembling(self.mix(line[:taken]), action)
                weights = narrow(weights, mix.probabilities[mix.actions.index(action)])
            elif betting.actor == seat:
                weights = narrow(
                    weights, likelihood(self.solution(line).mixes[line[:taken]], betting, action)
                )
        return weights

    def _own_turns(self, line: Line) -> list[int]:
        """Where this player took an action that the search could have chosen."""
        steps = enumerate(zip(self.moments(line), line, strict=False))
        return [taken for taken, step in steps if step[0].actor == self.seat and self._offers(*step)]

    def _offers(self, betting: Betting, action: int) -> bool:
        return action in self.street.sizes.menu(betting).actions(betting)


@lru_cache(SOLUTIONS_KEPT)
def _solve_freely(street: Street, line: Line, deadline: Deadline) -> Solution:
    check_deadline(deadline.moment)
    return solution_of(street.solver(line), street.budget, deadline.moment)


@lru_cache(SOLUTIONS_KEPT // 2)
def _solve_again(play: StreetPlay, line: Line) -> Solution:
    held = play.held_mixes(line)
    check_deadline(play.deadline.moment)
    solver = play.street.solver(line)
    for before, mix in held.items():
        solver.lock(before, mix)
    return solution_of(solver, play.street.budget, play.deadline.moment)


def forget_solutions() -> None:
    _solve_freely.cache_clear()
    _solve_again.cache_clear()
