import json
import signal
import subprocess
import time

import pytest

from engine.blueprint.file import read_blueprint
from engine.blueprint.training import load_checkpoint
from tests.engine.cli.running import refusal, report


@pytest.mark.parametrize("method", [(), ("--method", "mccfr")])
def test_kuhn_reports_its_value_and_exploitability(method):
    result = report("train", "--game", "kuhn", "--iterations", 200_000, *method)
    assert result["iterations"] == 200_000
    assert result["value"] == pytest.approx(-1 / 18, abs=0.002)
    assert 0 < result["exploitability"] < 0.01


def test_a_killed_run_resumes_and_ctrl_c_keeps_what_it_has(bluffr_command, tmp_path):
    out, checkpoint = tmp_path / "mine.safetensors", tmp_path / "mine.safetensors.checkpoint"
    arguments = [
        "train",
        "--abstraction",
        "v2",
        "--minutes",
        "10",
        "--workers",
        "1",
        "--out",
        str(out),
        "--json",
    ]

    def run_until_saved(stop_with, *extra):
        before = checkpoint.exists() and checkpoint.stat().st_mtime_ns
        with subprocess.Popen([*bluffr_command, *arguments, *extra], stdout=subprocess.PIPE) as process:
            while (
                process.poll() is None and (checkpoint.exists() and checkpoint.stat().st_mtime_ns) == before
            ):
                time.sleep(0.05)
            process.send_signal(stop_with)
            return process.stdout.read()

    run_until_saved(signal.SIGKILL)
    at_kill = load_checkpoint(checkpoint, "v2").progress.iterations
    assert "--resume" in refusal(*arguments)

    result = json.loads(run_until_saved(signal.SIGINT, "--resume"))
    assert result.keys() == {"iterations", "situations", "seconds"}
    assert read_blueprint(out).iterations == result["iterations"] > at_kill > 0


def test_a_finished_run_can_be_hardened_without_more_self_play(tmp_path):
    out = tmp_path / "mine.safetensors"
    arguments = ("train", "--abstraction", "v2", "--workers", 2, "--out", out)
    report(*arguments, "--iterations", 2000)
    plain = read_blueprint(out)
    report(*arguments, "--resume", "--harden", 0.005)

    hardened = read_blueprint(out)
    assert hardened.iterations == plain.iterations == 2000
    assert "hardened" in hardened.description.method
    assert (hardened.strategy != plain.strategy).any()


def test_a_run_of_mccfr_resumes_only_by_mccfr(tmp_path):
    arguments = ("train", "--abstraction", "v2", "--workers", 2, "--out", tmp_path / "mine.safetensors")
    report(*arguments, "--method", "mccfr", "--iterations", 2000)
    assert "--method mccfr, not vector" in refusal(*arguments, "--resume", "--iterations", 3000)
    assert report(*arguments, "--method", "mccfr", "--resume", "--iterations", 3000)["iterations"] == 3000
    assert "MCCFR" in read_blueprint(tmp_path / "mine.safetensors").description.method


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--minutes", "nan", "--out", "x"], "--minutes"),
        (["--minutes", "1", "--harden", "0", "--out", "x"], "--harden must be"),
        (["--harden", "1", "--out", "x"], "say how long to train"),
        (["--game", "kuhn", "--iterations", "9", "--harden", "1"], "for hold'em"),
        (["--minutes", "1", "--out", "no/such/folder"], "folder does not exist"),
        (["--minutes", "1", "--out", "x", "--abstraction", "v9"], "unknown abstraction"),
        (["--game", "kuhn", "--iterations", "9", "--method", "deep"], "'vector', 'mccfr'"),
    ],
)
def test_bad_input_is_refused_before_training(arguments, cause):
    assert cause in refusal("train", *arguments)
