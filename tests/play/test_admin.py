from django.contrib.auth.models import Permission
from django.urls import reverse

from play.accounts.access import PASSWORD_BACKEND
from play.models import Player

PLAYERS = "/admin/play/player/"


def test_a_guest_is_asked_to_log_in_without_a_warning(client, db):
    client.get("/")
    page = client.get("/admin/", follow=True).text
    assert ('name="password"' in page, "You are authenticated as" in page) == (True, False)


def test_a_player_is_told_that_the_account_may_not_administer(signed_in, player):
    assert f"You are authenticated as {player.username}" in signed_in.get("/admin/", follow=True).text
    assert 'href="/admin/"' not in signed_in.get("/settings/").text


def test_an_administrator_finds_the_way_from_any_page(administrator):
    assert 'href="/admin/"' in administrator.get("/settings/").text


def test_a_superuser_lets_a_player_see_the_versions(administrator, player):
    viewing = Permission.objects.get(codename="view_version")
    administrator.post(f"{PLAYERS}{player.pk}/change/", {"is_staff": "on", "user_permissions": [viewing.pk]})
    administrator.force_login(player, PASSWORD_BACKEND)
    assert administrator.get("/admin/versions/version/").status_code == 200


def test_guests_are_not_listed_and_nobody_is_deleted(administrator, player):
    Player.objects.create(username="guest:1", is_guest=True)
    assert {each.username for each in administrator.get(PLAYERS).context["cl"].result_list} == {
        "root",
        player.username,
    }
    assert administrator.post(f"{PLAYERS}{player.pk}/delete/", {"post": "yes"}).status_code == 403


def test_staff_cannot_raise_their_own_rights(signed_in, player):
    Player.objects.filter(pk=player.pk).update(is_staff=True)
    player.user_permissions.set(Permission.objects.all())
    assert signed_in.post(f"{PLAYERS}{player.pk}/change/", {"is_superuser": "on"}).status_code == 403


def test_a_page_without_an_icon_of_its_own_gets_the_logo(client, db):
    assert client.get("/favicon.ico", follow=True)["Content-Type"] == "image/svg+xml"


def test_the_only_administrator_cannot_give_up_their_rights(administrator, player):
    page = f"{PLAYERS}{Player.objects.get(username='root').pk}/change/"
    for kept in ("is_staff", "is_superuser"):
        assert "only administrator must keep" in administrator.post(page, {kept: "on"}).text
    assert "only administrator" in administrator.post(reverse("review:data")).text
    Player.objects.filter(pk=player.pk).update(is_staff=True, is_superuser=True)
    administrator.post(page, {})
    assert Player.objects.get(is_superuser=True) == player
