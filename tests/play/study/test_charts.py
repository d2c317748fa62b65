from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from engine.cards.holdings import any_two
from engine.cards.range_text import parse_range
from engine.preflop.charts import chart_at
from play.versions.blueprints import live_blueprint

pytestmark = pytest.mark.django_db


def fragment(response):
    return dict(parse_qsl(urlsplit(response["Location"]).fragment))


@pytest.mark.parametrize(("street", "count", "pot", "stack"), [(1, 2, "5", "77.5"), (3, 7, "11.66", "74.17")])
def test_a_street_of_a_hand_arrives_with_its_chips_and_bluffrs_ranges(
    signed_in, player, finished_hand, street, count, pot, stack
):
    hand = finished_hand(player, stacks=[8000, 8000], actions=[250, 0, 0, 333, 0, 0, 0, 0, 0])
    address = fragment(signed_in.get(f"/study/hand/{hand.pk}/{street}/"))
    fields, public = signed_in.get("/study/line/", address).json(), hand.public.rewind(count)
    assert (fields["board"].replace(" ", ""), fields["pot"], fields["stack"]) == (
        hand.board[: 4 + 2 * street],
        pot,
        stack,
    )
    for seat, name in enumerate(("oop_range", "ip_range")):
        expected = chart_at(live_blueprint(), public).ranges[seat]
        found = parse_range(fields[name]) * any_two(public.board_mask)
        assert np.abs(found - expected / expected.max())[found > 0].max() < 0.001
        assert (expected / expected.max())[found == 0].max() < 0.006
        assert found[found > 0].min() > 0.004


def test_only_the_owner_can_study_a_hand_and_only_a_street_that_was_played(
    signed_in, player, stranger, finished_hand
):
    own = finished_hand(player, stacks=[3000, 9000], actions=[250, -1], board="", net=100)
    assert signed_in.get(f"/study/hand/{own.pk}/0/")["Location"] == "/study/preflop/#depth=30"
    assert signed_in.get(f"/study/hand/{own.pk}/1/").status_code == 404
    assert signed_in.get(f"/study/hand/{finished_hand(stranger).pk}/1/").status_code == 404


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("raise 2.5", "must end just before the flop"),
        ("call, check, check, check", "must end just before the flop"),
        ("raise 1.2, call", "('raise 1.2') is impossible: the smallest raise"),
        ("all-in, call", "nothing to study"),
    ],
)
def test_a_line_that_does_not_lead_to_the_board_gets_a_message(client, line, message):
    response = client.get("/study/line/", {"board": "Ks9s5d", "depth": 100, "line": line})
    assert message in response.json()["fields"]["line"]


def test_the_charts_follow_the_stack_depth(client):
    short, deep = (client.get("/study/chart/", {"depth": depth}).json() for depth in (10, 100))
    shoves = [node["trail"][0]["options"][-1] for node in (short, deep)]
    assert [(shove["name"], shove["to"]) for shove in shoves] == [("all-in", 1000), ("all-in", 10_000)]
    assert short["mix"][0] != deep["mix"][0]
    assert np.allclose(np.sum(deep["mix"], axis=0), 1, atol=0.001)
    assert "depth" in client.get("/study/chart/", {"depth": "1e9"}).json()["fields"]


def test_a_chart_takes_an_ante_a_rake_a_kind_of_menu_and_any_typed_size(client):
    def chart(**query):
        return client.get("/study/chart/", {"depth": 20} | query).json()

    def names(node):
        return [option["name"] for option in node["trail"][0]["options"]]

    assert names(chart(sizes="push-fold")) == ["fold", "all-in"]
    assert names(chart(sizes="all")) == ["fold", "limp", "raise", "raise", "raise", "all-in"]
    deep = chart(depth=100, line="raise 2.5, raise 10")["trail"]
    assert [step["options"][2]["name"] for step in deep] == ["raise", "3-bet", "4-bet"]
    calls = [chart(sizes="push-fold", at="2000", rake=rake)["trail"][1]["options"][1] for rake in (0, 10)]
    assert calls[1]["probability"] < calls[0]["probability"] - 0.02
    assert chart(ante=0.25)["pot"] == 200
    assert "ante" in chart(ante=20)["fields"]
    typed = chart(at="437")
    assert (typed["line"], typed["actor"], typed["raises"]) == ([437], 0, [774, 2000])
    assert len(typed["actionValues"]) == len(typed["mix"]) == 3
    assert chart(at="150,0")["line"] == []
