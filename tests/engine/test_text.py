import pytest

from engine.errors import InputError
from engine.text import decode_text, read_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    assert decode_text("Zoë wins €5\r\nend\r".encode(encoding)) == "Zoë wins €5\nend\n"


def test_a_missing_or_oversized_file_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*spot"):
        read_text(tmp_path / "spot", 10)
    (tmp_path / "spot").write_text("x" * 11)
    with pytest.raises(InputError, match="limit of 10 bytes"):
        read_text(tmp_path / "spot", 10)
