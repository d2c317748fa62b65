"""What the settings read from the environment and from the home folder."""

import os
import secrets
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from filelock import FileLock

from engine.errors import InputError

_SWITCH = {
    "1": True,
    "true": True,
    "yes": True,
    "on": True,
    "0": False,
    "false": False,
    "no": False,
    "off": False,
}


@dataclass(frozen=True)
class Limits:
    """The variable BLUFFR_ plus a field's name in capitals overrides that field."""

    guests_per_hour: int = 600  # from one address
    sign_ups_per_hour: int = 30  # from one address
    login_attempts: int = 10  # for one name from one address, before a pause
    api_requests_per_minute: int = 3000  # from one address
    messages_per_second: int = 40  # on one socket
    graded_imports_per_day: int = 500  # for one player
    sockets_per_player: int = 8  # on one server process
    sockets: int = 1000  # on one server process


def read_limits() -> Limits:
    return Limits(
        **{each.name: read_count(f"BLUFFR_{each.name.upper()}", each.default) for each in fields(Limits)}
    )


def read_count(name: str, default: Any) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal() or int(text) < 1:
        raise InputError(f"{name} must be a whole number of at least 1, not {text!r}")
    return int(text)


def read_switch(name: str) -> bool:
    text = os.environ.get(name, "").strip().lower() or "0"
    if text not in _SWITCH:
        raise InputError(f"{name} must be 1 or 0, not {text!r}")
    return _SWITCH[text]


def secret_key(home: Path) -> str:
    """The key kept in the home folder, made on first use."""
    path = home / "secret-key"
    try:
        with FileLock(home / "secret-key.lock"):
            path.touch(mode=0o600)
            if not path.read_text().strip():
                path.write_text(secrets.token_urlsafe(48))
            return path.read_text().strip()
    except OSError as error:
        raise InputError(f"cannot keep the secret key in {home}: {error.strerror}") from error
