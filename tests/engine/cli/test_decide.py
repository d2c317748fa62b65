import json
import subprocess

import pytest

from tests.engine.cli.running import bluffr, refusal

ACES_FACING_A_SHOVE = '{"hole": "A♥ A♦", "actions": ["all-in"]}'


def test_each_line_is_answered_before_the_next_is_sent(bluffr_command):
    with subprocess.Popen(
        [*bluffr_command, "decide"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:

        def ask(line):
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        assert "Invalid JSON" in ask(b"\xff not json")["error"]
        assert "limit of 65,536 bytes" in ask(b"x" * 300_000)["error"]
        assert ask(ACES_FACING_A_SHOVE.encode())["choice"]["action"] == "call"
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(tmp_path, encoding):
    (tmp_path / "requests").write_bytes(
        f"{ACES_FACING_A_SHOVE}\r\n\r\n{ACES_FACING_A_SHOVE}".encode(encoding)
    )
    lines = bluffr("decide", tmp_path / "requests")[1].splitlines()
    assert [json.loads(line)["choice"]["to"] for line in lines] == [100, 100]


@pytest.mark.parametrize("arguments", [["decide", "no-such-file"], ["decide", "--colour"]])
def test_bad_usage_exits_2_with_one_line(arguments):
    assert arguments[-1] in refusal(*arguments)


def test_the_real_program_refuses_an_unknown_command_in_the_same_way(run_bluffr):
    result = run_bluffr("deal")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "deal" in result.stderr
