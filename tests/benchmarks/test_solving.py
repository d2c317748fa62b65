import json
import shlex
import sys
from xml.etree import ElementTree

import pytest

from benchmarks import sizing, solver
from benchmarks.sizing_pruning import prune, restricted_tree
from engine.solver.spot import parse_spot

FIELDS = {"board": "Kd9h5c3s2h", "pot": 600, "stack": 1800, "oop_range": "AA,77", "ip_range": "QQ"}
POLAR = parse_spot(FIELDS | {"bets": [0.5, 1, "all-in"], "max_bets": 1})


def test_pruning_leaves_nuts_or_air_with_the_largest_size():
    assert restricted_tree(POLAR, prune(POLAR, seat=0)).root.actions == (0, 1800)


def test_an_interrupted_run_carries_on_from_its_last_whole_spot(tmp_path, monkeypatch, blueprint):
    measured, results, plot = [], tmp_path / "results.jsonl", tmp_path / "plot.svg"

    def measure_polar(spot):
        measured.append(spot.board)
        return measure(POLAR._replace(menus=spot.menus))

    measure = sizing.measure
    monkeypatch.setattr(sizing, "measure", measure_polar)
    sizing.main(results, None, spots=2, max_bets=1, workers=1)
    results.write_bytes(results.read_bytes()[:-9])
    sizing.main(results, plot, spots=2, max_bets=1, workers=1)

    _, *records = map(json.loads, results.read_text().splitlines())
    assert measured[2:] == [measured[1]]
    assert [record["dynamic"]["losses"] for record in records] == [pytest.approx([0, 0], abs=0.1)] * 2
    assert records[0]["fixed 2/3"]["losses"][0] == pytest.approx(50 * (3 / 4 - 2 / 5), abs=0.1)
    assert f"{records[0]['fixed 2/3']['losses'][0]:.2f}" in ElementTree.parse(plot).getroot().itertext()
    with pytest.raises(SystemExit, match="not a run with these settings"):
        sizing.main(results, None, spots=2, max_bets=2, workers=1)


def test_a_peer_is_sent_the_same_tree_and_ranges():
    request = solver.ask_peer(shlex.join([sys.executable, "-c", "print(input())"]), POLAR, 0.1)
    assert request["nodes"][0] == {"line": [], "actions": ["check", "bet 300", "bet 600", "all-in 1800"]}
    assert [len(weights) for weights in request["ranges"]] == [12, 6]
