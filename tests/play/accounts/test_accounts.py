import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client
from django.utils import timezone

from play.models import Player
from tests.play.routes import all_paths, body_of

PASSWORD = "correct horse 7"


def sign_up(client, name):
    return client.post("/accounts/sign-up/", {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(client, name, password):
    return client.post("/accounts/sign-in/", {"username": name, "password": password})


def test_a_guest_keeps_hands_and_settings_on_signing_up(client, finished_hand):
    client.get("/")
    Player.objects.update(depth=40)
    hand = finished_hand(Player.objects.get(is_guest=True))
    assert "guest:" not in client.get("/accounts/sign-up/").text
    assert sign_up(client, "carol").status_code == 302
    assert client.post("/accounts/sign-out/").status_code == 302
    assert sign_in(client, "carol", PASSWORD).status_code == 302
    carol = client.get("/").context["user"]
    assert (carol.username, carol.is_guest, carol.depth, carol.hands.get()) == ("carol", False, 40, hand)


@pytest.mark.parametrize("name", ["ada", "ADA", "guest:1", "<b>", "a\0", ""])
def test_a_bad_or_taken_name_leaves_the_guest_as_they_were(client, player, name):
    client.get("/")
    assert sign_up(client, name).context["form"].errors["username"]
    assert client.get("/").context["user"].is_guest


@pytest.fixture
def unanswered(client, finished_hand):
    """A guest with a hand, who signed up as carol and never heard the answer."""
    cookie = client.get("/").cookies["bluffr_session"].value
    finished_hand(Player.objects.get(is_guest=True))
    sign_up(client, "carol")
    client.cookies["bluffr_session"] = cookie
    return client


def test_signing_up_twice_is_signing_up_once(unanswered):
    assert sign_up(unanswered, "carol").status_code == 302
    carol = unanswered.get("/").context["user"]
    assert (carol.username, carol.hands.count()) == ("carol", 1)


def test_a_second_name_does_not_quietly_make_an_empty_account(unanswered):
    assert "sign in with that name" in sign_up(unanswered, "caroline").text
    assert Player.objects.get().username == "carol"


def test_a_repeated_sign_up_needs_the_password(unanswered):
    form = {"username": "carol", "password1": "a wrong guess 1", "password2": "a wrong guess 1"}
    assert not unanswered.post("/accounts/sign-up/", form).context["user"].is_authenticated


def test_of_two_sign_ups_at_once_the_later_joins_the_earlier(client, db, monkeypatch):
    def sign_up_meanwhile(*_):
        Player.objects.update(username="carol", is_guest=False, password=first_hash)

    client.get("/")
    first_hash = make_password(PASSWORD)
    monkeypatch.setattr("play.accounts.views.seconds_to_wait", sign_up_meanwhile)
    sign_up(client, "carol")
    assert client.get("/").context["user"].password == first_hash


def test_signing_up_never_moves_a_guest_to_another_account(client, db):
    Player.objects.create_user("carol", password=PASSWORD)
    client.get("/")
    assert sign_up(client, "carol").context["user"].is_guest


def test_a_browser_whose_session_has_ended_is_told_so(unanswered):
    asked = unanswered.get("/accounts/who/")
    assert (asked.json(), list(asked.cookies)) == ({"player": None}, [])
    assert "You were signed out" in unanswered.get("/").text
    assert "You were signed out" not in Client().get("/").text


def test_what_is_wrong_with_a_password_stands_under_it(signed_in):
    form = {"username": "carol", "password1": "short", "password2": "short"}
    assert list(Client().post("/accounts/sign-up/", form).context["form"].errors) == ["password1"]
    form = {"old_password": "a long password", "new_password1": "short", "new_password2": "short"}
    assert list(signed_in.post("/accounts/password/", form).context["form"].errors) == ["new_password1"]


def test_a_changed_password_signs_other_browsers_out(signed_in, player):
    other = Client()
    sign_in(other, "ada", "a long password")
    assert other.get("/").context["user"] == player
    form = {"old_password": "a long password", "new_password1": PASSWORD, "new_password2": PASSWORD}
    assert signed_in.post("/accounts/password/", form).status_code == 302
    assert signed_in.get("/").context["user"] == player
    assert other.get("/").context["user"].is_guest


def test_repeated_wrong_passwords_pause_signing_in(client, player, settings):
    for _ in range(settings.LIMITS.login_attempts):
        sign_in(client, "ada", "wrong")
    response = sign_in(client, "ada", "a long password")
    assert response.status_code == 429
    assert "Try again in 15 minutes" in response.text


def test_new_guests_are_limited_by_address(db, settings):
    settings.LIMITS = replace(settings.LIMITS, guests_per_hour=1)
    first = Client()
    assert first.get("/").status_code == 200
    refused = Client().get("/", headers={"X-Forwarded-For": "192.0.2.1"})
    assert (refused.status_code, int(refused["Retry-After"])) == (429, pytest.approx(3570, abs=30))
    assert first.get("/").status_code == Client(REMOTE_ADDR="192.0.2.1").get("/").status_code == 200


def test_a_stranger_walks_every_route_and_learns_nothing(player, stranger, finished_hand, client):
    hand = finished_hand(player, opponent="Private Pete", id=7654)
    client.force_login(stranger, "django.contrib.auth.backends.ModelBackend")
    for path in all_paths(hand.pk):
        for response in (client.get(path), client.post(path) if "7654" in path else None):
            if response is None:
                continue
            assert response.status_code < 500, path
            assert not re.search(rb"Private Pete|\bada\b", body_of(response)), path
            assert "default-src 'self'" in response["Content-Security-Policy"], path
            if "7654" in path or (path.startswith("/admin/") and path != "/admin/login/"):
                assert response.status_code in (302, 403, 404, 405), path
    assert player.hands.get() == hand


def test_no_route_but_the_api_takes_a_post_without_a_token(player, finished_hand):
    client = Client(enforce_csrf_checks=True)
    client.force_login(player, "django.contrib.auth.backends.ModelBackend")
    for path in all_paths(finished_hand(player).pk):
        if not path.startswith("/api/"):
            assert client.post(path).status_code in (403, 404), path


def test_a_returning_guests_cookie_is_renewed(client, db):
    client.get("/")
    assert "bluffr_session" not in client.get("/").cookies
    Player.objects.update(last_seen=timezone.now() - timedelta(days=300))
    assert client.get("/").cookies["bluffr_session"]["max-age"] == 365 * 24 * 3600
