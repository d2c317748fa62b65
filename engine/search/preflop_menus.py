"""The tree before the flop: what players use, and in its place whatever unusual thing was really done."""

from typing import Literal, NamedTuple

from engine.game.preflop_sizes import raise_by_multiple, usual_raise
from engine.game.rules import CALL, FOLD, PREFLOP, Betting, all_in_to, can_raise, to_call
from engine.game.tree import Choices, Line, Tree, build_tree

MenuKind = Literal["one", "all", "push-fold"]

# Multiples of the last bet, for the button's open, the raise of a limp and the big blind's 3-bet.
_ALL_OPENS, _ALL_REPLIES = (2.0, 2.5, 3.0), (3.0, 4.0, 5.0)
# As a reply, a larger all-in gains nothing, and ties in value for a few odd hands that would then make it.
_LARGEST_ALL_IN = 40  # times the last bet


class PreflopSizes(NamedTuple):
    kind: MenuKind = "one"
    unusual: tuple[Line, ...] = ()  # lines whose last action is off the menu, or seldom taken

    def actions(self, betting: Betting) -> tuple[int, ...]:
        passive = (FOLD, CALL) if to_call(betting) else (CALL,)
        if not can_raise(betting):
            return passive
        if self.kind == "push-fold" and not betting.moves:
            return FOLD, all_in_to(betting)
        sized = {usual_raise(betting)}
        if self.kind == "all" and betting.moves < 2:
            sized |= {
                raise_by_multiple(betting, size) for size in (_ALL_REPLIES if betting.moves else _ALL_OPENS)
            }
        if not betting.moves or all_in_to(betting) <= _LARGEST_ALL_IN * max(betting.bets):
            sized.add(all_in_to(betting))
        return *passive, *sorted(sized - {0})

    def offers(self, betting: Betting, action: int) -> bool:
        return action in self.actions(betting)

    def tree(self, start: Betting, line: Line) -> Tree:
        """Beside an unusual action there is no other raise, and beside an unusual first action no limp.

        So somebody who always opens to 4 holds an opening range, rather than what is left over from a mix.
        """
        forced = {unusual[:-1]: unusual[-1] for unusual in self.unusual}

        def menu_at(betting: Betting, at: Line) -> Choices | None:
            actions = self.actions(betting)
            if at in forced:
                kept = [action for action in actions if action <= (CALL if at else FOLD)]
                actions = tuple(sorted({*kept, forced[at]}))
            return Choices(actions) if betting.street == PREFLOP else None

        return build_tree(start, menu_at, line)
