import pytest

from engine.arena.lbr import ResponderSpec, lbr_plans
from engine.arena.match import play_match
from engine.arena.registry import parse_agent
from engine.cards.deck import parse_cards
from engine.game.rules import CALL, FOLD, PREFLOP
from engine.game.view import Public, View

STACKS = (20_000, 20_000)


def response(target, hole, board, *actions):
    responder = ResponderSpec("responder", parse_agent(target), PREFLOP).start()
    return responder.act(View(parse_cards(hole), Public(STACKS, parse_cards(board), actions)), 1)


def test_it_takes_over_3000_from_always_call():
    score = play_match(lbr_plans(parse_agent("always-call"), 240, 0, STACKS[0])[-1])
    assert score.bb_per_100 + score.margin < -3000


def test_it_takes_every_blind_from_always_fold():
    assert play_match(lbr_plans(parse_agent("always-fold"), 40, 0, STACKS[0])[0]).bb_per_100 <= -70


@pytest.mark.parametrize(("target", "answer"), [("always-raise", CALL), ("nit", FOLD)])
def test_it_reads_the_range_behind_a_bet(target, answer):
    raised = 300 if target == "always-raise" else 250
    action = response(target, "Ah8d", "", raised, 1000, 3000)
    assert min(action, CALL) == answer


def test_it_probes_a_python_agent_too():
    river = ("KsTs7d4c2h", *(CALL,) * 6)
    assert response("tests.engine.arena.sample_agents:Coin", "KhKd", *river) == 19_900
    assert response("tests.engine.arena.sample_agents:Coin", "5d3c", *river) in (CALL, 100)
