"""Playing hands against Slumbot, and going on when a request fails."""

import time
from collections.abc import Callable
from typing import Any

from engine.arena.slumbot.connection import (
    Connection,
    RefusedError,
    SlumbotBusyError,
    SlumbotError,
    UnreachableError,
)
from engine.arena.slumbot.log import LoggedHand
from engine.arena.slumbot.notation import write_action
from engine.game.agent import Agent
from engine.game.dealer import choose, show_hand
from engine.game.dice import derive_seed
from engine.game.rules import CALL, FOLD, to_call
from engine.game.view import View

MOST_FAILURES = 8  # in a row, before giving up
FIRST_PAUSE_SECONDS = 0.1  # doubles with each failure in a row


class Session:
    def __init__(
        self, connection: Connection, agent: Agent, name: str, record: Callable[[LoggedHand], None]
    ) -> None:
        self._connection, self._agent, self._name, self._record = connection, agent, name, record
        self._reached = False

    def play(self, hands: int, seed: int) -> None:
        """Finish this many hands. Abandoned ones are recorded too. Raises SlumbotError on giving up."""
        finished = failures = dealt = 0
        while finished < hands:
            try:
                dealt += 1
                self._play_hand(derive_seed(seed, dealt))
                finished, failures = finished + 1, 0
            except SlumbotError as error:
                failures += 1
                if failures == MOST_FAILURES or (isinstance(error, UnreachableError) and not self._reached):
                    raise
                _pause(error, failures)

    def _play_hand(self, seed: int) -> None:
        started, refusals = time.perf_counter(), 0
        hand = self._read_state(self._connection.new_hand(), None)
        self._reached = True
        cause = "interrupted"
        try:
            while hand.winnings is None:
                view = View(hand.hole_cards(), hand.public())
                chosen = choose(self._agent, view, seed)[0]
                # A refused move was not played, so try it again, and then try the plainest move.
                for last, action in (
                    (False, chosen),
                    (False, chosen),
                    (True, FOLD if to_call(view.betting) else CALL),
                ):
                    try:
                        hand = self._read_state(self._act(write_action(view.betting, action)), hand)
                        break
                    except RefusedError:
                        refusals += 1
                        if last:
                            raise
        except SlumbotError as error:
            cause = str(error)
            raise
        finally:
            seconds = round(time.perf_counter() - started, 4)
            abandoned = cause if hand.winnings is None else None
            self._record(
                hand.model_copy(update={"abandoned": abandoned, "refusals": refusals, "seconds": seconds})
            )
        show_hand(self._agent, hand.as_seen())

    def _act(self, move: str) -> dict[str, Any]:
        """Acting is not idempotent, so a move is sent again only if it surely was not played."""
        for failures in range(1, MOST_FAILURES):
            try:
                return self._connection.act(move)
            except (SlumbotBusyError, UnreachableError) as error:
                _pause(error, failures)
        return self._connection.act(move)

    def _read_state(self, state: dict[str, Any], before: LoggedHand | None) -> LoggedHand:
        try:
            hand = LoggedHand(
                agent=self._name,
                seat=before.seat if before else state["client_pos"],
                hole=before.hole if before else "".join(state["hole_cards"]),
                board="".join(state.get("board") or ()),
                actions=state["action"],
                bot_hole="".join(state.get("bot_hole_cards") or ()),
                winnings=state.get("winnings"),
            )
        except (KeyError, TypeError, ValueError) as error:
            raise SlumbotError("the reply is not a legal state of a hand") from error
        public = hand.public()
        stuck = before is not None and len(public.actions) <= len(before.public().actions)
        if stuck or (hand.winnings is None and public.betting.actor != hand.seat):
            raise SlumbotError("the reply is out of turn")
        return hand


def _pause(error: SlumbotError, failures: int) -> None:
    time.sleep(
        max(
            FIRST_PAUSE_SECONDS * 2 ** (failures - 1),
            error.seconds if isinstance(error, SlumbotBusyError) else 0,
        )
    )
