from datetime import UTC, datetime

import pytest
from django.http import QueryDict

from play.review.filters import SORTS
from play.review.models import Entry, GradedDecision, Mark
from play.review.views import listing
from tests.engine.histories.samples import CASH


@pytest.fixture
def hands(player, finished_hand):
    def on(day, **fields):
        return finished_hand(player, started_at=datetime(2025, 3, day, 23, 30, tzinfo=UTC), **fields).pk

    numbers = {
        "won": on(1),
        "folded": on(
            2, seat=0, hole="8s8d", actions=[250, 900, 2500, -1], board="", net=-900, kind="assisted"
        ),
        "split": on(
            3, hole="4h2h", actions=[0] * 8, board="AsKsQsJsTs", net=0, opponent="Old <b>Tom</b> Özil"
        ),
    }
    Entry.objects.filter(pk=numbers["folded"]).update(
        mark=Mark.BLUNDER, loss=300, starred=True, note="Too tight? über"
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
        ({"cards": "A"}, "won"),
        ({"cards": "8 8"}, "folded"),
        ({"cards": "4h 2"}, "split"),
        ({"cards": "4s 2"}, ""),
        ({"board": "10s as"}, "split"),
        ({"board": "a"}, "split won"),
        ({"board": "J 9 3"}, "won"),
        ({"board": "Q10"}, "split"),
        ({"board": "9d, j"}, "won"),
        ({"board": "As A"}, ""),
        ({"opponent": "özil"}, "split"),
        ({"opponent": "O\u0308ZIL"}, "split"),
        ({"opponent": "t.m"}, ""),
        ({"against": "Old"}, ""),
        ({"note": "ÜBER"}, "folded"),
        ({"note": "tight?"}, "folded"),
        ({"stat": "three_bet", "taken": "yes"}, "folded"),
        ({"stat": "pfr", "taken": "no"}, "split"),
        ({"stat": "limp"}, "split won"),
        ({"stat": "limp", "whose": "opponent"}, "folded"),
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


def test_cards_sort_by_top_card_then_kicker_and_only_then_by_suit(player, finished_hand, listed):
    holes = ["AcAd", "AcKc", "AsKh", "AcQd", "As2s", "KsKh", "KcQc", "3s2h"]
    numbers = {hole: finished_hand(player, hole=hole, actions=[-1], board="").pk for hole in sorted(holes)}
    assert listed(sort="-cards") == [numbers[hole] for hole in holes]


def test_every_active_filter_is_shown_and_can_be_removed_alone(signed_in, player, upload):
    upload(CASH, name="tuesday.txt")
    query = {
        "move": "fold",
        "stat": "vpip",
        "taken": "no",
        "upload": str(player.uploads.get().pk),
        "sort": "pot",
    }
    active = signed_in.get("/hands/", query).context["active"]
    assert [(one.value, sorted(query.keys() - QueryDict(one.without).keys())) for one in active] == [
        ("Fold", ["move"]),
        ("VPIP", ["stat", "taken"]),
        ("Did not", ["taken"]),
        ("tuesday.txt", ["upload"]),
    ]


def test_a_move_filters_without_a_spot(hands, player, listed):
    costly = {"spot": "open", "move": "fold", "mark": Mark.GOOD, "loss": 1, "detail": {}}
    GradedDecision.objects.create(entry_id=hands["folded"], player=player, number=3, **costly)
    assert (listed(move="fold"), listed(move="call")) == ([hands["folded"]], [])


def test_older_and_newer_follow_the_filter(hands, signed_in):
    address = f"/hands/{hands['split']}/"
    assert f'href="{address}?position=button"' in signed_in.get("/hands/?position=button&page=1").text
    assert (
        f'href="/hands/{hands["won"]}/?position=button">Older'
        in signed_in.get(f"{address}?position=button").text
    )
    whole = signed_in.get(address).context
    assert (whole["older"], whole["newer"]) == (hands["folded"], None)


def test_every_column_sorts(hands, listed):
    for key in SORTS:
        assert sorted(listed(sort=f"-{key}")) == sorted(hands.values())


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"cards": "AKx"}, "AKx"),
        ({"cards": "A K Q"}, "cannot read"),
        ({"board": "Q 1"}, "cannot read"),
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
