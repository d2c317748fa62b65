import logging

import pytest
from django.db import OperationalError
from django.urls import reverse

from bluffr_site.logs import LineFormatter, RepeatFilter


def record(message, created=0, level=logging.ERROR, **more):
    return logging.makeLogRecord(
        {
            "name": "play",
            "msg": message,
            "created": created,
            "levelno": level,
            "levelname": logging.getLevelName(level),
            **more,
        }
    )


def test_a_message_is_one_line():
    line = LineFormatter().format(record("Not Found: %s", args=("/a\r\nERROR \x1b[2J",)))
    assert line == "1970-01-01T00:00:00Z ERROR play: Not Found: /a ERROR  [2J"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("cannot reach postgresql://bluffr:{}@db/bluffr", "pa@ss:word"),
        ("cannot reach redis://:{}@127.0.0.1:6379/0", "hunter2"),
        ("host=db password={} user=bluffr", "hunter2"),
        ("Forbidden: " + reverse("review:shared", args=["TOKEN"]).replace("TOKEN", "{}"), "Zm9v_YmFy"),
        ("server_seed='{}'", "0123456789abcdef" * 4),
        ("DETAIL:  Failing row contains (7, {}).", "pbkdf2_sha256$1"),
    ],
)
def test_secrets_are_left_out_of_messages_and_tracebacks(text, secret):
    error = RuntimeError(text.format(secret))
    written = LineFormatter().format(record(str(error), exc_info=(RuntimeError, error, None)))
    assert secret not in written
    assert written.count("***") == 2


def test_a_lost_database_takes_one_line():
    error = OperationalError("the server closed the connection\n\tunexpectedly")
    line = LineFormatter().format(record("Cannot deal", exc_info=(OperationalError, error, None)))
    assert line.endswith("play: Cannot deal: the server closed the connection unexpectedly")


def test_a_flood_is_cut_short_and_counted():
    repeats = RepeatFilter()
    assert sum(repeats.filter(record("Table %d failed", args=(table,))) for table in range(200)) == 5
    assert repeats.filter(record("Something else"))
    assert all(repeats.filter(record("Made live", level=logging.INFO)) for _ in range(20))
    assert repeats.filter(later := record("Table %d failed", 61, args=(1,)))
    assert LineFormatter().format(later).endswith("Table 1 failed (195 like it were left out)")
