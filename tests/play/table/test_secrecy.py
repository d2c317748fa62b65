"""With the book shut, nothing served before a hand ends depends on Bluffr's cards beyond its actions.

The same hand is played again and again with only Bluffr's cards changed. Wherever two runs have had the same
actions, every socket frame and every route must have given the same bytes.
"""

import io
import json
import re
import zipfile
from collections import defaultdict
from itertools import combinations

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import transaction

from engine.cards.deck import parse_cards
from play.fairness import Deal, commitment
from play.models import Hand, Table
from play.table import consumer, progress, room, service
from play.versions import blueprints
from tests.play.routes import all_paths, body_of
from tests.play.table.seat import READ_OF_A_STATION

SEED, NEXT_SEED, DICE = "ab" * 32, "cd" * 32, 11
HOLE, BOARD = parse_cards("Qs8s"), parse_cards("Kd9c4h2sJd")
# The first two are near twins, so that some runs stay together to the end under any blueprint.
HOLDINGS = ["7c3h", "7h3c", "8c3h", "6h3d", "Tc5d", "9d5c", "Ah6c", "Kh5s"]
HEADERS = [(b"host", b"localhost"), (b"origin", b"http://localhost")]


class Run:
    """One playing of the hand, rolled back afterwards. The player checks and calls."""

    def __init__(self, player, client, read_routes):
        self.player, self.client, self.read_routes = player, client, read_routes
        self.served = defaultdict(list)  # by the actions so far

    async def play(self):
        socket = WebsocketCommunicator(consumer.TableConsumer.as_asgi(), "/ws/table/", HEADERS)
        socket.scope["user"] = self.player
        await socket.connect(timeout=60)
        await socket.receive_from(60)
        await socket.send_json_to({"type": "deal", "commitment": commitment(SEED), "client_seed": SEED})
        while not (hand := json.loads(frame := await socket.receive_from(60))["hand"])["scene"]["result"]:
            served = self.served[tuple(line["text"] for line in hand["scene"]["log"])]
            served.append(frame)
            if turn := hand["scene"]["turn"]:
                moment = {"type": "act", "hand": hand["id"], "number": hand["number"]}
                for message in ({"type": "sync"}, {"type": "prefer"}, moment | {"action": "raise", "to": 1}):
                    await socket.send_json_to(message)
                    served.append(await socket.receive_from(60))
                if self.read_routes:
                    served += await sync_to_async(self.routes)(hand["id"])
                await socket.send_json_to(moment | {"action": "call" if turn["toCall"] else "check"})
        await socket.disconnect()

    def routes(self, hand_id):
        # The admin only ever redirects a player, which the walk as a stranger shows for each of its routes.
        paths = [path for path in all_paths(hand_id) if not path.startswith("/admin/")]
        responses = {path: self.client.get(path) for path in paths}
        return [
            (path, response.status_code, readable(body_of(response))) for path, response in responses.items()
        ]


def readable(body):
    if body.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(body))
        body = b"".join(archive.read(name) for name in archive.namelist())
    return re.sub(rb'(csrfmiddlewaretoken" value=")\w+', rb"\1", body)


@pytest.fixture
def play(player, signed_in, finished_hand, monkeypatch):
    finished_hand(player)
    blueprints.live_blueprint()  # registered once, and not afresh in each run
    Table.objects.create(player=player, next_seed=SEED, reads=READ_OF_A_STATION)
    # The test's transaction lives on the test's own thread.
    monkeypatch.setattr(room.capacity, "deal", lambda function, *rest: sync_to_async(function)(*rest))
    monkeypatch.setattr(consumer, "room", room.Room())
    monkeypatch.setattr(service.fairness, "new_seed", lambda: NEXT_SEED)
    monkeypatch.setattr(service.secrets, "randbelow", lambda limit: DICE)

    def play_with(holding, read_routes=False, **settings):
        monkeypatch.setattr(progress, "_deal", lambda *seeds: Deal((parse_cards(holding), HOLE), BOARD))
        run = Run(player, signed_in, read_routes)
        with transaction.atomic():
            type(player).objects.update(**{"use_search": False, "aggression": -0.5} | settings)
            async_to_sync(run.play)()
            assert Hand.objects.latest("pk").opponent_hole == holding
            transaction.set_rollback(True)
        return run.served

    return play_with


def shared_moments(one, other):
    return [moment for moment in one if moment in other]


def test_nothing_served_depends_on_bluffrs_cards(play):
    runs = {holding: play(holding) for holding in HOLDINGS}
    for one, other in combinations(runs.values(), 2):
        for moment in shared_moments(one, other):
            assert one[moment] == other[moment]

    closest = max(combinations(runs, 2), key=lambda pair: len(shared_moments(*map(runs.get, pair))))
    one, other = (play(holding, read_routes=True) for holding in closest)
    assert "Turn" in max(shared_moments(one, other), key=len)
    for moment in shared_moments(one, other):
        assert one[moment] == other[moment]
    assert SEED not in str(one).replace(f'"client_seed":"{SEED}"', "")
    assert NEXT_SEED not in str(one)


def test_a_search_gives_nothing_away_either(play, patient_search):
    one, other = (play(holding, use_search=True, depth=20) for holding in HOLDINGS[:2])
    assert any('"source":"search"' in one[moment][0] for moment in shared_moments(one, other))
    assert all(one[moment] == other[moment] for moment in shared_moments(one, other))


def test_a_personality_gives_nothing_away_either(play):
    one, other = (play(holding, opponent="calling-station") for holding in HOLDINGS[:2])
    assert len(shared_moments(one, other)) > 2
    assert all(one[moment] == other[moment] for moment in shared_moments(one, other))


def test_the_comparison_notices_an_open_book(play):
    one, other = (play(holding, open_book=True) for holding in HOLDINGS[:2])
    assert all(one[moment] != other[moment] for moment in shared_moments(one, other))
    assert shared_moments(one, other)
