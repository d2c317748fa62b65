"""Where Bluffr keeps what it builds, and where it finds what it ships."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PROJECT_ROOT = Path(__file__).resolve().parent.parent


def cache_folder() -> Path:
    """The folder for compiled code and tables. Anything in it can be rebuilt."""
    return Path(os.environ.get("BLUFFR_CACHE") or user_cache_path("bluffr", appauthor=False))


def shipped_folder(name: str = "blueprints") -> Path:
    """A top-level data folder of the project. A wheel carries these inside `bluffr_site`."""
    in_wheel = PROJECT_ROOT / "bluffr_site" / name
    return in_wheel if in_wheel.is_dir() else PROJECT_ROOT / name
