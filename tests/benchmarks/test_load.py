import pytest
import typer
from typer.testing import CliRunner

from benchmarks import load
from benchmarks.rig.visitor import Habits


def test_tables_past_the_limit_are_turned_away_and_the_rest_play(monkeypatch):
    monkeypatch.setitem(load.ONE_ADDRESS, "BLUFFR_SOCKETS", "4")
    result = load.run_load(tables=7, seconds=5, habits=Habits(pause=(0.05, 0.1), retry=1))
    assert (result["errors"], result["losses"]) == ([], [])
    assert (result["seated"], result["turned_away"]) == (4, 3)
    assert result["actions"] >= 4
    assert 0 < result["reply_median_ms"] <= result["reply_p95_ms"]


@pytest.mark.parametrize(
    "options", ["--tables 5001", "--minutes 31", "--minutes nan", "--minutes 16 --tables 1 --tables 2"]
)
def test_a_run_past_the_bounds_is_refused(options):
    app = typer.Typer()
    app.command()(load.main)
    assert CliRunner().invoke(app, options).exit_code == 2
