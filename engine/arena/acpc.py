"""A client for a dealer that speaks the Annual Computer Poker Competition's protocol, version 2.0.0."""

import re
import socket
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.cards.deck import parse_cards
from engine.errors import InputError
from engine.game.agent import Agent, FinishedHand, Hole
from engine.game.dealer import choose, finish_hand, show_hand
from engine.game.dice import derive_seed
from engine.game.rules import BOARD_SIZES, NOBODY, RIVER, BySeat, is_over
from engine.game.view import Public, View
from engine.histories.acpc import read_betting, read_cards, write_action

CONNECT_SECONDS = 10
LINE_LIMIT_BYTES = 65_536

_STATE = re.compile(r"MATCHSTATE:([01]):([0-9]{1,15}):([^:]*):([^:]*)")


class _State(NamedTuple):
    seat: int
    number: int
    hole: Hole
    shown: Hole | None
    public: Public


def play_dealer(host: str, port: int, agent: Agent, stacks: BySeat, seed: int) -> Iterator[FinishedHand]:
    """Play until the dealer hangs up, yielding each hand as it ends."""
    try:
        dealer = socket.create_connection((host, port), CONNECT_SECONDS)
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot reach a dealer at {host}:{port}: {error}") from error
    with dealer, suppress(ConnectionError):
        dealer.settimeout(None)  # the other player may take its time
        dealer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        dealer.sendall(b"VERSION:2.0.0\r\n")
        for line in _read_lines(dealer):
            seat, number, hole, shown, public = _read_state(line, stacks)
            if is_over(public.betting):
                hand = finish_hand(seat, hole, public, shown)
                show_hand(agent, hand)
                yield hand
            elif public.betting.actor == seat:
                action = choose(agent, View(hole, public), derive_seed(seed, number))[0]
                dealer.sendall(f"{line}:{write_action(public.betting, action)}\r\n".encode())


def _read_lines(dealer: socket.socket) -> Iterator[str]:
    with dealer.makefile("rb") as stream:
        while (data := stream.readline(LINE_LIMIT_BYTES)).endswith(b"\n"):
            line = data.decode(errors="replace").strip()
            if line and not line.startswith(("#", ";")):
                yield line
    if len(data) == LINE_LIMIT_BYTES:
        raise InputError(f"the dealer sent a line of more than {LINE_LIMIT_BYTES:,} bytes")


def _read_state(line: str, stacks: BySeat) -> _State:
    fields = _STATE.fullmatch(line)
    if not fields:
        raise InputError(f"the dealer sent {line[:100]!r}, which is not a heads-up match state")
    try:
        seat, (holes, board) = int(fields[1]), read_cards(fields[4])
        parse_cards(re.sub("[|/]", "", fields[4]))  # refuses a card that is dealt twice
        public = Public(stacks, tuple(board), read_betting(fields[3], stacks))
    except InputError as error:
        raise InputError(
            f"the dealer sent {line[:100]!r}: {error}; are its stacks and blinds ours?"
        ) from error
    showdown = is_over(public.betting) and public.betting.folder == NOBODY
    hole, shown = holes[seat], holes[1 - seat] if showdown else None
    if (
        not hole
        or (showdown and not shown)
        or len(board) != BOARD_SIZES[RIVER if showdown else public.betting.street]
    ):
        raise InputError(
            f"the dealer sent {line[:100]!r}, whose cards do not fit the betting; are its stacks ours?"
        )
    return _State(seat, int(fields[2]), hole, shown, public)
