import bz2
import gzip
import io
import lzma
import random
import re
import tarfile
import zipfile
from email.message import EmailMessage

import pytest

from engine.errors import InputError
from engine.histories import archives
from engine.histories.files import read_file, read_stream
from engine.histories.pokerstars_writer import write_hand
from engine.histories.record import HandRecord, Skipped
from tests.engine.histories.samples import ACPC, CASH, PHH, SITES, TOURNAMENT, random_record, read

MAIL_HEADERS = (
    "From: support@example.com\nSubject: PokerStars Hand History Request\nDate: Sat, 9 Mar 2024\n\n"
)


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(data):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        entry = tarfile.TarInfo("hands")
        entry.size = len(data)
        archive.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def mailed(text, encoding):
    mail = EmailMessage()
    mail.set_content(text, cte=encoding)
    return bytes(mail)


SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-16 without a mark, little-endian": lambda text: text.encode("utf-16-le"),
    "utf-16 with a stray last byte": lambda text: f"{text}\n".encode("utf-16") + b"\0",
    "a leading nul": lambda text: "\0" + text,
    "windows-1252": lambda text: text.encode("cp1252"),
    "loose accents": lambda text: text.replace("ë", "e\u0308", 1),
    "typeset": lambda text: re.sub(r"(Table:?) '(.*)'", r"\1 ‘\2’", text.replace(" - ", " – ")).replace(
        "d'em", "d’em"
    ),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "double spaced": lambda text: text.replace("\n", " \n\n"),
    "mail headers": lambda text: MAIL_HEADERS + text,
    "forwarded": lambda text: "Look:\n> " + text.replace("\n", "\n> "),
    "quoted-printable": lambda text: mailed(text, "quoted-printable"),
    "base64": lambda text: mailed(text, "base64"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode("utf-16")),
    "zip": lambda text: zipped({"a/hands": text, "__MACOSX/a/._hands": b"\0\5"}),
    "gzip in a zip": lambda text: zipped({"hands.gz": gzip.compress(text.encode())}),
    "tar": lambda text: tarred(text.encode()),
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    for text in (CASH, PHH, f"[1]\n{PHH}\n[2]\n{PHH}", ACPC, *SITES.values()):
        clean = read(text, any_table=True)
        assert all(isinstance(item, HandRecord) for item in clean)
        assert read(SAVED[saved](text), any_table=True) == clean


def test_joined_files_may_differ_in_encoding_and_lack_a_line_end():
    joined = CASH.rstrip().encode("utf-8-sig") + TOURNAMENT.encode("utf-8-sig") + CASH.encode("cp1252")
    assert read(joined) == read(CASH) + read(TOURNAMENT) + read(CASH)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("Full Tilt Poker Game #12: Table One", "Full Tilt"),
        ("CoinPoker Hand #12: NLH (1/2) 2024/03/09 20:15:04 CEST\nTable 'One' 6-max", "CoinPoker"),
        ("Main PokerStars n°12 : Hold'em No Limit (0,01 €/0,02 €)", "not in English"),
        ("PokerStars Hand Nr. 12: Hold'em No Limit ($1/$2)", "not in English"),
        ("Раздача PokerStars №12: Холдем безлимитный", "not in English"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", "no hands found: the file is binary, not text"),
        ("", "the file is empty"),
        ("Dear diary", "no hands found"),
        (b"Rar!\x1a\x07", "RAR files are not supported"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"\x1f\x8b broken", "damaged"),
        (zipped({}), "the archive is empty"),
        (gzip.compress(zipped({"a": ACPC})), "unpack it first"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"x")))), "unpack it first"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_what_is_not_a_supported_history_gets_its_cause_named(content, reason):
    (skipped,) = read(content)
    assert reason in skipped.reason
    assert skipped.whole_file


def test_one_bad_file_in_an_archive_does_not_stop_the_rest():
    skipped, record = read(zipped({"notes.txt": "hello", "hand.phh": PHH}))
    assert (skipped.file, [record]) == ("file/notes.txt", read(PHH))


def test_a_download_that_broke_off_gives_the_hands_before_the_break():
    records = [random_record(seed) for seed in range(200)]
    packed = gzip.compress("".join(map(write_hand, records)).encode())
    items = read(packed[: len(packed) // 2])
    assert items[:80] == records[:80]
    assert "damaged, cut off" in items[-1].reason


@pytest.mark.parametrize(
    "pack", [bytes, gzip.compress, lzma.compress, tarred, lambda data: zipped({"a": data})]
)
def test_a_file_past_the_limit_is_refused_before_its_first_hand(pack, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "SIZE_LIMIT", 100_000)
    path = tmp_path / "hands"
    path.write_bytes(pack(CASH.encode() + b"\n" * 100_000))
    with pytest.raises(InputError, match="larger than the limit"):
        next(read_file(path))


def test_hands_come_before_the_file_is_read_to_its_end():
    file = io.BytesIO((CASH * 2000).encode())
    assert next(read_stream(file, "file")) == read(CASH)[0]
    assert file.tell() < len(file.getvalue()) / 10


def test_endless_lines_and_hands_are_bounded():
    first, second = read(CASH.replace("*** FLOP", "x" * 40_000 + "\n*** FLOP", 1).replace("€0.33", "€3"))
    assert (first, second.line) == (read(CASH)[0], 34)
    assert (
        "longer than the limit"
        in read(CASH.replace("*** FLOP", "chatter\n" * 20_000 + "*** FLOP", 1))[0].reason
    )


def test_random_damage_never_raises():
    dice, outcomes = random.Random(1), set()
    for _ in range(1500):
        data = bytearray(dice.choice([CASH, TOURNAMENT, PHH, ACPC, *SITES.values()]).encode())
        for _ in range(dice.randint(1, 3)):
            place = dice.randrange(len(data))
            data[place : place + dice.randint(0, 4)] = dice.choices(
                b"019 \n:/|[]$.,\"'-?r\xff", k=dice.randint(0, 3)
            )
        outcomes |= set(map(type, read(bytes(data), any_table=True)))
    assert outcomes == {HandRecord, Skipped}
