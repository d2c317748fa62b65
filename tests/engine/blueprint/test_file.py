import dataclasses
import pickle

import numpy as np
import pytest
import safetensors.numpy

from engine.blueprint import file
from engine.blueprint.abstraction import V2, V3, V4
from engine.blueprint.file import load_blueprint, read_blueprint, write_blueprint
from engine.errors import InputError
from engine.folders import shipped_folder
from engine.tensor_file import write_tensor_file

V2_PATH = shipped_folder() / "bluffr-v2.safetensors"


def test_the_abstractions_have_their_groups_and_sizes():
    assert (V3.group_counts, V2.group_counts) == ((169, 180, 180, 40), (169, 20, 20, 40))
    assert V3.bet_sizes == {"first": [0.333, 0.5, 1, 1.5, 2], "reraise": [0.5, 1]}
    assert V2.bet_sizes == {"first": [0.5, 1, 2], "reraise": [1]}
    assert V4.bet_sizes == {"first": [0.333, 0.5, 0.75, 1.25, 2], "reraise": [0.5, 1]}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "cut short"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: pickle.dumps({"strategy": []}), "not a Bluffr blueprint"),
        (lambda data: safetensors.numpy.save({"weights": np.zeros(3)}), "not a Bluffr blueprint"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "checksum"),
        (lambda data: data.replace(b'"format":"1"', b'"format":"9"'), "format '9'"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_with_the_reason(tmp_path, damage, cause):
    (tmp_path / "file").write_bytes(damage(V2_PATH.read_bytes()))
    with pytest.raises(InputError, match=cause):
        read_blueprint(tmp_path / "file")


@pytest.mark.parametrize(
    ("field", "damage", "cause"),
    [
        ("strategy", lambda strategy: strategy // 2, "add up to 1"),
        ("strategy", lambda strategy: strategy[:-1], "shapes"),
        ("strategy", lambda strategy: strategy.astype(np.float32), "types"),
        ("rows", lambda rows: np.where(rows > 0, rows + 1, rows), "shapes"),
        ("rows", lambda rows: np.where(rows < 0, -7, rows), "shapes"),
        ("description", lambda description: description.model_copy(update={"abstraction": V3}), "shapes"),
        ("description", lambda description: description.model_copy(update={"iterations": -1}), "iterations"),
    ],
)
def test_a_well_sealed_file_with_wrong_contents_is_refused(tmp_path, field, damage, cause):
    good = load_blueprint(V2_PATH)
    write_blueprint(dataclasses.replace(good, **{field: damage(getattr(good, field))}), tmp_path / "file")
    with pytest.raises(InputError, match=cause):
        read_blueprint(tmp_path / "file")


def test_a_missing_file_a_folder_and_a_checkpoint_are_refused(tmp_path):
    write_tensor_file(tmp_path / "run", "checkpoint", 1, V2, {"state": np.zeros(2)})
    for path, cause in (
        (tmp_path / "none", "No such file"),
        (tmp_path, "cannot read"),
        (tmp_path / "run", "not a Bluffr blueprint"),
    ):
        with pytest.raises(InputError, match=cause):
            load_blueprint(path)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "file").open("wb") as sparse:
        sparse.truncate(file.SIZE_LIMIT + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        read_blueprint(tmp_path / "file")
