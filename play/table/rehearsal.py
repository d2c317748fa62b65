"""Made-up decisions that take the server through all the compiled code that a real hand needs."""

from collections.abc import Callable
from functools import partial

from engine.cards.deck import parse_cards
from engine.cards.equity_table import load_equity_table
from engine.cards.matchups import load_matchups
from engine.game.rules import CALL
from engine.game.view import Public, View
from engine.opponents.personalities import PERSONALITIES
from play import blueprints
from play.models import BLUFFR
from play.table.moves import Question, choose_move

_HOLE = parse_cards("AhKd")
_HAND = Public((2000, 2000), parse_cards("Td9d6h2c2s"), (250, CALL, CALL, 170, CALL, CALL, CALL, CALL))
_DECISIONS = (1, 4, 6, 8)  # actions before one decision on each street


def _decide(opponent: str, number: int) -> None:
    view = View((_HOLE[0], _HOLE[1]), _HAND.rewind(number))
    choose_move(Question(0, opponent, view, 0, blueprints.live_blueprint(), False), False)


REHEARSALS: list[Callable[[], object]] = [
    load_equity_table,
    load_matchups,
    *(partial(_decide, BLUFFR, number) for number in _DECISIONS),
    partial(_decide, next(iter(PERSONALITIES)), _DECISIONS[-1]),
]
