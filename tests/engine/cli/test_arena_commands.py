import json
import re
import signal
import subprocess
import sys

import pytest

from engine.folders import PROJECT_ROOT
from tests.engine.cli.running import bluffr, refusal, report

MATCH = ("match", "--agent", "maniac", "--opponent", "nit", "--workers", 1)
SCORE_KEYS = {"hands", "bb_per_100", "margin", "seconds"}


def test_a_match_writes_its_log_and_plot(tmp_path):
    result = report(*MATCH, "--deals", 40, "--log", tmp_path / "log", "--plot", tmp_path / "plot.svg")
    assert result["hands"] == len((tmp_path / "log").read_text().splitlines()) == 80
    assert f"{result['bb_per_100']:+,.1f}" in (tmp_path / "plot.svg").read_text()
    assert f"{result['bb_per_100']:+,.1f}" in bluffr(*MATCH, "--deals", 40)[1]
    assert len(list(tmp_path.iterdir())) == 2


def test_a_failed_match_leaves_an_older_log_alone(tmp_path):
    (tmp_path / "log").write_text("older")
    refusal(*MATCH, "--deals", 10**9, "--log", tmp_path / "log")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


@pytest.mark.parametrize("opponent", ["always-call", "always-raise", "random"])
def test_the_blueprint_beats_the_baselines_beyond_the_margin(opponent):
    result = report("match", "--agent", "bluffr-blueprint-gto", "--opponent", opponent, "--deals", 20_000)
    assert result["bb_per_100"] > result["margin"] > 0


@pytest.mark.parametrize(("command", "count"), [(("bench",), 14), (("crowd", "--players", 20), 20)])
def test_a_field_gets_a_line_for_each_opponent_and_their_mean(command, count):
    result = report(*command, "--hands", 200)
    opponents = result["opponents"]
    assert result.keys() >= SCORE_KEYS
    assert len({opponent["name"] for opponent in opponents}) == count
    assert result["hands"] == sum(opponent["hands"] for opponent in opponents) == 200 * count
    assert result["bb_per_100"] == pytest.approx(
        sum(opponent["bb_per_100"] for opponent in opponents) / count
    )


def test_lbr_reports_its_worst_setting():
    result = report("lbr", "--agent", "always-call", "--hands", 20, "--workers", 1)
    assert result.keys() >= SCORE_KEYS
    assert result["bb_per_100"] == min(setting["bb_per_100"] for setting in result["settings"]) < 0


def test_agents_lists_the_public_names():
    names = {agent["name"] for agent in report("agents")["agents"]}
    assert names > {
        "bluffr",
        "bluffr-gto",
        "bluffr-blueprint",
        "bluffr-blueprint-gto",
        "random",
        "reggie",
        "maniac",
    }


def test_the_agent_in_the_manual_plays_from_the_current_folder(tmp_path, monkeypatch):
    example = re.search(r"```python\n(.*?)```", (PROJECT_ROOT / "docs/arena.md").read_text(), re.DOTALL)[1]
    (tmp_path / "my_agent.py").write_text(example + "print('loaded')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    result = report(
        "match", "--agent", "my_agent:PairPlayer", "--opponent", "always-call", "--deals", 300, "--workers", 1
    )
    assert result["bb_per_100"] > result["margin"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--deals", 0), "--deals"),
        (("--deals", 10**12), "the limit"),
        (("--deals", 5, "--stack", "nan"), "the stack"),
        (("--deals", 5, "--stack", 1001), "the stack"),
        (("--deals", 5, "--agent", "nobody"), "unknown agent"),
        (("--deals", 5, "--agent", f"bluffr:blueprint={__file__}"), "test_arena_commands.py"),
        (("--deals", 5, "--log", "no/such/folder/log"), "cannot write"),
        (("--deals", 5, "--plot", "."), "cannot write"),
    ],
)
def test_bad_input_gets_one_line(options, cause):
    assert cause in refusal(*MATCH, *options)


def test_ctrl_c_reports_the_hands_so_far():
    command = [
        sys.executable,
        "-c",
        "from engine.cli.app import run; run({})",
        *MATCH[:5],
        "--deals",
        "400000",
    ]
    with subprocess.Popen(
        [*command, "--workers", "2", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as match:
        assert "10%" in match.stderr.readline()
        match.send_signal(signal.SIGINT)
        output, errors = match.communicate()
    assert 80_000 <= json.loads(output)["hands"] < 800_000
    assert "Stopped early" in errors
