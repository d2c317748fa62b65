import pytest
from django.db import IntegrityError, connection, transaction

from engine.errors import InputError
from play import fairness
from play.models import Hand
from play.table import messages, service
from play.table.moves import open_question
from play.versions import blueprints, evaluating, switching
from play.versions.adding import add_upload
from play.versions.models import Change, Live, Version
from tests.play.versions.blueprint_files import write_file


def deal(player):
    commitment = fairness.commitment(service.find_table(player.pk).next_seed)
    return service.handle(
        player.pk, messages.DealHand(type="deal", commitment=commitment, client_seed="0" * 64)
    )


def delete(client, version):
    return client.post(f"/admin/versions/version/{version.pk}/delete/", {"post": "yes"}, follow=True)


def test_making_live_and_rolling_back_are_logged(first, second, press, administrator):
    assert "Roll back" not in administrator.get("/admin/versions/version/").text
    assert "second is live" in press("make_live", second).text
    assert blueprints.live_name() == "second"
    assert "Roll back to first" in administrator.get("/admin/versions/version/").text
    assert "Roll back to" not in press("roll_back", first).text
    assert blueprints.live_name() == "first"
    assert list(Change.objects.order_by("pk").values_list("event", "version", "replaced", "by"))[-2:] == [
        ("made live", "second", "first", "root"),
        ("rolled back", "first", "second", "root"),
    ]
    assert "Rolled back to" in administrator.get("/admin/versions/change/").text


def test_rolling_back_goes_on_backwards_and_never_to_a_withdrawn_version(first, second, press, tmp_path):
    third = add_upload([write_file(tmp_path, "third").read_bytes()], "root")
    for version in (second, third):
        press("make_live", version)
    assert "Roll back to first" in press("roll_back", second).text
    assert "Roll back to" not in press("roll_back", first).text
    press("make_live", third)
    assert switching.previous_version() == first


def test_a_hand_against_a_personality_holds_on_to_no_version(first, player):
    type(player).objects.update(opponent="maniac")
    assert deal(player).hand.blueprint == ""


def test_a_double_click_does_not_lose_the_way_back(first, second, press):
    press("make_live", second)
    press("make_live", second)
    assert switching.previous_version() == first


def test_a_damaged_file_is_not_made_live(second, press):
    second.path.write_bytes(b"damaged")
    page = press("make_live", second).text
    assert "missing or damaged" in page
    assert "Upload the file again" in page
    assert blueprints.live_name() == "first"


@pytest.mark.parametrize(
    "statement",
    [
        "INSERT INTO versions_live (id, version_id, chosen) VALUES (2, 'second', true)",
        "INSERT INTO versions_live (id, version_id, chosen) VALUES (1, 'second', true)",
        "DELETE FROM versions_live",
        "UPDATE versions_live SET version_id = NULL",
        "UPDATE versions_live SET version_id = 'nothing'",
        "DELETE FROM versions_version WHERE name = 'first'",
    ],
)
def test_the_database_itself_keeps_exactly_one_live(second, statement):
    def commit():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
            connection.check_constraints()

    with pytest.raises(IntegrityError):
        commit()
    assert Live.objects.get().version_id == "first"


def test_a_hand_finishes_on_the_version_that_it_began_with(second, player):
    hand = deal(player).hand
    switching.make_live(second, "root")
    table = service.handle(player.pk, messages.Act(type="act", hand=hand.pk, number=0, action="call"))
    assert (hand.blueprint, open_question(table).blueprint.name) == ("first", "first")
    Hand.including_unfinished.all().delete()
    assert deal(player).hand.blueprint == "second"


def test_the_api_follows_and_a_v2_blueprint_plays_its_own_sizes(db, home, client, tmp_path):
    assert client.get("/api/v1/blueprint").json()["abstraction_version"] == 4
    switching.make_live(
        add_upload([write_file(tmp_path, "raiser", raises=True).read_bytes()], "root"), "root"
    )
    request = {"hole": "Ah Kd", "board": "Td 9d 6h", "actions": ["raise 3", "call"], "search": False}
    answer = client.post("/api/v1/decide", request, "application/json").json()
    # The default's smallest bet would be a third of the pot.
    assert [(option["name"], option["to"]) for option in answer["options"]] == [("bet half pot", 3)]
    for reply in (answer, client.get("/api/v1/blueprint").json()):
        assert (reply["abstraction_version"], reply["bet_sizes"]) == (
            2,
            {"first": [0.5, 1, 2], "reraise": [1]},
        )


def test_the_live_version_cannot_be_deleted(first, administrator):
    assert "first is live" in delete(administrator, first).text
    with pytest.raises(InputError, match="is live"), transaction.atomic():
        Version.objects.all().delete()
    assert Version.objects.get().path.exists()


@pytest.mark.parametrize("finished", [True, False])
def test_a_version_that_a_hand_needs_cannot_be_deleted(
    first, second, administrator, player, finished_hand, finished
):
    finished_hand(player, blueprint="first") if finished else deal(player)
    switching.make_live(second, "root")
    assert "first is needed by 1 stored hand" in delete(administrator, first).text
    form = {"action": "delete_selected", "_selected_action": [first.pk], "post": "yes"}
    assert "first is needed by 1 stored hand" in administrator.post("/admin/versions/version/", form).text
    assert Version.objects.count() == 2


def test_an_unused_version_goes_with_its_file(second, administrator, django_capture_on_commit_callbacks):
    evaluating.start_evaluation(second)
    with django_capture_on_commit_callbacks(execute=True):
        assert "deleted successfully" in delete(administrator, second).text
    assert not second.path.exists()
    assert Change.objects.filter(event="deleted", version="second", by="root").exists()
    with pytest.raises(InputError):
        switching.make_live(second, "root")
