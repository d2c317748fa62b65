import json

import pytest

from engine.cli.app import run
from engine.game.rules import NOBODY
from engine.histories.acpc import log_line
from engine.opponents.model_file import load_network
from engine.opponents.reggie import Clone
from engine.opponents.self_play import play_seeded
from engine.opponents.styles import STYLES
from tests.engine.opponents.spots import view


@pytest.fixture
def clone(capsys):
    def call(*arguments):
        with pytest.raises(SystemExit) as stop:
            run({}, ["clone", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return call


@pytest.fixture(scope="module")
def hands():
    """Each hand with its players' names: a maniac against a nit."""
    seatings = [("maniac", "nit") if seed % 2 else ("nit", "maniac") for seed in range(400)]
    return [
        (play_seeded([STYLES[name] for name in names], seed), names) for seed, names in enumerate(seatings)
    ]


def write_log(path, hands, show_folded=True):
    lines = []
    for number, (hand, names) in enumerate(hands):
        holes = hand.holes if show_folded or hand.public.betting.folder == NOBODY else (None, None)
        nets = [hand.seen_by(seat).winnings for seat in range(2)]
        lines.append(log_line(number, hand.public, holes, nets, names))
    path.write_text("\n".join(lines))
    return path


def test_self_play_writes_the_model_that_it_reports(clone, tmp_path):
    status, out, _ = clone("--hands", 300, "--out", tmp_path / "model.json", "--json")
    report = json.loads(out)
    assert (status, report["parameters"]) == (0, 628)
    assert report["bytes"] == (tmp_path / "model.json").stat().st_size
    assert report["accuracy"] > report["majority_accuracy"]


def test_a_clone_takes_after_the_player_that_it_watched(clone, hands, tmp_path):
    files = write_log(tmp_path / "a.log", hands[:200]), write_log(tmp_path / "b.log", hands[200:])
    raises, decisions = {}, 0
    for option in ("--player", "--without"):
        _, out, err = clone("--from", *files, option, "maniac", "--out", tmp_path / "model.json", "--json")
        mix = Clone(load_network(tmp_path / "model.json")).act(view("Tc5d"), 0)
        raises[option] = sum(chance for action, chance in mix.items() if action > 0)
        decisions += json.loads(out)["decisions"]
        assert "warning" not in err
    assert raises["--player"] > 0.8 > 0.2 > raises["--without"]
    assert decisions == sum(len(hand.public.actions) for hand, _ in hands)


def test_only_known_cards_count_and_mostly_showdowns_earns_a_warning(clone, hands, tmp_path):
    _, out, err = clone("--from", write_log(tmp_path / "a.log", hands, show_folded=False), "--json")
    shown = [hand for hand, _ in hands if hand.public.betting.folder == NOBODY]
    assert json.loads(out)["decisions"] == sum(len(hand.public.actions) for hand in shown)
    assert "warning: 100% of these decisions come from hands that reached a showdown" in err


def test_without_json_it_prints_tables(clone):
    _, out, _ = clone("--hands", 100)
    assert all(words in out for words in ("majority accuracy", "log loss", "choice made", "not saved"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--from missing.log", "cannot read missing.log"),
        ("--from notes.txt", "found no heads-up no-limit hand"),
        ("--from a.log --player Maniac", "nobody called 'Maniac'"),
        ("--from a.log --player nit --hold-out players", "needs at least two"),
        ("--from a.log --out a.log", "would be overwritten"),
        ("--out nowhere/model.json", "no such folder"),
        ("--out .", "it is a folder"),
        ("a.log", "with --from"),
    ],
)
def test_bad_input_gets_one_line(clone, hands, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    write_log(tmp_path / "a.log", hands[:60])
    (tmp_path / "notes.txt").write_text("no poker here")
    status, out, err = clone(*arguments.split())
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err
