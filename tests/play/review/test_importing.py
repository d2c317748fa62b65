import gzip
import io
from unittest.mock import Mock

import pytest
from django.utils.html import escape
from pokerkit import HandHistory

from engine.histories import archives
from engine.histories.pokerstars_writer import write_hand
from play.compute.capacity import BusyError, capacity
from play.review import importing, reading
from play.review.models import Entry, Upload
from tests.engine.histories.samples import (
    ACPC,
    CASH,
    FIRST_CASH,
    PHH,
    SITES,
    TOURNAMENT,
    changed,
    random_record,
    read,
)


def sides(player):
    return list(player.entries.order_by("pk").values_list("opponent", "seat", "net"))


def test_imported_hands_are_listed_from_the_side_that_was_dealt_to(upload, player, listed):
    assert "2 hands added" in upload(CASH).text
    assert sides(player) == [("river_rat", 0, 9992), ("river_rat", 1, 212)]
    assert len(listed(kind="imported")) == 2
    assert not Upload.objects.get().path.exists()


def test_a_screen_name_chooses_the_side(upload, player):
    upload(ACPC, screen_name="SOUTH")
    assert sides(player) == [("north", 1, 400), ("north", 0, -20000), ("north", 1, -50)]
    assert "left out because south is not in them" in upload(CASH, screen_name="south").text


def test_without_a_name_the_only_player_who_is_in_every_hand_is_taken(upload, player):
    assert "with you as south" in upload(ACPC.replace("north", "east", 1)).text
    assert [opponent for opponent, *_ in sides(player)] == ["east", "north", "north"]


def test_importing_twice_adds_nothing_in_any_format(upload, player, finished_hand, download):
    finished_hand(player)
    upload(CASH + "\n" + CASH)
    upload(ACPC, screen_name="south")
    assert "2 already here" in upload(gzip.compress(CASH.encode("utf-16"))).text
    for name in ("phh", "pokerstars"):
        assert "6 already here" in upload(download("/hands/export/", format=name)).text
    assert player.hands.count() == 6


def test_skipped_hands_are_shown_with_their_lines_as_text(upload, player):
    page = upload(changed(CASH, "Hold'em No Limit (€", "<i>Razz</i> (€"), name="<u>.txt").text
    assert "Line 33: not no-limit hold&#x27;em: &lt;i&gt;Razz" in page
    assert "<u>" not in page
    assert "no hands found" in upload("a shopping list").text
    assert player.hands.count() == 1


def test_a_file_too_large_once_unpacked_is_refused_whole(upload, player, monkeypatch):
    monkeypatch.setattr(archives, "SIZE_LIMIT", 50_000)
    response = upload(gzip.compress(CASH.encode() * 100))
    assert (response.status_code, player.hands.count(), player.uploads.count()) == (400, 0, 0)
    assert "larger than the limit" in response.text


def test_an_account_holds_only_so_many(upload, player, monkeypatch):
    monkeypatch.setattr(importing, "MOST_HANDS", 3)
    upload(CASH)
    assert "at most 3 imported hands" in upload(TOURNAMENT).text
    assert player.hands.count() == 2


def test_an_import_goes_on_after_a_restart(player, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH", 10)
    text = "".join(write_hand(random_record(seed)) for seed in range(35))
    job = importing.accept(player, io.BytesIO(text.encode()), "hands.txt", "")
    importing.import_some(seconds=0)
    assert player.hands.count() == 10

    importing._running.popitem()[1].file.close()
    while importing.import_some(seconds=0):
        pass
    job.refresh_from_db()
    assert (job.done, job.added, job.known, player.hands.count()) == (True, 35, 0, 35)


@pytest.mark.parametrize("busy", [False, True])
def test_hands_that_are_read_ahead_are_stored_as_any_others(player, stranger, monkeypatch, busy):
    text = "".join(write_hand(random_record(seed)) for seed in range(40)) + FIRST_CASH[:300]

    def stored(owner):
        importing.wait_for(importing.accept(owner, io.BytesIO(text.encode()), "hands.txt", ""), 60)
        rows = owner.entries.order_by("pk")
        columns = "hand__fingerprint", "seat", "net", "luck_net", "events", "hand__original__record"
        return list(rows.values_list(*columns)), owner.uploads.get().reasons

    alone = stored(player)
    monkeypatch.setattr(reading, "_RUN", 3)
    monkeypatch.setattr(capacity.turns, "cores", 2)
    if busy:
        monkeypatch.setattr(capacity.turns, "join", Mock(side_effect=BusyError))
    assert stored(stranger) == alone
    assert (len(alone[0]), len(alone[1])) == (40, 1)


def test_multiway_hands_do_not_crowd_out_the_reasons_that_matter(upload, player):
    multiway = changed(SITES["pokerstars"].split("\n\n\n\n")[0], "small: folds", "small: calls $2.50")
    page = upload(f"{multiway}\n\n" * 250 + FIRST_CASH[:300]).content.decode()
    assert ("251 skipped" in page, page.count("not heads-up:"), page.count("cut off")) == (True, 10, 1)


def test_removing_an_import_removes_only_its_hands(upload, signed_in, player):
    upload(CASH)
    upload(PHH, screen_name="river_rat")
    signed_in.post(f"/hands/import/{player.uploads.earliest('pk').pk}/remove/")
    assert player.hands.get().board == "Ts7h2dKc"


def test_removing_a_file_keeps_the_hands_that_another_also_holds(upload, signed_in, player, listed):
    for text in (CASH, FIRST_CASH, FIRST_CASH + "\n\n" + TOURNAMENT):
        upload(text)
    first, second, third = player.uploads.order_by("pk")
    shared = player.entries.earliest("pk")
    signed_in.post(f"/hands/{shared.pk}/note/", {"note": "keep me"})

    page = signed_in.post(f"/hands/import/{first.pk}/remove/", follow=True).text
    assert "and 1 hand. 1 that another file also holds stays." in page
    assert "3 hands added" in page
    assert shared.pk in listed(upload=third.pk)
    signed_in.post(f"/hands/import/{third.pk}/remove/")
    assert list(player.entries.values_list("pk", "note")) == [(shared.pk, "keep me")]
    signed_in.post(f"/hands/import/{second.pk}/remove/")
    assert not player.hands.exists()


def test_a_pasted_hand_leads_to_its_replay_and_is_queued_for_grades(signed_in, player, listed):
    for _ in range(2):
        response = signed_in.post("/hands/paste/", {"text": "\r\n" + FIRST_CASH.replace("\n", "\r\n")})
        assert response.url == f"/hands/{player.entries.get().pk}/"
    assert player.entries.get().grading == Entry.Grading.QUEUED
    assert player.grading_requests.get().hands == 1
    assert "2 hands added" in signed_in.post("/hands/paste/", {"text": TOURNAMENT}, follow=True).text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "Paste a hand"),
        (FIRST_CASH[:400], "cut off"),
        ("</textarea>", "no hands found"),
        ("x" * 100_001, "too much"),
    ],
    ids=["empty", "cut", "markup", "long"],
)
def test_a_bad_paste_names_its_fault_and_is_not_lost(signed_in, player, text, cause):
    response = signed_in.post("/hands/paste/", {"text": text})
    assert (response.status_code, player.uploads.count()) == (400, 0)
    assert cause in response.context["paste_error"]
    assert f"{escape(text)}</textarea>" in response.text


@pytest.mark.parametrize("name", ["phh", "pokerstars"])
def test_an_export_of_a_filter_gives_back_what_was_imported(upload, download, name):
    upload(CASH + "\n" + TOURNAMENT)
    assert read(download("/hands/export/", format=name)) == read(CASH) + read(TOURNAMENT)
    assert read(download("/hands/export/", format=name, opponent="dozer")) == read(TOURNAMENT)


def test_pokerkit_replays_an_exported_hand_to_its_result(player, finished_hand, download):
    *_, state = HandHistory.loads(
        download(f"/hands/{finished_hand(player).pk}/export/", format="phh").decode()
    )
    assert state.payoffs == [-2.5, 2.5]
