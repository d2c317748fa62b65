"""Spot files as people type and save them, and the keys for sizes, rake and locks."""

import csv
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards.range_text import parse_range
from engine.game.rules import CALL
from engine.solver.spot import parse_spot, read_spot
from tests.engine.cli.running import bluffr, refusal, report

SPOTS = Path(__file__).parent / "spots"
TWINS = sorted(path.name.removesuffix(".clean.json") for path in SPOTS.glob("*.clean.json"))
# The nuts or air, half and half, against a bluff-catcher, with one bet of the pot behind.
POLAR = {
    "board": "Kd9h5c3s2h",
    "pot": 1000,
    "stack": 1000,
    "oop_range": "AA,77",
    "ip_range": "QQ",
    "bets": [],
}
TURN = POLAR | {"board": "Kd9h5c3s", "stack": 4000, "bets": [0.5], "max_bets": 2}


@pytest.fixture
def write(tmp_path):
    def write_spot(fields):
        (tmp_path / "spot.json").write_text(json.dumps(fields))
        return tmp_path / "spot.json"

    return write_spot


def solved(path, *options):
    return report("solve", path, "--accuracy", 0.005, *options)


def warnings_of(path):
    status, _, errors = bluffr("solve", path, "--accuracy", 5)
    assert status == 0
    return [line for line in errors.splitlines() if line.startswith("warning: ")]


@pytest.mark.parametrize("name", TWINS)
def test_a_spot_as_it_was_typed_solves_like_its_clean_twin(name):
    typed, clean = (report("solve", SPOTS / f"{name}{end}") for end in (".json", ".clean.json"))
    assert typed["oop_ev"] * (100 if name == "pot-in-big-blinds" else 1) == pytest.approx(clean["oop_ev"])
    assert typed["strategy"]["hands"] == clean["strategy"]["hands"]
    assert warnings_of(SPOTS / f"{name}.clean.json") == []


@pytest.mark.parametrize(
    ("name", "named"),
    [("bets-whole-percent", '"33%"'), ("misspelt-raises-key", "'raise_sizes'"), ("connector-plus", "T9s+")],
)
def test_what_keeps_its_meaning_but_may_be_a_slip_is_named(name, named):
    assert named in warnings_of(SPOTS / f"{name}.json")[0]


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"bets": [2]}, "the river bet of 2 (200%) merges with all-in"),
        ({"bets": [0.01, 0.02]}, "the river bet of 0.02 (2%) merges with 0.01 (1%)"),
        ({"bets": [0.5, "50%"]}, "bets: 50% is listed 2 times"),
        ({"turn_bets": [1]}, "the key 'turn_bets' is ignored"),
        ({"ip": {"donk_bets": [1]}}, "ip: the key 'donk_bets' is ignored"),
        ({"oop": {"donk_bets": [0.3]}}, "donk_bets is never used"),
        ({"rake_cap": 30}, "no rake is taken"),
        ({"locks": [{"strategy": {"check": "JJ"}}]}, "names no hand of that player's range"),
    ],
)
def test_nothing_is_dropped_without_a_word(write, changes, warning):
    assert [warning in line for line in warnings_of(write(POLAR | changes))] == [True]


@pytest.mark.parametrize(
    ("encoding", "old", "new"),
    [
        ("utf-8-sig", "\n", "\r\n"),
        ("utf-16", "\n", "\r\n"),
        ("cp1252", '"QQ"', "“QQ”"),
        ("utf-8", " ", "\u00a0"),
        ("utf-8", "\n}", ",\n}\x1a"),
        ("utf-8", "AA,", "AA,\n\t"),
    ],
)
def test_a_spot_reads_the_same_however_it_was_saved(tmp_path, encoding, old, new):
    (tmp_path / "spot.json").write_bytes(json.dumps(POLAR, indent=1).replace(old, new).encode(encoding))
    saved, clean = read_spot(tmp_path / "spot.json"), parse_spot(POLAR)
    assert saved._replace(ranges=()) == clean._replace(ranges=())
    assert [own.tolist() for own in saved.ranges] == [own.tolist() for own in clean.ranges]


WORDS = "", "e", "2.5x", "5%", "bet", "check, all-in", "ſet", "top pair:0,5", "Qh", "ip", "bb", "\ud800"
KEYS = (
    *POLAR,
    "raises",
    "donk_bets",
    "max_bets",
    "all_in",
    "oop",
    "ip",
    "rake",
    "rake_cap",
    "unit",
    "aggressor",
)
LOCK_KEYS = "line", "strategy", "scale", "hands", "cards", "check", "bet"
VALUES = st.recursive(
    st.sampled_from([*WORDS, None, True, 0, -1, 0.01, 0.5, 3, 1e300, 10**400, float("nan")]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS + LOCK_KEYS), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=60)
@given(
    st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=1),
    st.dictionaries(st.sampled_from(LOCK_KEYS), VALUES, max_size=1),
)
def test_any_spot_is_solved_or_refused_in_one_line(tmp_path_factory, changes, lock):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps(POLAR | {"locks": [{"scale": {"check": 2}} | lock]} | changes))
    status, _, errors = bluffr("solve", path, "--accuracy", 20, "--json")
    assert status == 0 or (status, len(errors.splitlines())) == (2, 1)


def test_each_player_has_their_own_sizes_and_a_lead_into_the_last_bettor_is_a_donk_bet():
    own = {"oop": {"bets": ["e"], "river_bets": ["75%"], "donk_bets": ["20%"]}, "ip": {"raises": ["3x"]}}
    tree = parse_spot(TURN | own | {"all_in": False}).tree()
    assert tree.node().actions == (CALL, 1000)  # the pot twice is 4,000
    assert tree.node([CALL]).actions == (CALL, 500)
    assert tree.node([1000]).actions[2:] == (3000,)
    assert tree.node([CALL, 500]).actions[2:] == ()
    assert tree.node([CALL, 500, CALL]).actions == (CALL, 400)
    assert tree.node([CALL, CALL]).actions == (CALL, 750)
    assert parse_spot(TURN | own | {"aggressor": "ip"}).tree().node().actions == (CALL, 200, 4000)


@pytest.mark.parametrize(("cap", "small", "large"), [(None, 50, 150), (80, 50, 80)])
def test_rake_matches_the_closed_form(write, cap, small, large):
    """`small` is the rake of the pot as it starts, and `large` after a bet and a call."""
    path = write(POLAR | {"rake": 0.05, "rake_cap": cap})
    bluffs, calls = 1000 / (2000 - large), (1000 - small) / (2000 - small)
    result = solved(path)
    assert result["strategy"]["hands"]["77"][1] == pytest.approx(bluffs, abs=0.002)
    assert solved(path, "--line", "all-in")["strategy"]["frequencies"][1] == pytest.approx(calls, abs=0.002)
    assert result["oop_ev"] == pytest.approx(
        (calls * (2000 - large) + (1 - calls) * (1000 - small)) / 2, abs=0.5
    )
    assert result["ip_ev"] == pytest.approx((1 - bluffs) / 2 * (1000 - small), abs=0.5)
    assert result["exploitability"] <= 0.005


@pytest.mark.parametrize(
    "lock",
    [
        {"line": "all-in", "strategy": {"call": "QQ:0.1", "fold": "QQ:0.3"}},
        {"line": ["bet 1000"], "strategy": {"call": "Middle pocket pair:0.25", "fold": "any:0.75"}},
        {"line": "bet 100%", "scale": {"call": 0.5}},
    ],
)
def test_a_player_locked_to_fold_too_much_is_bluffed_every_time(write, lock):
    result = solved(write(POLAR | {"locks": [lock]}))
    assert result["strategy"]["hands"]["77"][1] == pytest.approx(1, abs=0.001)
    assert result["oop_ev"] == pytest.approx((1250 + 500) / 2, abs=2)
    assert result["unlocked"]["oop_ev"] == pytest.approx(750, abs=0.5)


def test_a_holding_that_no_lock_names_stays_free(write):
    result = solved(write(POLAR | {"locks": [{"strategy": {"check": "AhAs,AhAd,AhAc"}}]}))
    assert result["strategy"]["hands"]["AA"] == pytest.approx([0.5, 0.5], abs=0.01)
    assert 0.1 < result["strategy"]["hands"]["77"][1] < 0.9


def test_a_later_street_is_locked_on_one_card_or_on_all(write):
    def checks(lock, card):
        path = write(TURN | {"locks": [{"line": "check, check", "strategy": {"all-in": "any"}} | lock]})
        return report("solve", path, "--accuracy", 2, "--line", "check,check", "--cards", card)["strategy"]

    assert checks({}, "2h")["frequencies"][-1] == checks({"cards": "2h"}, "2h")["frequencies"][-1] == 1
    assert checks({"cards": "2h"}, "8h")["frequencies"][-1] < 0.9


@pytest.mark.parametrize(
    ("lock", "cause"),
    [
        ({"line": "bet 7"}, "lock 1: there is no 'bet 7' where the choices are: check, bet 1000"),
        ({"line": "check, check"}, "the betting is over"),
        ({"strategy": {"call": "AA"}}, "there is no 'call'"),
        ({"cards": "Qh"}, "0 here"),
    ],
)
def test_a_lock_that_does_not_fit_the_tree_is_refused(write, lock, cause):
    assert cause in refusal("solve", write(POLAR | {"locks": [{"strategy": {"check": "AA"}} | lock]}))


def test_a_node_has_classes_curves_and_ranges_to_paste(write):
    path = write(POLAR | {"pot": 10, "stack": 10, "unit": "bb"})
    oop, ip = solved(path, "--line", "bet 10")["players"].values()
    assert parse_range(oop["range"]) == pytest.approx(parse_range("AA,77:0.5"), abs=0.002)
    assert [(one["name"], one["equity"]) for one in oop["classes"]] == [("overpair", 1), ("weak pair", 0)]
    assert [one["weight"] for one in oop["classes"]] == pytest.approx([2 / 3, 1 / 3], abs=0.002)
    assert oop["classes"][0]["value"] == pytest.approx(25, abs=0.05)  # its own bet is in the pot by now
    assert ip["classes"][0]["mix"] == pytest.approx([0.5, 0.5], abs=0.01)
    assert oop["equity_curve"] == [0] * 7 + [1] * 14
    text = bluffr("solve", path, "--classes", "--ranges")[1]
    assert "middle pocket pair" in text
    assert "OOP range\nAA,77\n" in text


def test_a_report_solves_every_card_as_a_spot_of_its_own(write, tmp_path):
    options = "--workers", 1, "--accuracy", 0.2, "--sort", "oop_ev", "--csv", tmp_path / "rivers.csv"
    result = report("report", write(POLAR), *options)
    rows = {row["name"]: row for row in result["rows"]}
    assert (len(rows), result["actions"]) == (48, ["check", "bet 1000"])
    assert (rows["2h"]["oop_ev"], rows["2h"]["frequencies"][1]) == pytest.approx((750, 0.75), rel=0.01)
    assert (result["rows"][0]["name"][0], result["rows"][-1]["name"][0]) == ("7", "Q")
    assert rows["Qh"]["weight"] == pytest.approx(rows["2h"]["weight"] / 2)
    assert {group["name"]: group["boards"] for group in result["groups"]["texture"]}["pairs the board"] == 12
    written = list(csv.DictReader((tmp_path / "rivers.csv").read_text().splitlines()))
    assert [float(row["oop_ev"]) for row in written] == pytest.approx(
        [row["oop_ev"] for row in rows.values()], abs=0.001
    )


def test_a_report_follows_a_line_into_the_next_street_or_covers_flops(write):
    result = report("report", write(TURN), "--line", "bet, call, check", "--accuracy", 2, "--workers", 2)
    assert (result["player"], result["actions"]) == ("ip", ["check", "bet 1000", "bet 3500"])
    assert "Kd" not in [row["name"] for row in result["rows"]]
    flop = write(TURN | {"board": "Kd9h5c"})
    status, text, _ = bluffr("report", flop, "--flops", 2, "--accuracy", 5)
    assert (status, "two-tone" in text) == (0, True)
    assert "--sort must be" in refusal("report", flop, "--sort", "luck")
    assert "or the next" in refusal("report", flop, "--line", "check,check,check,check")
