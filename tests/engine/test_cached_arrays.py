import errno

import numpy as np
import pytest

from engine.cached_arrays import cached_arrays
from engine.errors import InputError
from tests.damage import DAMAGES

TABLES = [np.arange(5), np.arange(100_001)]


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("name", ["a.npy", "b.npy"])
def test_a_damaged_table_is_built_again_with_one_line(tmp_path, caplog, name, damage):
    def was_built():
        builds = []
        found = cached_arrays([tmp_path / "a.npy", tmp_path / "b.npy"], lambda: builds.append(1) or TABLES)
        assert all(map(np.array_equal, found, TABLES))
        return bool(builds)

    assert [was_built(), was_built(), caplog.messages] == [True, False, []]
    (tmp_path / name).write_bytes(DAMAGES[damage]((tmp_path / name).read_bytes()))
    assert [was_built(), was_built()] == [True, False]
    assert ["damaged" in line for line in caplog.messages] == [True]


def test_a_full_disk_is_named_and_no_part_of_a_table_stays(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(InputError, match="No space left"):
        cached_arrays([tmp_path / "a.npy"], lambda: TABLES[:1])
    assert {path.suffix for path in tmp_path.iterdir()} <= {".lock"}
