"""The server's log: a line for each event on standard error, with no secret in it and no flood."""

import logging
import re
import time
from typing import Any

from django.db.utils import OperationalError

from play.web.disk import is_out_of_room

_REPEATS, _REPEAT_SECONDS = 5, 60  # how often one warning or error is written in how long
_REMEMBERED = 1000  # kinds of message
_SECRETS = re.compile(
    r"(?<=://)[^\s/]*(?=@)"  # the name and password in an address
    r"|(?<=password=)[^\s&]+"
    r"|(?<=/shared/)[^\s/]+"  # the token that opens a shared hand
    r"|\b[0-9a-f]{64}\b"  # a deck's seed
    r"|(?<=Failing row contains ).*"  # PostgreSQL quotes a row that it refuses
)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


class LineFormatter(logging.Formatter):
    """A message stays on its line, so that a visitor's text cannot pass for another event."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%dT%H:%M:%SZ", style="{")
        self.converter = time.gmtime

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        line = _CONTROLS.sub(" ", super().formatMessage(record)).rstrip()
        left_out = getattr(record, "left_out", 0)
        return f"{line} ({left_out:,} like it were left out)" if left_out else line

    def format(self, record: logging.LogRecord) -> str:
        # A database that is down, or a full disk, is no fault in the code, so a traceback would add nothing.
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, OperationalError) or is_out_of_room(error):
            brief = {"msg": f"{record.getMessage().removesuffix(f': {error}')}: {error}", "args": ()}
            record = logging.makeLogRecord(vars(record) | brief | {"exc_info": None, "exc_text": None})
        return _SECRETS.sub("***", super().format(record))


class RepeatFilter(logging.Filter):
    """When the database is down every table says so at once. A few of them are enough."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: dict[tuple[str, str], tuple[float, int]] = {}  # since when, and how many times

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        cause = record.exc_info[0] if record.exc_info else None
        kind = record.name, f"{record.levelno} {record.msg} {cause}"
        since, count = self._seen.get(kind, (record.created, 0))
        if record.created - since > _REPEAT_SECONDS:
            record.left_out, since, count = max(count - _REPEATS, 0), record.created, 0
        if len(self._seen) >= _REMEMBERED:
            self._seen.clear()
        self._seen[kind] = since, count + 1
        return count < _REPEATS


LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": LineFormatter}},
    "filters": {"repeats": {"()": RepeatFilter}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["repeats"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        **{name: {"level": "INFO"} for name in ("bluffr_site", "engine", "play")},
    },
}
