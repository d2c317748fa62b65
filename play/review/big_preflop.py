"""The real betting before the flop at a bigger table, told on a table that has two seats."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from engine.game.rules import BIG_BLIND, BUTTON, CALL, NOBODY
from engine.game.view import Public
from engine.game.words import format_big_blinds
from engine.histories.record import HandRecord
from engine.histories.views import side_chips, to_chips
from play.hands.scene import Line, Scene

STAND_INS = 2  # actions of `public_of` before a flop that is bet on

_SHORT_NAMES = {
    "small_blind": "SB",
    "big_blind": "BB",
    "lojack": "LJ",
    "hijack": "HJ",
    "cutoff": "CO",
    "button": "BTN",
}


class PreflopTurn(NamedTuple):
    """One of the two players is about to act. Amounts are chips."""

    scene: Scene
    to_call: int
    pot_after_call: int


def short_position(position: str) -> str:
    """
    >>> short_position("cutoff"), short_position("under_the_gun_1")
    ('CO', 'UTG+1')
    """
    return _SHORT_NAMES.get(position) or position.replace("under_the_gun", "UTG").replace("_", "+")


def with_true_flop(record: HandRecord, moment: Public) -> Public:
    """A moment of `public_of` from the flop on, led up to by a preflop that leaves the real raiser and pot.

    The stand-in of `public_of` always has the same raiser, and cannot hold a limped pot's dead money.
    """
    if not record.big_table or not record.actions or len(moment.actions) < STAND_INS:
        return moment
    raiser, later, spent = (
        record.big_table.last_raiser,
        moment.actions[STAND_INS:],
        moment.rewind(STAND_INS).betting.spent[0],
    )
    if raiser != NOBODY and spent > BIG_BLIND:
        return moment if raiser == BUTTON else replace(moment, actions=(CALL, *moment.actions))
    extra = max(side_chips(record) // 2, 0)
    stacks = moment.stacks[0] + extra, moment.stacks[1] + extra
    return Public(stacks, moment.board, (CALL, CALL, *later), ante=spent - BIG_BLIND + extra)


class BigPreflop:
    def __init__(self, record: HandRecord, names: Sequence[str]) -> None:
        assert record.big_table
        self._record, self._table = record, record.big_table
        seated = dict(zip(self._table.pair, names, strict=True))
        self._names = [
            f"{short_position(one.position)} · {seated.get(player, one.name)}"
            for player, one in enumerate(self._table.players)
        ]
        self.seat_names = [self._names[player] for player in self._table.pair]
        self._posts = self._tell_posts()
        self._actions = self._tell_actions()

    def turns(self, deal: Scene) -> Iterator[PreflopTurn]:
        """The other players' chips lie in the pot. `deal` gives the cards."""
        table, record = self._table, self._record
        bets = [one.blind for one in table.players]
        antes = sum(one.ante for one in table.players) + record.promotion
        for count, (actor, _, total) in enumerate(table.actions):
            if actor in table.pair:
                scene = deepcopy(deal)
                scene["actor"] = table.pair.index(actor)
                scene["pot"] = to_chips(
                    record, antes + sum(bets) - sum(bets[player] for player in table.pair)
                )
                scene["log"] = deal["log"][:1] + self._posts + self._actions[:count]
                for seat, player in zip(scene["seats"], table.pair, strict=True):
                    seat["bet"] = to_chips(record, bets[player])
                    seat["stack"] = to_chips(record, self._playable(player) - bets[player])
                    seat["said"] = self._said(player, count) if player != actor else ""
                matched = min(max(bets), self._playable(actor))
                pot = antes + sum(min(bet, matched) for bet in bets) + matched - bets[actor]
                yield PreflopTurn(scene, to_chips(record, matched - bets[actor]), to_chips(record, pot))
            bets[actor] = total

    def retell(self, scene: Scene, just_ended: bool) -> None:
        """Put the real preflop in the place of its stand-in, in a later scene."""
        heading, *log = scene["log"]
        flop = next((place for place, line in enumerate(log) if line.get("street")), len(log))
        scene["log"] = [heading, *self._posts, *self._actions, *log[flop:]]
        if just_ended or not self._record.actions:
            for seat, player in zip(scene["seats"], self._table.pair, strict=True):
                seat["said"] = self._said(player, len(self._actions)) if not scene["board"] else ""

    def _playable(self, player: int) -> int:
        return self._table.players[player].stack - self._table.players[player].ante

    def _said(self, player: int, count: int) -> str:
        for actor, word, total in reversed(self._table.actions[:count]):
            if actor == player:
                return "All-in" if word == "raise" and total == self._playable(player) else word.capitalize()
        return ""

    def _amount(self, money: int) -> str:
        return format_big_blinds(to_chips(self._record, money))

    def _tell_posts(self) -> list[Line]:
        players, texts = self._table.players, []
        if antes := sum(one.ante for one in players):
            texts.append(f"Antes of {self._amount(antes)} in all")
        if self._record.promotion:
            texts.append(f"The site adds {self._amount(self._record.promotion)}")
        blinds = zip(self._names, (one.blind for one in players), strict=True)
        return [
            {"text": text}
            for text in texts + [f"{name} posts {self._amount(blind)}" for name, blind in blinds if blind]
        ]

    def _tell_actions(self) -> list[Line]:
        bets = [one.blind for one in self._table.players]
        lines: list[Line] = []
        for actor, word, total in self._table.actions:
            amount = {
                "call": f" {self._amount(total - bets[actor])}",
                "raise": f" to {self._amount(total)}",
            }.get(word, "")
            all_in = ", all-in" if amount and total == self._playable(actor) else ""
            lines.append({"text": f"{self._names[actor]} {word}s{amount}{all_in}"})
            bets[actor] = total
        return lines
