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


def test_a_hand_is_graded_with_its_own_rake_and_antes(tmp_path):
    def loss(ante=0, rake=0):
        (tmp_path / "hand.phh").write_text(
            f"""variant = "NT"
            antes = [{ante}, {ante}]
            blinds_or_straddles = [50, 100]
            min_bet = 100
            starting_stacks = [{1000 + ante}, {1000 + ante}]
            finishing_stacks = [0, {2000 + 2 * ante - rake}]
            players = ["Ann", "Bob"]
            actions = ["d dh p1 3c2d", "d dh p2 AsAd", "p2 cbr 1000", "p1 cc",
                "d db Kh9s7d", "d db Jc", "d db 8h"]"""
        )
        return report("grade", tmp_path / "hand.phh", "--player", "Ann")["hands"][0]["decisions"][0]["loss"]

    # The call has about 29% of a big blind more or less, and the shove is a little tighter or looser too.
    assert 0.25 < loss(rake=100) - loss() < 0.55
    assert 0.25 < loss() - loss(ante=50) < 0.55
