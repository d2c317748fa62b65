import pytest

from engine.arena.registry import parse_agent
from engine.game.rules import CALL, FOLD
from engine.game.view import Public, View


def mix(name, *actions, stack=10_000, seed=0):
    return parse_agent(name).start().act(View((0, 1), Public((stack, stack), (), actions)), seed)


@pytest.mark.parametrize(
    ("name", "actions", "chosen"),
    [
        ("always-fold", (), FOLD),
        ("always-fold", (CALL,), CALL),
        ("always-call", (10_000,), CALL),
        ("always-raise", (), 300),
        ("always-raise", (300,), 900),
        ("always-raise", (4000,), 10_000),
        ("always-raise", (10_000,), CALL),
    ],
)
def test_a_baseline_does_what_its_name_says(name, actions, chosen):
    assert mix(name, *actions) == {chosen: 1}


def test_the_random_player_takes_every_legal_action_and_no_other():
    assert {action for seed in range(200) for action in mix("random", stack=204, seed=seed)} == {
        FOLD,
        CALL,
        *range(200, 205),
    }
    assert FOLD not in mix("random", CALL)
    assert mix("random", 10_000) == {FOLD: 0.5, CALL: 0.5}
