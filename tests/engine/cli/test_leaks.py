import pytest

from tests.engine.cli.running import bluffr, refusal, report
from tests.engine.leaks.players import RIVAL, history


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("leaks") / "hands.txt"
    path.write_text(history(), encoding="utf-8")
    return path


def test_an_opponent_is_reported_on_and_a_repeated_hand_counts_once(file):
    found = report("leaks", file, file, "--player", RIVAL)
    (leak,) = found["leaks"]
    assert found["hands"] == 300
    assert (leak["street"], leak["description"][:9]) == ("preflop", "They fold")
    assert leak["bb_per_100"] > leak["margin"] > 0


def test_the_files_own_player_is_the_default(file):
    assert bluffr("leaks", file)[:2] == (0, "No leak stands out from luck in 300 hands.\n")


def test_too_few_hands_says_how_many_more(tmp_path):
    (path := tmp_path / "few.txt").write_text(history(30), encoding="utf-8")
    assert "needs 200, which is 170 more" in bluffr("leaks", path)[1]
    assert report("leaks", path) == {"hands": 30, "more_hands_needed": 170, "leaks": [], "spots": []}
    assert "nobody is called 'hero'; the files have hands of" in refusal("leaks", path, "--player", "hero")
