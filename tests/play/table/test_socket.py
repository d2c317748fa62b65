"""The table's socket, on the real server."""

import json
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.play.client import PATIENCE, TableClient, open_socket
from tests.play.database import execute


@pytest.fixture
def guest(server):
    with TableClient(server.url) as client:
        yield client


def close_code(client):
    with suppress(ConnectionClosed):
        while True:
            client.receive()
    return client.socket.close_code


def test_only_our_own_page_with_a_session_may_connect(server, guest):
    foreign = [None, "null", "http://example.com", "http://127.0.0.1:1", server.url.replace("http", "https")]
    for cookie, origin in [
        (None, server.url),
        ("x" * 32, server.url),
        *((guest.cookie, each) for each in foreign),
    ]:
        with pytest.raises(InvalidStatus, match="403"), open_socket(server.url, cookie, origin):
            pass


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("{", "JSON"),
        (b"\x00", "binary"),
        ("[]", "object"),
        ('{"type":"win"}', "win"),
        (" " * 2000, "at most 1,024"),
    ],
)
def test_a_malformed_frame_is_explained_and_the_table_goes_on(guest, frame, cause):
    guest.socket.send(frame)
    assert cause in guest.receive()["error"]
    assert guest.send(type="sync")["revision"] == 0


def test_a_ping_is_answered(guest):
    assert guest.send(type="ping") == {"type": "pong"}


def test_a_huge_frame_closes_the_socket(guest):
    with suppress(ConnectionClosed):
        guest.socket.send("x" * 70_000)
    assert close_code(guest) in (1006, 1009)


def test_a_second_tab_sees_the_same_hand_and_cannot_repeat_an_action(server, guest):
    guest.deal()
    with TableClient(server.url, guest.cookie) as tab:
        assert tab.state == guest.state
        fold = {"type": "act", "hand": guest.hand["id"], "number": 0, "action": "fold"}
        guest.send(**fold)
        assert tab.receive() == guest.state
        assert tab.send(**fold)["code"] == "overtaken"
        assert tab.send(type="sync")["totals"] == {"hands": 1, "net": -50}


@pytest.mark.parametrize("form", ["/accounts/sign-in/", "/admin/login/"])
def test_signing_in_as_another_closes_the_sockets_of_the_player_before(server, guest, form):
    account = {"username": f"staff{len(form)}", "password": "a long password"}
    with TableClient(server.url) as other:
        repeated = dict.fromkeys(["password1", "password2"], account["password"])
        other.post("/accounts/sign-up/", **account, **repeated)
    execute(server, f"UPDATE play_player SET is_staff = 1 WHERE username = '{account['username']}'")
    assert guest.post(form, **account).status_code == 302
    assert close_code(guest) == 4401


def test_signing_out_closes_the_sockets_for_good(server, guest):
    assert guest.post("/accounts/sign-out/").status_code == 302
    assert close_code(guest) == 4401
    with pytest.raises(InvalidStatus):
        guest.connect()


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/hands/import/?page=2", 512 << 20),
        ("/hands/import/1/remove/", 1 << 20),
        ("/admin/versions/version/add/", 128 << 20),
        ("/admin/versions/version/", 1 << 20),
    ],
)
def test_an_oversized_body_is_refused_before_it_is_sent(server, path, limit):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        connection.sendall(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {limit + (2 << 20)}\r\n\r\n".encode()
        )
        head, _, body = connection.recv(4096).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 413")
    assert json.loads(body)["error"].endswith(f"the limit is {limit:,} bytes")


@pytest.mark.parametrize(
    "body", [b" " * 65537, b" " * 3_000_000, iter([b" " * 40_000] * 3)], ids=["over", "far", "chunked"]
)
def test_an_api_request_over_64_kib_gets_413(guest, body):
    response = guest.http.post("/api/v1/decide", content=body)
    assert (response.status_code, response.json()) == (
        413,
        {"error": "the request is too large: the limit is 65,536 bytes"},
    )


def assert_a_slow_socket_is_not_cut_off_before_it_can_hear_why(server):
    upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13"
    key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as slow:
        slow.sendall(f"GET /ws/table/ HTTP/1.1\r\nHost: 127.0.0.1\r\n{upgrade}\r\n{key}\r\n\r\n".encode())
        heard = b""
        while not heard.endswith((4429).to_bytes(2)):
            heard += slow.recv(4096) or pytest.fail(f"closed after {heard}")
        slow.settimeout(2.5)
        with pytest.raises(TimeoutError):
            slow.recv(1)


def test_each_socket_limit_is_explained(start_server):
    limits = {"BLUFFR_SOCKETS": "2", "BLUFFR_SOCKETS_PER_PLAYER": "1", "BLUFFR_MESSAGES_PER_SECOND": "1"}
    server = start_server(**limits)
    url = server.url
    with TableClient(url) as first:
        with open_socket(url, first.cookie, url) as tab:
            assert json.loads(tab.recv(PATIENCE))["code"] == "too_many_tabs"
        with TableClient(url), TableClient(url) as third:
            assert (third.frame["code"], close_code(third)) == ("full", 4429)
            assert_a_slow_socket_is_not_cut_off_before_it_can_hear_why(server)
        with suppress(ConnectionClosed):
            for _ in range(50):
                first.socket.send("{}")
        assert (close_code(first), first.frame["error"]) == (
            4429,
            "too many messages: the limit is 1 a second",
        )


def test_a_large_form_reaches_django_whole(guest):
    guest.http.get("/settings/")
    # The token comes last, so the request passes only if every byte before it arrived.
    parts = [
        ("padding", ("a.txt", b"x" * 3_000_000)),
        ("csrfmiddlewaretoken", (None, guest.http.cookies["csrftoken"])),
    ]
    assert guest.http.post("/hands/import/", files=parts).status_code != 403
    assert guest.http.post("/hands/import/", files=parts[:1]).status_code == 403


def test_a_socket_that_never_reads_is_dropped(server, guest):
    host = f"127.0.0.1:{server.port}"
    upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13"
    ours = f"Host: {host}\r\nOrigin: http://{host}\r\nCookie: bluffr_session={guest.cookie}"
    key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="
    pings = (b"\x89\xfd" + bytes(4 + 125)) * 1000  # of the protocol's own, which no rate counts
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as deaf:
        deaf.sendall(f"GET /ws/table/ HTTP/1.1\r\n{ours}\r\n{upgrade}\r\n{key}\r\n\r\n".encode())
        assert deaf.recv(12) == b"HTTP/1.1 101"
        with pytest.raises(ConnectionError):
            any(deaf.sendall(pings) for _ in range(400))
