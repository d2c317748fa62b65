import json

import pytest

from engine.errors import InputError
from engine.folders import shipped_folder
from engine.opponents.model_file import load_network, network_text, save_network

SHIPPED = shipped_folder() / "reggie.json"


def test_reggie_ships_in_under_12_kb_and_survives_saving(tmp_path):
    assert SHIPPED.stat().st_size <= 12_000
    save_network(load_network(), tmp_path / "copy.json")
    assert json.loads((tmp_path / "copy.json").read_text()) == json.loads(SHIPPED.read_text())
    assert [path.name for path in tmp_path.iterdir()] == ["copy.json"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_again_by_an_editor_reads_the_same(tmp_path, encoding):
    path = tmp_path / "model.json"
    path.write_text(json.dumps(json.loads(SHIPPED.read_text()), indent=2), encoding, newline="\r\n")
    assert network_text(load_network(path)) == network_text(load_network())


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 2}, "it has version 2, and this Bluffr reads version 1"),
        ({"version": True}, "it has version True"),
        ({"format": "other"}, "not a model file"),
        ({"features": ["equity"]}, "its features are not the 21"),
        ({"choices": None}, "its choices are not the 4"),
        ({"hidden_weights": [[0] * 24] * 20}, r"hidden_weights has shape \(20, 24\), not \(21, 24\)"),
        ({"output_weights": [[0], [0, 0]]}, "rows of different lengths"),
        *[
            ({"output_biases": [0, 0, 0, value]}, "output_biases must hold only numbers")
            for value in (float("nan"), float("inf"), 1e300, 10**400, "1", None)
        ],
    ],
)
def test_a_wrong_model_is_refused_with_the_reason(tmp_path, change, reason):
    path = tmp_path / "model.json"
    path.write_text(json.dumps(json.loads(SHIPPED.read_text()) | change))
    with pytest.raises(InputError, match=reason):
        load_network(path)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "not JSON"), ("[" * 100_000, "not JSON"), ("[]", "not a model"), (" " * 300_000, "larger than")],
    ids=["empty", "nested", "list", "huge"],
)
def test_any_other_file_is_refused(tmp_path, text, reason):
    (tmp_path / "model.json").write_text(text)
    with pytest.raises(InputError, match=reason):
        load_network(tmp_path / "model.json")
