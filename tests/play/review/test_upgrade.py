import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from play.models import Hand
from play.review import background
from play.review.models import Upload

RELEASED = ("review", "0002_sorted_indexes")
# A heads-up hand at $0.50/$1, as the first release stored it: the button raises, and the big blind folds.
RECORD = {
    "format": 1,
    "names": ["ann", "bob"],
    "stacks": [2_000_000_000, 3_000_000_000],
    "small_blind": 50_000_000,
    "big_blind": 100_000_000,
    "antes": [0, 0],
    "holes": [None, [50, 45]],
    "board": [],
    "actions": [200_000_000, -1],
    "collected": [0, 200_000_000],
    "mucker": -1,
    "hero": 1,
    "origin": dict.fromkeys(("table", "tournament", "level"), "")
    | {"site": "PokerStars", "number": "7", "symbol": "$", "played_at": None},
}


@pytest.mark.django_db(transaction=True)
def test_a_released_database_keeps_its_hands_and_gains_their_statistics(signed_in, player, listed):
    executor = MigrationExecutor(connection)
    old = executor.migrate([RELEASED]).apps.get_app_config("review")
    try:
        now, own = timezone.now(), {"player_id": player.pk}
        hand = Hand.objects.create(**own, kind="imported", seat=1, stacks=[2000, 3000], finished_at=now)
        upload = old.get_model("Upload").objects.create(
            **own, name="a.txt", size=9, added=1, known=2, done=True
        )
        row = {
            "kind": "imported",
            "played_at": now,
            "opponent": "ann",
            "seat": 1,
            "holding": 1270,
            "line": "rf",
        }
        row |= {"pot_type": 1, "reached": 0, "pot": 200, "net": 100, "luck_net": 90, "note": "a steal"}
        old.get_model("Entry").objects.create(**own, **row, hand_id=hand.pk, upload=upload)
        old.get_model("Original").objects.create(hand_id=hand.pk, record=RECORD)
    finally:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

    assert Upload.objects.get().seen == 3
    assert listed(position="button", note="steal", cards="AK", upload=upload.pk) == [hand.pk]
    while background.step():
        pass
    (column,) = signed_in.get("/hands/statistics/?split=stake&depth=20").context["columns"]
    assert (column.heading, column.tally.rates["pfr"][:2], column.tally.winnings.money) == (
        "$0.50/$1",
        (1, 1),
        {"$": 1},
    )
