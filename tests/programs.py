"""Tests that need PostgreSQL or Redis are skipped without them, except in CI."""

import os

import pytest

from benchmarks.rig.process import MissingProgramError
from benchmarks.rig.services import find_program


def require_postgres_and_redis():
    try:
        for name in ("initdb", "redis-server"):
            find_program(name)
    except MissingProgramError as error:
        give_up = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        give_up(f"this needs PostgreSQL and Redis, and {error}")
