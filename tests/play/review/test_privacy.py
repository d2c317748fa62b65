import io
import json
import re
import zipfile
from urllib.parse import quote

import pytest
from django.apps import apps
from django.test import Client

from play.accounts.access import PASSWORD_BACKEND, create_guest
from play.models import Hand, Player, Table
from play.review import importing
from play.review.models import Entry, Share
from tests.engine.histories.samples import ACPC, CASH, read

READS = ("", "export/", "grades/", "ranges/")
CHANGES = ("star/", "note/", "share/", "grades/")


def statuses(client, hand):
    reads = {client.get(f"/hands/{hand.pk}/{tail}").status_code for tail in READS}
    fields = {"starred": "true", "note": "mine"}
    return reads | {client.post(f"/hands/{hand.pk}/{tail}", fields).status_code for tail in CHANGES}


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_nobody_can_see_export_or_change_anothers_hand(signed_in, stranger, finished_hand, listed, download):
    hand = finished_hand(stranger)
    assert statuses(signed_in, hand) == statuses(Client(), hand) == {404}
    assert listed() == []
    assert download("/hands/export/") == b""
    assert "AhKd" not in "".join(unzipped(download("/hands/data/download/")).values())
    assert signed_in.get("/hands/results/").context["hands"] == 0
    assert list(Entry.objects.values_list("starred", "note", "share")) == [(False, "", None)]


def test_a_visitor_is_asked_to_sign_in_whether_or_not_the_hand_exists(player, finished_hand, client):
    address = f"/hands/{finished_hand(player).pk}/"
    page = client.get(address)
    assert page.status_code == 404
    assert page.text.replace(quote(address, ""), "") == client.get("/hands/999/").text.replace(
        "%2Fhands%2F999%2F", ""
    )
    assert f'href="/accounts/sign-in/?next={quote(address, "")}"' in page.text
    form = {"username": "ada", "password": "a long password", "next": address}
    assert "Save note" in client.post("/accounts/sign-in/", form, follow=True).text


def test_nobody_can_reach_anothers_question_name_or_opponent(signed_in, stranger):
    asking = importing.accept(stranger, io.BytesIO(ACPC.encode()), "match.log", "")
    importing.accept(stranger, io.BytesIO(CASH.encode()), "cash.txt", "Zoë")
    while importing.import_some():
        pass
    assert signed_in.post(f"/hands/import/{asking.pk}/answer/", {"name": "north"}).status_code == 404
    assert signed_in.post(f"/hands/import/names/{stranger.screen_names.get().pk}/forget/").status_code == 404
    assert signed_in.get("/hands/opponent/?against=river_rat&site=PokerStars").status_code == 404
    for page in ("opponents/", "statistics/?split=opponent", "import/"):
        assert not re.search("river_rat|Zoë|north", signed_in.get(f"/hands/{page}").text)


def test_nobody_can_see_or_remove_anothers_import(signed_in, stranger, listed):
    theirs = importing.accept(stranger, io.BytesIO(CASH.encode()), "secret.txt", "")
    importing.import_some()
    assert signed_in.post(f"/hands/import/{theirs.pk}/remove/").status_code == 404
    assert "secret" not in signed_in.get("/hands/import/status/").text
    signed_in.post(f"/hands/grade/?upload={theirs.pk}")
    assert listed(upload=theirs.pk) == []
    assert list(stranger.entries.values_list("grading", flat=True)) == [Entry.Grading.NOT_ASKED] * 2


def test_a_hand_in_progress_is_invisible(signed_in, player, finished_hand, listed, download):
    done, seed = finished_hand(player), "5e" * 32
    hand = Hand.including_unfinished.create(
        player=player, seat=1, stacks=[10000, 10000], actions=[300], opponent_hole="QcQs", server_seed=seed
    )
    table = Table.objects.create(player=player, hand=hand)
    assert statuses(signed_in, hand) == {404}
    assert listed() == listed(position="button") == listed(grade="none") == [done.pk]
    assert len(read(download("/hands/export/"))) == len(read(download("/hands/export/", format="phh"))) == 1
    everything = "".join(unzipped(download("/hands/data/download/")).values())
    assert not any(secret in everything for secret in (seed, table.next_seed, "QcQs", player.password))


def test_a_share_link_is_read_only_hides_the_note_and_can_be_revoked(signed_in, player, finished_hand):
    hand, visitor = finished_hand(player), Client()
    assert not Share.objects.exists()
    signed_in.post(f"/hands/{hand.pk}/note/", {"note": "private thought"})
    link = signed_in.post(f"/hands/{hand.pk}/share/", follow=True).context["link"]

    page = visitor.get(link)
    assert page.context["data"]["frames"][-1]["scene"]["result"]["net"] == 250
    assert "private thought" not in page.text
    assert "no-store" in page["Cache-Control"]
    assert visitor.post(f"{link}grades/").status_code == signed_in.post(f"{link}grades/").status_code == 404

    signed_in.post(f"/hands/{hand.pk}/share/", {"revoke": ""})
    assert {visitor.get(link + tail).status_code for tail in READS} == {404}
    assert signed_in.post(f"/hands/{hand.pk}/share/", follow=True).context["link"] != link


def test_the_download_holds_settings_hands_and_notes(signed_in, player, finished_hand, upload, download):
    signed_in.post(f"/hands/{finished_hand(player).pk}/note/", {"note": "nice"})
    upload(CASH)
    upload(CASH, screen_name="Zoë")
    signed_in.post("/hands/ranges/limp/", {"text": "22+"})
    files = unzipped(download("/hands/data/download/"))
    account = json.loads(files["account.json"])
    assert account["player"]["username"] == "ada"
    assert account["screen_names"] == [{"site": "PokerStars", "name": "Zoë"}]
    assert account["assumed_ranges"] == {"limp": "22+"}
    last = json.loads(files["hands.jsonl"].splitlines()[-1])["review"]
    assert (last["also_in_uploads"], last["stake"]) == ([player.uploads.latest("pk").pk], "€0.10/€0.25")
    assert read(files["hands.phhs"])[1:] == read(CASH)
    assert [json.loads(line)["review"]["note"] for line in files["hands.jsonl"].splitlines()] == [
        "nice",
        "",
        "",
    ]


def test_deleting_the_account_takes_the_password_and_leaves_nothing(
    signed_in, player, stranger, finished_hand, upload, django_capture_on_commit_callbacks
):
    kept = finished_hand(stranger)
    signed_in.post(f"/hands/{finished_hand(player).pk}/share/")
    upload(CASH)
    upload(CASH, screen_name="Zoë")
    upload(ACPC)
    asking = player.uploads.latest("pk")
    signed_in.post("/hands/ranges/limp/", {"text": "22+"})
    waiting = importing.accept(player, io.BytesIO(CASH.encode()), "later.txt", "")
    assert signed_in.post("/hands/data/", {"confirmation": "delete"}).status_code == 400
    assert player.hands.count() == 3

    with django_capture_on_commit_callbacks(execute=True):
        signed_in.post("/hands/data/", {"confirmation": "a long password"})
    assert (list(Player.objects.all()), list(Hand.objects.all())) == ([stranger], [kept])
    assert [model for model in apps.get_app_config("review").get_models() if model.objects.exists()] == [
        Entry
    ]
    assert not waiting.path.exists()
    assert not asking.path.exists()


@pytest.mark.django_db
def test_a_guest_confirms_with_a_word(client):
    client.force_login(create_guest(), PASSWORD_BACKEND)
    assert client.post("/hands/data/", {"confirmation": ""}).status_code == 400
    client.post("/hands/data/", {"confirmation": "Delete"})
    assert not Player.objects.exists()
