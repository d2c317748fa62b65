"""Where Bluffr keeps what it builds, and where it finds what it ships."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

from engine.errors import InputError

PROJECT_ROOT = Path(__file__).resolve().parent.parent


def cache_folder() -> Path:
    """The folder for compiled code and tables. Anything in it can be rebuilt."""
    return Path(os.environ.get("BLUFFR_CACHE") or user_cache_path("bluffr", appauthor=False))


def home_folder() -> Path:
    """The folder for the database, the secret key and uploaded blueprints."""
    home = Path(os.environ.get("BLUFFR_HOME") or user_data_path("bluffr", appauthor=False))
    home = home.expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot use {home} as BLUFFR_HOME: {error.strerror}") from error
    if not os.access(home, os.W_OK):
        raise InputError(f"cannot use {home} as BLUFFR_HOME: it is not writable")
    return home


def shipped_folder(name: str = "blueprints") -> Path:
    """A top-level data folder of the project. A wheel carries these inside `bluffr_site`."""
    in_wheel = PROJECT_ROOT / "bluffr_site" / name
    return in_wheel if in_wheel.is_dir() else PROJECT_ROOT / name
