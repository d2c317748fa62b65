import json

import pytest

from engine.bot.request import answer_request, parse_request, request_view
from engine.errors import InputError
from engine.game.rules import CALL

EXAMPLE = {
    "hole": "Ah Kd",
    "board": "Td 9d 6h",
    "actions": ["raise 2.5", "call", "check"],
    "search": False,
    "seed": 7,
}


def view_of(**request):
    return request_view(parse_request(json.dumps({"hole": "Ah Kd"} | request)))


def test_the_response_has_the_documented_keys(blueprint):
    response = answer_request(parse_request(json.dumps(EXAMPLE)), blueprint).model_dump()
    assert response.keys() >= {
        "options",
        "choice",
        "confidence",
        "source",
        "abstraction_version",
        "bet_sizes",
    }
    assert response["choice"] in response["options"]
    assert (response["source"], response["abstraction_version"]) == ("blueprint", 4)
    assert {option["to"] for option in response["options"]} <= {0, 1.67, 2.5, 5, 7.5, 10, 97.5}


def test_actions_are_read_as_people_type_them():
    assert view_of(actions=[" Raise  to 2.5bb", "ALL IN"], stack=40.5).public.actions == (250, 4050)
    assert view_of(actions=["call"]).public.actions == (CALL,)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"hole": "Ah"}, "two cards, not 1"),
        ({"board": "Ah 2c 3c", "actions": ["call", "check"]}, "Ah appears twice"),
        ({"board": "2c 3c 4c"}, "preflop, where the board has 0 cards, not 3"),
        ({"actions": ["call", "check"]}, "flop, where the board has 3 cards, not 0"),
        ({"actions": ["check"]}, "action 1 .* cannot check"),
        ({"actions": ["call", "call"]}, "action 2 .* no bet to call"),
        ({"actions": ["call", "fold"]}, "no bet to fold to"),
        ({"actions": ["raise 1.5"]}, "smallest raise is to 2 big"),
        ({"actions": ["raise 0"]}, "smallest raise"),
        ({"actions": ["raise 101"]}, "largest raise is to 100 big"),
        ({"actions": ["raise nan"]}, "write fold, check"),
        ({"actions": ["fold"]}, "nothing to decide"),
        ({"actions": ["all-in", "call", "check"]}, "already over"),
        ({"stack": 0.5}, "stack: .* 1"),
        ({"stack": 1001}, "stack: .* 1000"),
        ({"stack": float("nan")}, "stack"),
        ({"stack": True}, "stack"),
        ({"aggression": 2}, "aggression"),
        ({"ante": -1}, "ante"),
        ({"ante": 99.5}, "ante must .* leave a big blind"),
        ({"stak": 50}, "stak"),
    ],
)
def test_an_impossible_request_is_refused_with_its_cause(request_, cause):
    with pytest.raises(InputError, match=cause):
        view_of(**request_)
