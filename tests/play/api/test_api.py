import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.blueprint.file import load_blueprint
from engine.bot.request import answer_request, parse_request

pytestmark = pytest.mark.django_db

FLOP = {"hole": "Ah Kd", "board": "Td 9d 6h", "actions": ["raise 2.5", "call", "check"], "seed": 7}


def decide(client, body):
    return client.post("/api/v1/decide", body, content_type="application/json")


def test_the_api_answers_as_the_command_line_does(client):
    body = json.dumps(FLOP | {"search": False})
    response = decide(client, body)
    assert response.json() == answer_request(parse_request(body), load_blueprint()).model_dump()
    assert response.json()["source"] == "blueprint"
    assert not response.cookies


def test_search_is_the_default_and_a_full_pool_answers_from_the_blueprint(client, patient_search, full_pool):
    river = {"hole": "AhKd", "board": "Td9d6h2c2s", "stack": 3, "actions": ["call", *["check"] * 5]}
    assert decide(client, river).json()["source"] == "search"
    full_pool()
    assert decide(client, river).json()["source"] == "blueprint"


def test_the_live_blueprint_is_described(client):
    described = client.get("/api/v1/blueprint").json()
    assert described["bet_sizes"] == {"first": [0.333, 0.5, 0.75, 1.25, 2], "reraise": [0.5, 1]}
    assert described["iterations"] == load_blueprint().iterations


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("{", "JSON"),
        ({}, "hole"),
        ({"hole": "AhAh"}, "twice"),
        (FLOP | {"looseness": 2}, "looseness"),
        (b"\xff", "JSON"),
    ],
)
def test_an_impossible_request_gets_422_with_the_cause(client, body, cause):
    response = decide(client, body)
    assert response.status_code == 422
    assert cause in response.json()["error"]


def test_requests_past_the_rate_limit_get_429(client, settings):
    settings.LIMITS = replace(settings.LIMITS, api_requests_per_minute=2)
    responses = [decide(client, {"hole": "AhKd"}) for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert "2 requests a minute" in responses[2].json()["error"]
    assert 30 < int(responses[2]["Retry-After"]) <= 60


def test_the_schema_describes_the_request(client):
    operation = client.get("/api/v1/openapi.json").json()["paths"]["/api/v1/decide"]["post"]
    assert operation["requestBody"]["content"]["application/json"]["schema"]["required"] == ["hole"]
    assert set(operation["responses"]) == {"200", "413", "422", "429"}


WORDS = st.sampled_from(["call", "check", "fold", "all-in", "raise 3", "bet 1e9", "bet 2"]) | st.text(
    max_size=6
)
REQUESTS = st.fixed_dictionaries(
    {"hole": st.just("AhKd") | st.text(max_size=5), "search": st.just(False)},
    optional={
        "board": st.sampled_from(["", "2c3c4c", "2c3c4c5c"]),
        "stack": st.floats(0, 1100) | st.floats() | st.integers(),
        "actions": st.lists(WORDS, max_size=4),
        "seed": st.integers(),
        "aggression": st.floats(-1.1, 1.1),
    },
)


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(REQUESTS.map(json.dumps) | st.binary(max_size=20))
def test_any_request_is_answered_or_explained(client, body):
    response = decide(client, body)
    if response.status_code == 200:
        assert sum(option["probability"] for option in response.json()["options"]) == pytest.approx(1)
    else:
        assert (response.status_code, list(response.json())) == (422, ["error"])
