from concurrent.futures import Future
from dataclasses import replace

import pytest
from asgiref.sync import async_to_sync

from engine.blueprint.file import load_blueprint
from engine.cards.deck import parse_cards
from engine.cards.holdings import STARTING_HAND_NAMES
from engine.game.rules import CALL
from engine.game.view import Public, View
from engine.search.cache import PROCESS_CACHE
from play.compute.capacity import capacity
from play.table import moves, thinking
from play.table.thinking import think


def river(**fields):
    public = Public((400, 400), parse_cards("AdAs6h2cAc"), (CALL,) * 6)
    return moves.Question(1, "bluffr", View(parse_cards("KhKd"), public), 5, load_blueprint(), **fields)


@pytest.mark.parametrize("dynamic_sizes", [False, True])
def test_a_search_is_named_as_the_source(dynamic_sizes, patient_search):
    decision = async_to_sync(think)(river(wants_search=True, dynamic_sizes=dynamic_sizes)).decision
    assert (decision["source"], decision.get("fallback")) == ("search", None)


def test_a_busy_server_answers_from_the_blueprint_and_says_so(full_pool):
    full_pool()
    decision = async_to_sync(think)(river(wants_search=True)).decision
    assert (decision["source"], decision["fallback"]) == ("blueprint", moves.TOO_BUSY)
    assert "fallback" not in async_to_sync(think)(river()).decision


def test_a_search_past_its_deadline_is_never_played(monkeypatch):
    monkeypatch.setattr("engine.bot.decide.DEADLINE_SECONDS", -1)
    question = river(wants_search=True)
    public = Public((777, 777), question.view.board, question.view.public.actions)
    move = async_to_sync(think)(replace(question, view=View(question.view.hole, public)))
    assert (move.decision["source"], move.decision["fallback"]) == ("blueprint", moves.UNFINISHED)


def test_the_grid_leaves_out_what_the_board_blocks():
    move = moves.choose_move(river())
    cells = dict(zip(STARTING_HAND_NAMES, map(sum, move.range_grid), strict=True))
    assert cells["AA"] == 0
    assert max(cells.values()) == pytest.approx(1000, abs=4)
    assert {len(cell) for cell in move.range_grid} == {len(move.decision["range_options"])}


def test_a_search_that_breaks_does_not_hold_up_the_hand(monkeypatch, caplog):
    sound = moves.decide
    monkeypatch.setattr(
        moves, "decide", lambda *rest, search, **more: 1 / 0 if search else sound(*rest, **more)
    )
    decision = async_to_sync(think)(river(wants_search=True)).decision
    assert (decision["source"], decision["fallback"]) == ("blueprint", moves.FAILED)
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    assert "ZeroDivisionError" in caplog.text


def test_a_swamped_server_keeps_no_table_waiting_for_a_slow_search(monkeypatch):
    monkeypatch.setattr(thinking, "_SWAMPED_THOUGHT", 0.01)
    monkeypatch.setattr(capacity, "submit", lambda *_, **__: Future())
    capacity.turns._asked = 1000
    assert async_to_sync(think)(river(wants_search=True)).decision["fallback"] == moves.TOO_BUSY


def test_blueprint_answers_leave_nothing_in_the_cache_of_solves():
    before = set(PROCESS_CACHE._kept)
    moves.choose_move(replace(river(), dice=987))
    assert set(PROCESS_CACHE._kept) == before
