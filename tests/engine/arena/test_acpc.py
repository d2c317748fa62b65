import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.engine.arena.refereed_hand import RefereedHand
from tests.engine.cli.running import refusal, report


@contextmanager
def dealer(script):
    """Run `script(send, receive)` for one client. Yields the port and the script's future result."""

    def serve():
        connection, _ = server.accept()
        connection.settimeout(60)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with connection, connection.makefile("rb") as lines:
            assert lines.readline() == b"VERSION:2.0.0\r\n"
            return script(lambda text: connection.sendall(text.encode()), lambda: lines.readline().decode())

    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as thread:
        server.settimeout(600)
        yield server.getsockname()[1], thread.submit(serve)


def strict_match(send, receive):
    """Forty hands, in awkward packets, failing on any illegal action. Returns the client's net chips."""
    total = 0
    for number in range(40):
        hand, seat = RefereedHand(number), number % 2
        send("# a comment\r\n; another\r\n")
        while True:
            showdown = not hand.state.status and not hand.acpc.endswith("f")
            holes = "|".join(
                "".join(hole) if showdown or each == seat else "" for each, hole in enumerate(hand.holes)
            )
            state = f"MATCHSTATE:{seat}:{number}:{hand.acpc}:" + "/".join(
                [holes, *map("".join, hand.streets)]
            )
            send(state[:14])
            send(state[14:] + "\r\n")
            if not hand.state.status:
                break
            if hand.state.actor_index != seat:
                hand.play(hand.house_move())
                continue
            echoed, _, move = receive().rpartition(":")
            assert (echoed, move[-2:]) == (state, "\r\n")
            if move[0] == "r":
                hand.play(f"b{int(move[1:]) - hand.earlier}")
            else:
                hand.play("k" if move == "c\r\n" and not hand.state.checking_or_calling_amount else move[:-2])
        total += hand.net(seat)
    return total


@pytest.mark.parametrize("agent", ["bluffr-blueprint", "random", "always-raise"])
def test_the_client_and_a_strict_dealer_agree_on_the_winnings(agent):
    with dealer(strict_match) as (port, total):
        result = report("acpc", "127.0.0.1", port, "--agent", agent)
    assert result["hands"] == 40
    assert result["raw_bb_per_100"] == pytest.approx(total.result() / 40)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "hung up before a hand"),
        ("hello\r\n", "not a heads-up match state"),
        ("MATCHSTATE:0:0:r30000:Kd5c|\r\n", "are its stacks"),
        ("MATCHSTATE:1:0::Kd5c|\r\n", "cards do not fit"),
        ("MATCHSTATE:0:0:cc/:Kd5c|/Kd2c3c\r\n", "appears twice"),
        ("x" * 65_536, "more than 65,536 bytes"),
    ],
    ids=range(6),
)
def test_a_broken_dealer_gets_one_line(text, cause):
    with dealer(lambda send, receive: send(text)) as (port, _):
        assert cause in refusal("acpc", "127.0.0.1", port, "--agent", "always-call")


def test_an_unreachable_dealer_gets_one_line():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        port = not_listening.getsockname()[1]
        assert f"cannot reach a dealer at 127.0.0.1:{port}" in refusal(
            "acpc", "127.0.0.1", port, "--agent", "nit"
        )
