import json

import pytest

from engine.solver.solver import Solver
from tests.engine.cli.running import bluffr, refusal, report

POLAR = {
    "board": "Kd9h5c3s2h",
    "pot": 6000,
    "stack": 6000,
    "oop_range": "AA,77",
    "ip_range": "QQ",
    "bets": [1.0],
}
TURN = POLAR | {"board": "Kd9h5c3s", "stack": 20_000, "river_bets": [0.5], "river_raises": []}


@pytest.fixture
def write(tmp_path):
    def write_spot(fields, encoding="utf-8"):
        path = tmp_path / "spot.json"
        path.write_text(fields if isinstance(fields, str) else json.dumps(fields), encoding)
        return path

    return write_spot


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_river_is_solved_to_the_accuracy_asked(write, encoding):
    result = report("solve", write(POLAR | {"note": "ignored"}, encoding), "--accuracy", 0.05)
    assert result["oop_ev"] == pytest.approx(4500, abs=3)
    assert result["exploitability"] <= 0.05
    assert result["decision_nodes"] == 4
    assert result["strategy"]["hands"]["77"] == pytest.approx([0.5, 0.5], abs=0.01)


def test_the_strategy_is_printed_as_a_grid(write):
    status, output, _ = bluffr("solve", write(POLAR), "--line", "Bet  6000")
    rows = [line.split() for line in output.splitlines()]
    assert status == 0
    assert "IP to act after bet 6000" in output
    assert sum(len(row) == 13 for row in rows) == 26
    assert rows[-21][2][1:] in ("50", "51")  # the queens, which call half the time


def test_a_turn_is_solved_through_the_river_on_threads(write):
    one, two = (
        report("solve", write(TURN), "--threads", count, "--line", "check,check", "--cards", "Qd")
        for count in (1, 2)
    )
    assert two["oop_ev"] == pytest.approx(one["oop_ev"], abs=12)
    assert two["strategy"]["actions"] == ["check", "bet 3000", "bet 20000"]


def test_ctrl_c_reports_the_solve_so_far(write, monkeypatch):
    def interrupted(solver, *_):
        solve(solver, 5)
        raise KeyboardInterrupt

    solve = Solver.solve
    monkeypatch.setattr("engine.cli.solve.warm_up", lambda: None)
    monkeypatch.setattr(Solver, "solve", interrupted)
    assert report("solve", write(POLAR))["iterations"] == 5
    status, output, errors = bluffr("solve", write(POLAR | {"locks": [{"scale": {}}]}), "--json")
    assert (status, "unlocked" in output, "without the locks" in errors) == (0, False, True)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"board": "KdKd5c3s2h"}, "board: the card Kd appears twice"),
        ({"board": "Kd9h"}, "three to five cards"),
        ({"board": 7}, "board: expected text"),
        ({"pot": None}, "no pot"),
        ({"pot": 0}, "pot: expected a whole number"),
        ({"pot": 0.001}, "pot: expected whole chips"),
        ({"pot": 10.5, "unit": "chips"}, "pot: expected whole chips"),
        ({"stack": True}, "stack: expected a whole number"),
        ({"stack": float("nan")}, "stack: expected a whole number"),
        ({"stack": 10**400}, "stack: expected a whole number"),
        ({"ip_range": "QX"}, "ip_range: cannot read 'QX'"),
        ({"ip_range": "KdQd"}, "in-position range is empty"),
        ({"bets": [0]}, "bets: '0' is not a size"),
        ({"bets": 0.5}, "bets: expected a list"),
        ({"raises": ["1x"]}, "raises: '1x' is not a size"),
        ({"bets": ["2x"]}, "bets: 2x is a multiple of the bet faced"),
        ({"bets": None, "bet_sizes": [1]}, "no bets, though it has 'bet_sizes'"),
        ({"oop": {"bets": ["big"]}}, "oop: bets: 'big' is not a size"),
        ({"ip": [0.5]}, "ip: expected one JSON object"),
        ({"rake": 5}, "rake: expected a fraction"),
        ({"rake": 0.05, "rake_cap": -1}, "rake_cap: expected"),
        ({"locks": [{"line": "check"}]}, "lock 1: give either a strategy"),
        ({"locks": [{"strategy": {"check": "AX"}}]}, "lock 1: strategy: cannot read 'AX'"),
        ({"max_bets": -1}, "max_bets: expected"),
    ],
)
@pytest.mark.parametrize("command", ["solve", "sizing"])
def test_a_bad_field_is_named(write, command, changes, cause):
    assert cause in refusal(command, write(POLAR | changes))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not valid JSON"), ("[]", "one JSON object"), ("[" * 100_000, "not valid JSON")],
    ids=["empty", "list", "deep"],
)
def test_a_file_that_is_no_spot_is_refused(write, text, cause):
    assert cause in refusal("solve", write(text))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--accuracy", "nan"], "--accuracy"),
        (["--rule", "magic"], "dcfr"),
        (["--line", "bet 7"], "check, bet 6000"),
        (["--line", "check,check"], "--cards"),
        (["--line", "check,check", "--cards", "Kd"], "--cards"),
        (["--memory", "0.0001"], "MB of memory"),
    ],
)
def test_a_bad_option_is_named(write, options, cause):
    assert cause in refusal("solve", write(TURN), *options)


def test_sizing_lists_every_subset_with_the_root_first(write):
    path = write(POLAR | {"stack": 18_000, "bets": [0.5, 1, "all-in"], "raises": [1], "max_bets": 2})
    root, *others = report("sizing", path, "--workers", 1)["nodes"]
    assert (root["line"], root["player"], root["chosen"]) == ([], "oop", ["all-in"])
    assert [subset["sizes"] for subset in root["subsets"]] == [["all-in"], [1], [0.5]]
    assert root["subsets"][1]["ev_loss"] == pytest.approx(12.5, abs=0.1)
    assert (others[0]["line"], others[0]["player"]) == (["check"], "ip")
    assert "chosen" in bluffr("sizing", path, "--player", "oop", "--bets", 2)[1]
