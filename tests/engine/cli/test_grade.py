import pytest

from tests.engine.cli.running import bluffr, refusal, report

LOG = "STATE:0:r20000c:Th6h|AsAd/2c7d9s/Jc/3d:-20000|20000:Ann|Bob\nSTATE:1:f:KdKc|7h2c:50|-50:Bob|Ann\n"


@pytest.fixture
def log(tmp_path):
    (tmp_path / "match.log").write_text(LOG)
    return tmp_path / "match.log"


def test_each_decision_of_the_player_gets_a_loss_and_a_grade(log):
    graded = report("grade", log, "--player", "Ann")
    (call,), (fold,) = (hand["decisions"] for hand in graded["hands"])
    assert (call["street"], call["played"], call["best"], call["grade"]) == (
        "preflop",
        "call",
        "fold",
        "blunder",
    )
    assert 50 < call["loss"] < 120
    assert 0 < call["precision"] < 10
    assert (fold["played"], fold["loss"], fold["grade"]) == ("fold", 0, "best")
    assert graded["loss_bb_per_100"] == pytest.approx(100 * call["loss"] / 2)
    assert graded["margin"] > 0
    assert "blunder" in bluffr("grade", log, "--player", "Ann")[1]


def test_it_asks_whose_hands_to_grade_when_the_file_does_not_say(log, tmp_path):
    assert "--player; the files show the cards of 'Ann', 'Bob'" in refusal("grade", log)
    assert "no hand shows 'Cy'" in refusal("grade", log, "--player", "Cy")
    assert "missing" in refusal("grade", tmp_path / "missing")
