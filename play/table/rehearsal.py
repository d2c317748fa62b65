"""What takes a server through all the compiled code that a real hand needs."""

import gc
from collections.abc import Callable

from django.conf import settings

from engine.blueprint.file import Blueprint, load_blueprint
from engine.bot import agent
from engine.bot.decide import warm_up_search
from engine.cards.deck import parse_cards
from engine.cards.equity_table import load_equity_table
from engine.cards.matchups import load_matchups
from engine.game.rules import CALL
from engine.game.view import Public, View
from play.compute.capacity import capacity
from play.compute.workers import WorkerProcesses
from play.hands.opponents import OPPONENTS
from play.models import BLUFFR
from play.table.moves import Question, choose_move, decider
from play.versions import blueprints


def _map_the_tables() -> None:
    """Every page of them. Or each new board would fault one in, and the server would grow for hours."""
    for table in (load_equity_table().levels, load_matchups()):
        table.max()


def _some_blueprint() -> Blueprint:
    try:
        return blueprints.live_blueprint()
    except blueprints.UnreadableBlueprintError:
        return load_blueprint()


def _sample_view() -> View:
    first, second, *board = parse_cards("Ah Kd Td 9d 6h")
    return View((first, second), Public((2000, 2000), tuple(board), (250, CALL, CALL, 170)))


def _move_each_opponent() -> None:
    for opponent in OPPONENTS:
        choose_move(Question(0, opponent, _sample_view(), 0, _some_blueprint()))


REHEARSALS: list[Callable[[], object]] = [
    _map_the_tables,
    lambda: agent.warm_up(_some_blueprint()),
    _move_each_opponent,
]


def start_workers() -> WorkerProcesses:
    return capacity.start_workers(settings.WORKERS, f"{__name__}.{rehearse_search.__name__}")


def rehearse_search() -> None:
    """In a worker."""
    blueprint = _some_blueprint()
    warm_up_search(blueprint)
    decider(Question(0, BLUFFR, _sample_view(), 0, blueprint))()
    gc.freeze()
