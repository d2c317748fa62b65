"""The short form on SQLite. tests/bluffr_site/test_full_site.py has the one with every service."""

from copy import deepcopy

import pytest

from benchmarks import faults
from benchmarks.rig.audit import find_losses, read_database
from benchmarks.rig.server import Server
from benchmarks.rig.site import Site


@pytest.fixture(scope="module")
def aftermath(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home"), faults.SETTINGS) as server:
        run = faults.FaultRun(Site([server]))
        result = run.run(kills=1)
    return result, read_database(server), run.notes.journal


def test_kills_lose_nothing(aftermath):
    result, _, _ = aftermath
    assert (result["server_kills"], result["losses"]) == (1, [])
    assert result["acknowledged_actions"] > 10
    assert result["interruptions"] > 0


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda stored, key: stored.hands.pop(key), "has lost acknowledged action"),
        (lambda stored, key: stored.hands[key]["actions"].clear(), "has lost acknowledged action"),
        (lambda stored, key: stored.hands[key]["actions"].insert(0, 101), "does not replay in PokerKit"),
        (lambda stored, key: stored.hands[key].update(client_seed="another"), "is not as it was shown"),
        (lambda stored, key: stored.hands[key].update(net=1), "ends otherwise in PokerKit"),
        (lambda stored, key: stored.entries.pop(key), "is only partly finished"),
        (
            lambda stored, key: stored.tables[stored.hands[key]["player"]].update(net=0.5),
            "the totals of table",
        ),
    ],
)
def test_the_audit_notices(aftermath, spoil, complaint):
    _, stored, journal = deepcopy(aftermath)
    spoil(stored, next(hand for hand, _, _ in journal.actions if hand in stored.entries))
    assert complaint in " ".join(find_losses(stored, journal))
