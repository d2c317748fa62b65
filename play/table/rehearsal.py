"""What takes a server through all the compiled code that a real hand needs."""

from collections.abc import Callable

from engine.bot import agent
from engine.bot.decide import warm_up_search
from engine.cards.deck import parse_cards
from engine.cards.equity_table import load_equity_table
from engine.cards.matchups import load_matchups
from engine.game.rules import CALL
from engine.game.view import Public, View
from play.hands.opponents import OPPONENTS
from play.table.moves import Question, choose_move
from play.versions import blueprints


def _move_each_opponent() -> None:
    first, second, *board = parse_cards("Ah Kd Td 9d 6h")
    view = View((first, second), Public((2000, 2000), tuple(board), (250, CALL, CALL, 170)))
    for opponent in OPPONENTS:
        choose_move(Question(0, opponent, view, 0, blueprints.live_blueprint()), search=False)


REHEARSALS: list[Callable[[], object]] = [
    load_equity_table,
    load_matchups,
    lambda: agent.warm_up(blueprints.live_blueprint()),
    _move_each_opponent,
    lambda: warm_up_search(blueprints.live_blueprint()),
]
