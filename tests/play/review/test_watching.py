import os
import signal
import subprocess
import time

import pytest

from play.review.watching import WatchedFolder
from tests.engine.histories.samples import ACPC, CASH, FIRST_CASH, TOURNAMENT
from tests.play.client import TableClient

SUMMARY = CASH.rindex("*** SUMMARY ***")


@pytest.fixture
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("histories")


def write(path, text, age=0):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    os.utime(path, (time.time() - age,) * 2)


def added(watched):
    return [(news.path.name, news.added) for news in watched.catch_up()]


@pytest.mark.parametrize("age", [0, 60], ids=["busy client", "stalled client"])
def test_wherever_a_write_stops_each_hand_is_stored_once_and_whole(player, folder, age):
    watched = WatchedFolder(folder, player)
    for end in [100, len(FIRST_CASH) + 200, SUMMARY - 8, *range(SUMMARY, len(CASH), 23)]:
        write(folder / "table.txt", CASH[:end], age)
        added(watched)
        assert player.hands.count() <= (end > len(FIRST_CASH)) + (end > SUMMARY)
    write(folder / "table.txt", CASH + "\n\n", age)
    added(watched)
    assert list(player.hands.order_by("pk").values_list("net", "opponent_hole"))[1:] == [(212, "8c3c")]
    assert list(player.uploads.values_list("added", "known", "skipped")) == [(2, 0, 0)]


def test_starting_again_reads_only_what_has_changed(player, folder):
    write(folder / "2025" / "cash.txt", FIRST_CASH, 60)
    write(folder / "cup.txt", TOURNAMENT, 60)
    write(folder / ".hidden.txt", ACPC, 60)
    assert added(WatchedFolder(folder, player)) == [("cash.txt", 1), ("cup.txt", 2)]
    write(folder / "2025" / "cash.txt", CASH, 30)
    write(folder / "copy.txt", TOURNAMENT, 30)
    assert added(WatchedFolder(folder, player)) == [("cash.txt", 1), ("copy.txt", 0)]
    assert player.hands.count() == 4


def test_a_file_that_does_not_say_who_you_are_waits_for_a_name(player, folder):
    write(folder / "match.log", ACPC, 60)
    (news,) = WatchedFolder(folder, player).catch_up()
    assert (news.added, news.upload.question["hands"]) == (0, 3)
    assert added(WatchedFolder(folder, player, "south")) == [("match.log", 3)]


def test_the_command_feeds_a_running_site(server, bluffr_command, folder):
    with TableClient(server.url) as client:
        client.http.get("/accounts/sign-up/")
        account = {"username": "watcher", "password1": "a long password", "password2": "a long password"}
        client.http.post(
            "/accounts/sign-up/", data=account | {"csrfmiddlewaretoken": client.http.cookies["csrftoken"]}
        )
        write(folder / "table.txt", FIRST_CASH + "\n\n\n")
        command = [*bluffr_command, "watch", str(folder), "--user", "watcher"]
        with subprocess.Popen(command, env=server.environment, stdout=subprocess.PIPE, text=True) as watcher:
            try:
                assert watcher.stdout.readline().startswith("Watching")
                assert watcher.stdout.readline() == "table.txt: 1 hand added\n"
                write(folder / "new" / "cup.txt", TOURNAMENT + "\n\n")
                assert watcher.stdout.readline() == "cup.txt: 2 hands added\n"
            finally:
                watcher.send_signal(signal.SIGINT)
        assert watcher.returncode == 130
        assert "3 hands." in client.http.get("/hands/").text
