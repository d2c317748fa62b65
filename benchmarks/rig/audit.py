"""Holding a server's database to all that its players were told."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from benchmarks.rig.server import Server
from engine.cards.deck import format_cards, parse_cards
from engine.errors import InputError
from engine.game.rules import is_over
from engine.game.view import Public
from play.fairness import deal
from play.hands.scene import Scene, build_scene
from play.table.referee import rule_on

Row = dict[str, Any]


class Sight(NamedTuple):
    """A hand as its player saw it after `number` actions."""

    hand: int
    number: int
    names: tuple[str, ...]
    digest: int


@dataclass
class Journal:
    actions: list[tuple[int, int, int]] = field(default_factory=list)  # hand, number, action; acknowledged
    sights: set[Sight] = field(default_factory=set)
    setbacks: int = 0  # times that a player came back to an older table than they had left

    def note(self, hand: Row) -> None:
        names = tuple(seat["name"] for seat in hand["scene"]["seats"])
        self.sights.add(Sight(hand["id"], hand["number"], names, _digest(hand["scene"])))


class Stored(NamedTuple):
    """Rows by primary key."""

    hands: dict[int, Row]
    tables: dict[int, Row]
    entries: dict[int, Row]


def read_database(server: Server) -> Stored:
    models = ("play.hand", "play.table", "review.entry")
    rows = json.loads(server.manage("dumpdata", "--all", *models))
    return Stored(*({row["pk"]: row["fields"] for row in rows if row["model"] == model} for model in models))


def find_losses(stored: Stored, journal: Journal) -> list[str]:
    """Everything that is missing, changed or does not add up."""
    losses = [f"{journal.setbacks} tables went back in time"] if journal.setbacks else []
    for number, hand in stored.hands.items():
        losses += [f"hand {number} {fault}" for fault in _replay(hand, number in stored.entries)]
    for number, place, action in journal.actions:
        if number not in stored.hands or stored.hands[number]["actions"][place : place + 1] != [action]:
            losses.append(f"hand {number} has lost acknowledged action {place}")
    for sight in journal.sights:
        if sight.hand not in stored.hands or not _looked_so(stored.hands[sight.hand], sight):
            losses.append(f"hand {sight.hand} is not as it was shown after {sight.number} actions")
    return losses + list(_count_chips(stored))


def _replay(hand: Row, is_listed: bool) -> Iterator[str]:
    try:
        ruling = rule_on(hand["stacks"], deal(hand["server_seed"], hand["client_seed"]), hand["actions"])
    except InputError as error:
        yield f"does not replay in PokerKit: {error}"
        return
    if not (ruling.payoffs is not None) == bool(hand["finished_at"]) == is_listed:
        yield "is only partly finished"
    elif ruling.payoffs is not None:
        seat, net = hand["seat"], hand["net"]
        if (ruling.payoffs[seat], ruling.payoffs[1 - seat], format_cards(ruling.board)) != (
            net,
            -net,
            hand["board"],
        ):
            yield "ends otherwise in PokerKit"


def _looked_so(hand: Row, sight: Sight) -> bool:
    cards, stacks = deal(hand["server_seed"], hand["client_seed"]), (hand["stacks"][0], hand["stacks"][1])
    try:
        public = Public(stacks, cards.board, tuple(hand["actions"])).rewind(sight.number)
        if is_over(public.betting):
            public = Public(stacks, parse_cards(hand["board"]), public.actions)
        return _digest(build_scene(public, hand["seat"], cards.holes, sight.names)) == sight.digest
    except (InputError, IndexError):
        return False


def _count_chips(stored: Stored) -> Iterator[str]:
    hands: Counter[int] = Counter()
    nets: Counter[int] = Counter()
    for hand in stored.hands.values():
        hands[hand["player"]] += bool(hand["finished_at"])
        nets[hand["player"]] += hand["net"]
    for player, table in stored.tables.items():
        if (table["hands_played"], table["net"]) != (hands[player], nets[player]):
            yield f"the totals of table {player} are not those of its hands"


def _digest(scene: Scene) -> int:
    return hash(json.dumps([scene["log"], scene["result"], [seat["stack"] for seat in scene["seats"]]]))
