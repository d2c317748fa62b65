import json
import socket

import pytest

from engine.game.rules import CALL, FOLD
from tests.engine.arena.slumbot.mock_slumbot import PASSWORD, mock_slumbot
from tests.engine.cli.running import bluffr, refusal, report


class Watcher:
    hands = []

    def act(self, view, seed):
        if len(self.hands) == 25:
            raise KeyboardInterrupt
        return FOLD if view.betting.raises else CALL

    def observe(self, hand):
        self.hands.append(hand)


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr("engine.arena.slumbot.session.FIRST_PAUSE_SECONDS", 0)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "hands.jsonl"


def command(url, log, hands, agent="random"):
    return "slumbot", "--url", url, "--log", log, "--hands", hands, "--agent", agent


def test_the_report_covers_every_hand_logged_so_far(log):
    with mock_slumbot() as mock:
        report(*command(mock.url, log, 30, "bluffr-blueprint"))
        result = report(*command(mock.url, log, 30))
    assert (result["hands"], result["abandoned"], result["mismatches"], mock.violations) == (60, 0, 0, [])
    assert result["raw_bb_per_100"] == pytest.approx(sum(mock.results) / 60)
    assert 0 < result["margin"] < result["raw_margin"]
    assert [json.loads(line)["seat"] for line in log.read_text().splitlines()] == [0, 1] * 30


def test_frequencies_are_counted_for_each_player_by_street(log):
    with mock_slumbot() as mock:
        frequencies = report(*command(mock.url, log, 20, "always-call"))["frequencies"]
    ours, theirs = frequencies["agent"]["flop"], frequencies["slumbot"]["flop"]
    assert ours["check"] + ours["call"] == pytest.approx(1)
    assert theirs["bet"] * theirs["decisions"] == pytest.approx(ours["call"] * ours["decisions"])
    assert theirs["bet"] > 0


@pytest.mark.parametrize(
    ("faults", "abandoned", "refusals"),
    [
        ({("act", 3): "new token", ("new_hand", 4): "new token"}, 0, 0),
        ({("act", 3): "refuse"}, 0, 1),
        ({("act", 3): "refuse", ("act", 4): "refuse"}, 0, 2),
        ({("act", call): "refuse" for call in (3, 4, 5)}, 1, 3),
        ({("act", 3): 429, ("new_hand", 3): 429, ("new_hand", 4): 503}, 0, 0),
        ({("act", 3): 400, ("new_hand", 5): 401}, 1, 0),
        ({("act", 3): 502}, 1, 0),
        ({("act", 3): "nonsense"}, 1, 0),
        ({("act", 3): "silence"}, 1, 0),
    ],
)
def test_it_plays_on_through_faults_and_never_sends_a_move_twice(log, faults, abandoned, refusals):
    with mock_slumbot(faults) as mock:
        result = report(*command(mock.url, log, 8), "--timeout", 2)
    assert (result["hands"], result["abandoned"], result["refusals"]) == (8, abandoned, refusals)
    assert mock.violations == []
    assert not any(token in log.read_text() for token in mock.tokens)


def test_a_result_that_differs_from_ours_is_counted(log):
    with mock_slumbot({("act", call): "overpay" for call in range(50)}) as mock:
        assert report(*command(mock.url, log, 1, "always-call"))["mismatches"] == 1


def test_ctrl_c_reports_what_there_is_and_folded_cards_stay_unseen(log):
    with mock_slumbot() as mock:
        result = report(*command(mock.url, log, 100, f"{__name__}:Watcher"))
    assert (result["hands"], result["abandoned"]) == (25, 1)
    assert {(hand.public.actions[-1] == FOLD, hand.shown is None) for hand in Watcher.hands} == {
        (True, True),
        (False, False),
    }


def test_a_server_that_goes_down_for_good_ends_the_run_with_a_report(log):
    with mock_slumbot({("new_hand", call): 500 for call in range(4, 100)}) as mock:
        status, output, errors = bluffr(*command(mock.url, log, 10), "--json")
    assert (status, json.loads(output)["hands"]) == (1, 3)
    assert "gave up after 3 of 10 hands: HTTP 500" in errors


def test_logging_in(log, monkeypatch):
    with mock_slumbot() as mock:
        monkeypatch.setenv("SLUMBOT_PASSWORD", "wrong")
        assert "refused the login" in refusal(*command(mock.url, log, 2), "--username", "me")
        monkeypatch.setenv("SLUMBOT_PASSWORD", PASSWORD)
        assert report(*command(mock.url, log, 2), "--username", "me")["hands"] == 2
    assert (mock.calls["login"], len(mock.tokens)) == (2, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_that_was_cut_short_or_saved_by_an_editor_goes_on(log, encoding):
    with mock_slumbot() as mock:
        report(*command(mock.url, log, 4))
        log.write_bytes(log.read_text()[:-20].replace("\n", "\r\n").encode(encoding))
        assert report(*command(mock.url, log, 2))["hands"] == 5


def test_a_file_that_is_not_a_log_is_left_alone(log):
    log.write_text("my notes")
    with mock_slumbot() as mock:
        assert "line 1" in refusal(*command(mock.url, log, 2))
    assert (log.read_text(), mock.calls["new_hand"]) == ("my notes", 0)


def test_an_unreachable_server_gets_one_line(log):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/"
        assert "no connection" in refusal(*command(url, log, 2))
