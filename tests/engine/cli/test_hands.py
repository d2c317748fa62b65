import json

import pytest

from engine.cli.app import run
from tests.engine.histories.samples import CASH, FILES, PHH, SITES, read


@pytest.fixture
def hands(capsys):
    def call(*arguments):
        with pytest.raises(SystemExit) as exit:
            run({}, ["hands", *map(str, arguments)])
        return exit.value.code, *capsys.readouterr()

    return call


def test_json_lists_hands_in_their_own_money_and_what_was_skipped(hands, tmp_path):
    omaha = tmp_path / "omaha.phh"
    omaha.write_text(PHH.replace("NT", "PO"), encoding="utf-8")
    status, out, _ = hands(FILES / "hand.phh", omaha, "--json")
    players = [
        {"name": "Zoë", "position": "big_blind", "cards": "9s8s", "net": 2.25},
        {"name": "river_rat", "position": "button", "cards": None, "net": -2.5},
    ]
    assert status == 0
    assert json.loads(out) == {
        "hands": [{"big_blind": 1, "board": "Ts7h2dKc", "players": players}],
        "skipped": [{"file": str(omaha), "line": 1, "reason": "not no-limit hold'em: the variant is PO"}],
    }


def test_the_table_sums_each_player(hands):
    status, out, _ = hands(FILES / "match.log")
    assert status == 0
    assert ["north", "3", "19650", "+196.5"] in [line.split() for line in out.splitlines()]


@pytest.mark.parametrize("to", ["phh", "pokerstars"])
def test_conversion_keeps_the_rake_and_the_cards(hands, to):
    assert read(hands(FILES / "cash.txt", "--to", to)[1]) == read(CASH)


def test_one_hand_is_phh_and_several_are_phhs(hands):
    assert hands(FILES / "hand.phh", "--to", "phh")[1].startswith("variant")
    assert hands(FILES / "cash.txt", "--to", "phh")[1].startswith("[1]\n")


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "cannot read"), ("", "empty"), ("Full Tilt Poker Game #1", "Full Tilt")]
)
def test_a_file_that_is_no_history_exits_2_with_one_line(hands, tmp_path, content, cause):
    path = tmp_path / "file"
    if content is not None:
        path.write_text(content)
    status, out, error = hands(path, "--json")
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_hands_of_bigger_tables_come_only_with_any_table(hands):
    path = FILES / "sites/winamax.txt"
    plain = json.loads(hands(path, "--json")[1])
    assert (len(plain["hands"]), plain["skipped"][0]["reason"]) == (1, "not heads-up: 4 players")
    every = json.loads(hands(path, "--json", "--any-table")[1])
    assert (every["hands"][1:], every["skipped"]) == (plain["hands"], [])
    assert every["hands"][0]["players"] == [
        {"name": "river_rat", "position": "big_blind", "cards": None, "net": 14},
        {"name": "Zoë", "position": "button", "cards": "QsJs", "net": -15},
    ]


def test_a_missing_second_file_leaves_no_half_of_a_document(hands, tmp_path):
    assert hands(FILES / "cash.txt", tmp_path / "missing", "--json")[:2] == (2, "")


def test_workers_give_what_one_process_gives(hands, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.cli.hands._HANDS_PER_JOB", 3)
    (tmp_path / "mixed").write_text("\n\n".join(SITES.values()) + "\n\n" + CASH[:200], encoding="utf-8")
    alone, together = (
        hands(tmp_path / "mixed", "--any-table", "--json", "--workers", count)[1] for count in (1, 2)
    )
    assert together == alone
    assert [len(items) for items in json.loads(alone).values()] == [2 * len(SITES), 1]
