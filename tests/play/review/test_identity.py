import io

import pytest

from play.review import importing
from play.review.models import Entry, GradedDecision, Mark
from tests.engine.histories.samples import ACPC, CASH, PHH, read

TABLES = [("ann", "bob"), ("bob", "ann"), ("ann", "cy"), ("dee", "eve")]
# In each the button folds, so the first name wins half a big blind.
OBSERVED = "".join(
    f"STATE:{number}:f:AsKs|7d2c:50|-50:{one}|{other}\n" for number, (one, other) in enumerate(TABLES)
)


def sides(player):
    return list(player.entries.order_by("pk").values_list("opponent", "net"))


@pytest.fixture
def answer(signed_in, player):
    def send(**fields):
        return signed_in.post(
            f"/hands/import/{player.uploads.latest('pk').pk}/answer/", fields, follow=True
        ).text

    return send


def test_an_unclear_file_adds_nothing_until_its_owner_says_who_they_are(upload, player, answer):
    assert "Who are you" in upload(OBSERVED).text
    assert player.uploads.get().question["names"][:2] == [["ann", 3], ["bob", 2]]
    assert "Who are you" in answer(name="nobody at all")
    assert sides(player) == []

    page = answer(name="BOB")
    assert sides(player) == [("ann", -50), ("ann", 50)]
    assert "2 hands added</a>, with you as bob" in page
    assert "2 left out because you are not in them" in page
    assert not player.uploads.get().path.exists()


def test_an_answer_is_remembered_for_its_site_until_it_is_forgotten(upload, signed_in, player, answer):
    upload(OBSERVED)
    answer(name="bob")
    assert "2 hands added" in upload(OBSERVED.replace("AsKs", "QsJs")).text.split("<section")[1]
    assert (
        "Who are you at Elsewhere?" in upload(PHH.replace("river_rat", "bob") + '\nvenue = "Elsewhere"').text
    )
    assert "Who are you" not in answer(none="")

    signed_in.post(f"/hands/import/names/{player.screen_names.get().pk}/forget/")
    assert "Who are you" in upload(OBSERVED.replace("AsKs", "9s8s")).text


def test_the_player_dealt_to_is_also_found_in_the_files_other_hands(upload, player):
    first, _, rest = CASH.partition("Dealt to")
    upload(first + rest.partition("\n")[2])
    assert sorted(sides(player)) == [("river_rat", 212), ("river_rat", 9992)]
    assert (player.uploads.get().added, player.uploads.get().known) == (2, 0)


def test_a_regular_who_is_in_every_hand_is_not_taken_for_somebody_with_another_name(upload, player):
    upload(ACPC, screen_name="south")
    assert "Who are you" in upload("".join(OBSERVED.splitlines(True)[:3])).text
    assert player.hands.count() == 3


def test_a_restart_does_not_change_the_question(player, monkeypatch):
    monkeypatch.setattr(importing, "_BATCH", 2)
    importing.accept(player, io.BytesIO("".join(reversed(OBSERVED.splitlines(True))).encode()), "a.log", "")
    while importing.import_some(seconds=0):
        while importing._running:
            importing._running.popitem()[1].file.close()
    assert (player.uploads.get().question["hands"], sides(player)) == (4, [])


def test_importing_again_with_the_right_name_corrects_the_seat(upload, signed_in, player):
    upload(OBSERVED, screen_name="ann")
    entry = player.entries.earliest("pk")
    Entry.objects.filter(pk=entry.pk).update(note="mine", mark=Mark.BLUNDER, grading=Entry.Grading.DONE)
    GradedDecision.objects.create(entry=entry, player=player, number=0, mark=Mark.BLUNDER, loss=1, detail={})

    page = upload(OBSERVED, screen_name="bob").text
    assert "2 corrected to the side of bob" in page
    assert "1 of those left out is in your list from an earlier import" in page
    signed_in.post(f"/hands/import/{entry.upload_id}/remove/")
    assert sides(player) == [("ann", -50), ("ann", 50)]
    entry.refresh_from_db()
    assert (entry.note, entry.mark, entry.graded.count(), entry.luck_net is None) == ("mine", None, 0, False)
    assert (entry.hand.seat, entry.hand.hole, entry.hand.net) == (1, "7d2c", -50)


def test_only_a_name_given_for_the_file_overrules_a_stored_seat(upload, player):
    upload(CASH, screen_name="river_rat")
    before = sides(player)
    assert "2 already here" in upload(CASH).text
    assert sides(player) == before
    assert not player.screen_names.exists()  # The cards were dealt to somebody else.


def test_a_pasted_hand_asks_who_you_are(signed_in, player):
    text = ACPC[ACPC.index("STATE") :].splitlines()[0]
    assert set(signed_in.post("/hands/paste/", {"text": text}).context["choices"]) == {"north", "south"}
    response = signed_in.post("/hands/paste/", {"text": text, "screen_name": "south"})
    assert (response.url, sides(player)) == (f"/hands/{player.entries.get().pk}/", [("north", 400)])


@pytest.mark.parametrize("name", ["phh", "pokerstars"])
def test_an_export_carries_the_seat_that_was_chosen(upload, download, name):
    upload(ACPC, screen_name="south")
    assert [one.names[one.hero] for one in read(download("/hands/export/", format=name))] == ["south"] * 3
