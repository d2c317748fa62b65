import re

import pytest
from django.contrib.auth.models import Permission

from engine.blueprint.file import default_blueprint_path
from play.versions import blueprints, evaluating
from play.versions.models import Change, Evaluation, Version

LIST = "/admin/versions/version/"


def cells(page, name):
    row = next(row for row in page.split("<tr>") if f">{name}</a>" in row)
    found = re.findall(r'<t[dh] class="field-(\w+)[^>]*>(.*?)</t[dh]>', row, re.DOTALL)
    return dict(found)


def test_the_list_shows_each_version(first, second, administrator, player, finished_hand):
    for _ in range(2):
        finished_hand(player, blueprint="first")
    finished_hand(player, blueprint="first", opponent="maniac")
    page = administrator.get(LIST).text
    row = cells(page, "first")
    assert 'alt="True"' in row["live"]
    assert 'alt="False"' in cells(page, "second")["live"]
    assert (row["hands_played"], cells(page, "second")["hands_played"]) == ("2", "0")
    assert (row["abstraction_version"], row["iteration_count"], row["situation_count"]) == (
        "2",
        "1,234",
        "5,678",
    )
    assert "0.5, 1, 2<br>re-raise 1" in row["sizes"]
    assert row["file_size"] == f"{first.size / 1024:.1f}\xa0KB"
    assert first.checksum in row["short_checksum"]
    assert "2026-01-02" in row["date"]


def test_a_page_shows_the_charts_and_what_changed(second, administrator):
    context = administrator.get(f"{LIST}{second.pk}/change/?depth=50").context
    opening, _, facing_raise, facing_three_bet = context["charts"]
    assert [(one["name"], one["to"], one["probability"]) for one in opening["options"]] == [
        ("raise half pot", 200, 1)
    ]
    assert opening["cells"] == [[1]] * 169
    assert opening["change"]["overall"] == [0, -1, 1]
    assert (facing_raise["title"], facing_three_bet["title"]) == (
        "Big blind, facing a raise to 2",
        "Button, facing a 3-bet to 6",
    )
    assert (context["depth"], context["facts"]) == (50, [])


def test_a_different_abstraction_is_listed_as_a_change(second, administrator, ship):
    ship(default_blueprint_path())
    facts = administrator.get(f"{LIST}{second.pk}/change/?depth=nonsense").context["facts"]
    assert ("Abstraction", "v2", "v4") in facts
    assert ("First bets", "0.5, 1, 2", "0.333, 0.5, 0.75, 1.25, 2") in facts


def test_the_live_version_is_compared_with_nothing(first, administrator):
    page = administrator.get(f"{LIST}{first.pk}/change/")
    assert [chart["change"] for chart in page.context["charts"]] == [None] * 4
    assert "What changed" not in page.text


def test_only_one_selected_version_is_made_live(first, second, administrator):
    form = {"action": "make_live", "_selected_action": [first.pk, second.pk]}
    assert "select one" in administrator.post(LIST, form, follow=True).text
    administrator.post(LIST, form | {"_selected_action": [second.pk]})
    assert blueprints.live_name() == "second"


def test_nobody_edits_a_version_or_the_log(first, administrator):
    change = f"/admin/versions/change/{Change.objects.first().pk}"
    for address in (f"{LIST}{first.pk}/change/", f"{change}/change/", f"{change}/delete/"):
        assert administrator.post(address, {"name": "other", "post": "yes"}).status_code == 403


@pytest.mark.parametrize("role", ["player", "staff", "viewer"])
def test_it_takes_the_permission_to_change_anything(second, signed_in, player, role):
    player.is_staff = role != "player"
    player.save()
    if role == "viewer":
        player.user_permissions.add(Permission.objects.get(codename="view_version"))
    evaluating.start_evaluation(Version.objects.get(name="first"))
    refusal = 302 if role == "player" else 403
    for address in (LIST, f"{LIST}{second.pk}/change/", f"{LIST}progress/{Evaluation.objects.get().pk}/"):
        assert signed_in.get(address).status_code == (200 if role == "viewer" else refusal)
    for address in ("add/", f"{second.pk}/act/", f"{second.pk}/delete/"):
        assert signed_in.post(LIST + address, {"make_live": "", "post": "yes"}).status_code == refusal
    signed_in.post(LIST, {"action": "make_live", "_selected_action": [second.pk]})
    assert (blueprints.live_name(), Version.objects.count()) == ("first", 2)
