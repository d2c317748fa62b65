"""A decision to drill, as both players see it, in values that can be stored and solved again."""

import math
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from engine.blueprint.file import Blueprint
from engine.bot.belief import Belief, Viewpoint, believe
from engine.bot.grading import sharpened
from engine.cards.range_text import parse_range
from engine.game.rake import NO_RAKE, Rake
from engine.game.rules import BIG_BLIND, CALL, PREFLOP, BySeat
from engine.game.view import Public
from engine.search.cache import PROCESS_CACHE
from engine.search.preflop_menus import MenuKind
from engine.search.resolve import Solves

SOLVES = Solves(PROCESS_CACHE, tolerance=math.inf)  # as in grading: a rough solve has a wider precision


@dataclass(frozen=True)
class DrillSpot:
    public: Public
    menu: MenuKind = "one"
    flop_ranges: tuple[str, ...] = ()  # by seat, in place of all that the betting before the flop would say
    rake: Rake = NO_RAKE
    told_from: int = PREFLOP  # the betting on earlier streets only stands in for the pot
    given: str = ""  # names the solve that it comes from, where that is not Bluffr's own search

    def belief(self, blueprint: Blueprint, seat: int) -> Belief:
        """The one that a grade of that seat's decision rests on."""
        given = [parse_range(text) for text in self.flop_ranges]
        viewpoint = Viewpoint(blueprint, seat, 0, preflop_menu=self.menu, rake=self.rake)
        return sharpened(believe(viewpoint, self.public, SOLVES, (given[0], given[1]) if given else None))

    def after(self, action: int, runout: tuple[int, ...]) -> Self:
        """`runout` is the whole board to come, of which only the part that is dealt by then is shown."""
        public = replace(self.public, board=runout, actions=(*self.public.actions, action))
        return replace(self, public=public.rewind(len(public.actions)))

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {
            "rake": [self.rake.fraction, self.rake.cap if self.rake.cap < math.inf else None]
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        public: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in stored["public"].items()
        }
        fraction, cap = stored["rake"]
        rake, ranges = Rake(fraction, math.inf if cap is None else cap), tuple(stored["flop_ranges"])
        return cls(Public(**public), stored["menu"], ranges, rake, stored["told_from"], stored["given"])


def checked_to(
    street: int, pot: int, stacks: BySeat, board: tuple[int, ...], line: tuple[int, ...]
) -> Public:
    """A hand that antes and checks have brought to a street with this pot, and these stacks behind."""
    half = pot // 2
    return Public((stacks[0] + half, stacks[1] + half), board, (CALL, CALL) * street + line, half - BIG_BLIND)


def without_history(public: Public, street: int) -> Public:
    """The same from that street on, with nobody having bet before it."""
    if street == PREFLOP:
        return public
    count = sum(step.before.street < street for step in public.steps)
    start = public.rewind(count).betting
    return checked_to(street, sum(start.spent), start.stacks, public.board, public.actions[count:])
