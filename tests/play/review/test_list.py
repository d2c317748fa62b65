from datetime import UTC, datetime

import pytest

from play.review.filters import SORTS
from play.review.models import Entry, Mark
from play.review.views import listing


@pytest.fixture
def hands(player, finished_hand):
    def on(day, **fields):
        return finished_hand(player, started_at=datetime(2025, 3, day, 23, 30, tzinfo=UTC), **fields).pk

    numbers = {
        "won": on(1),
        "folded": on(
            2, seat=0, hole="8s8d", actions=[250, 900, 2500, -1], board="", net=-900, kind="assisted"
        ),
        "split": on(3, hole="4h2h", actions=[0] * 8, board="AsKsQsJsTs", net=0, opponent="Old <b>Tom</b>"),
    }
    Entry.objects.filter(pk=numbers["folded"]).update(
        mark=Mark.BLUNDER, loss=300, starred=True, note="Too tight?"
    )
    Entry.objects.filter(pk=numbers["won"]).update(mark=Mark.BEST)
    return numbers


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "split folded won"),
        ({"since": "2025-03-02"}, "split folded"),
        ({"until": "2025-03-02"}, "folded won"),
        ({"since": "0001-01-01", "until": "9999-12-31"}, "split folded won"),
        ({"opponent": "tom"}, "split"),
        ({"opponent": "%"}, ""),
        ({"kind": "assisted"}, "folded"),
        ({"position": "big_blind"}, "folded"),
        ({"pot_type": "unraised"}, "split"),
        ({"pot_type": "four_bet"}, "folded"),
        ({"street": "preflop"}, "folded"),
        ({"street": "turn"}, "split won"),
        ({"cards": "77+, 42s"}, "split folded"),
        ({"cards": "AKs"}, ""),
        ({"cards": "kd"}, "won"),
        ({"cards": "K♦ A♥"}, "won"),
        ({"board": "10s as"}, "split"),
        ({"result": "lost"}, "folded"),
        ({"result": "even"}, "split"),
        ({"grade": "errors"}, "folded"),
        ({"grade": "none"}, "split"),
        ({"star": "yes"}, "folded"),
        ({"note": "TIGHT"}, "folded"),
        ({"position": "button", "result": "won"}, "won"),
        ({"sort": "result"}, "folded split won"),
        ({"sort": "-grade"}, "folded won split"),
        ({"sort": "grade"}, "won folded split"),
        ({"sort": "-cards"}, "won folded split"),
    ],
)
def test_filters_and_orders(hands, listed, query, expected):
    assert listed(**query) == [hands[name] for name in expected.split()]


def test_every_column_sorts(hands, listed):
    for key in SORTS:
        assert sorted(listed(sort=f"-{key}")) == sorted(hands.values())


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"cards": "AKx"}, "AKx"),
        ({"upload": "9" * 30}, "less than"),
        ({"since": "soon"}, "valid date"),
        ({"sort": "player__password"}, "valid choice"),
    ],
)
def test_a_bad_filter_is_named_and_passes_nothing(hands, signed_in, query, cause):
    for address in ("/hands/", "/hands/export/"):
        response = signed_in.get(address, query)
        assert response.status_code == 400
        assert cause in response.text


def test_pages_agree_with_the_whole_list_with_ties_and_unknowns(hands, listed, monkeypatch):
    whole = {key: listed(sort=key) for key in ("-date", "position", "grade", "-grade")}
    monkeypatch.setattr(listing, "PAGE_SIZE", 1)
    assert {key: [listed(sort=key, page=page)[0] for page in (1, 2, 3)] for key in whole} == whole


def test_the_number_of_queries_does_not_grow_with_the_page(hands, signed_in, django_assert_max_num_queries):
    with django_assert_max_num_queries(7):
        assert f'href="/hands/{hands["won"]}/"' in signed_in.get("/hands/").text


def test_stars_and_notes_are_kept_and_stay_text(hands, signed_in, listed):
    address, note = f"/hands/{hands['split']}/", '</textarea><script>alert("x")</script>'
    signed_in.post(f"{address}star/", {"starred": "true"})
    signed_in.post(f"{address}note/", {"note": note})
    assert signed_in.post(f"{address}note/", {"note": "x" * 2001}).status_code == 400
    assert listed(star="yes", note=note) == [hands["split"]]
    for page in ("/hands/", address, "/hands/results/?opponent=tom"):
        text = signed_in.get(page).text
        assert "<script>alert" not in text
        assert "<b>Tom" not in text
