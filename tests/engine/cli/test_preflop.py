import pytest

from tests.engine.cli.running import bluffr, refusal, report


def test_push_or_fold_at_ten_big_blinds_is_the_known_chart():
    pushes = report("preflop", "--stack", 10, "--sizes", "push-fold")
    calls = report("preflop", "--stack", 10, "--sizes", "push-fold", "--line", "all-in")["strategy"]
    assert pushes["button_ev"] == pytest.approx(-0.0454, abs=1e-4)
    assert pushes["exploitability"] < 0.001
    assert (pushes["strategy"]["actions"], calls["actions"]) == (["fold", "raise 10"], ["fold", "call"])
    assert (pushes["strategy"]["frequencies"][1], calls["frequencies"][1]) == pytest.approx(
        (0.58, 0.37), abs=0.01
    )
    assert (calls["line"], calls["hands"]["AKs"], calls["hands"]["72o"]) == (["raise 10"], [0, 1], [1, 0])
    assert calls["values"]["72o"][1] < calls["values"]["72o"][0] == 0 < calls["values"]["AKs"][1]


def test_a_chart_prints_for_a_typed_size():
    status, output, _ = bluffr("preflop", "--ante", 0.1, "--line", "raise 2.7")
    assert (status, "Big blind after raise 2.7" in output, "AKs" in output) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--stack", 1001], "from 1 to 1,000"),
        (["--stack", "nan"], "from 1 to 1,000"),
        (["--ante", 100], "ante"),
        (["--line", "raise 1.5"], "smallest raise"),
        (["--line", "call, check"], "is over"),
        (["--line", "call, check, bet 2"], "is over"),
        (["--sizes", "two"], "--sizes"),
    ],
)
def test_an_impossible_chart_is_refused(arguments, cause):
    assert cause in refusal("preflop", *arguments)


def test_training_the_preflop_needs_a_number_of_solves(tmp_path):
    assert "--iterations" in refusal("train", "--game", "preflop", "--minutes", 1, "--out", tmp_path / "file")


def test_rake_costs_the_button_something_but_never_more_than_half_its_cap():
    plain, raked = (
        report("preflop", "--stack", 10, "--sizes", "push-fold", "--rake", rake, "--rake-cap", 0.5)[
            "button_ev"
        ]
        for rake in (0, 0.05)
    )
    assert 0 < plain - raked < 0.25
    assert "--rake must be" in refusal("preflop", "--rake", 5)
