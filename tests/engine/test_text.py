import io

import pytest

from engine.errors import InputError
from engine.text import decode_text, open_text, printed, read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    assert decode_text("Zoë wins €5\r\nend\r".encode(encoding)) == "Zoë wins €5\nend\n"
    for text in ("", "€", "Ö", "€5", "5 €", "Özil", "Özil ", '{"name":"Özil €"}', "-=-=-=-=-= €"):
        assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_latin_letters_need_no_byte_order_mark(encoding):
    assert decode_text("Zoë wins £5\r\nÖzil\r".encode(encoding)) == "Zoë wins £5\nÖzil\n"


def test_any_bytes_are_some_text():
    assert len(decode_text(bytes(range(14, 256)))) == 242


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_stream_reads_the_same_wherever_its_buffer_ends(encoding):
    text = "Özil calls 5€€\n" * 9
    for size in range(32, 96):
        stream = io.BufferedReader(io.BytesIO(text.encode(encoding)), size)
        assert printed(open_text(stream).read()) == text


def test_a_line_in_one_encoding_says_nothing_of_the_next():
    lines = ["Zoë €5\n".encode("cp1252"), "A♠ Zoë\n".encode(), b"x" * 9000 + b"\n", "Özil\n".encode("cp1252")]
    for order in (lines, lines[::-1], lines[1:]):
        text = open_text(io.BufferedReader(io.BytesIO(b"".join(order)))).read()
        assert text == "".join(map(decode_text, order))


def test_a_missing_or_oversized_file_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*spot"):
        read_text(tmp_path / "spot", 10)
    (tmp_path / "spot").write_text("x" * 11)
    with pytest.raises(InputError, match="limit of 10 bytes"):
        read_text(tmp_path / "spot", 10)
