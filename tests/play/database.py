"""A real server's SQLite database, from outside."""

import sqlite3
from contextlib import closing


def execute(server, statement):
    with closing(sqlite3.connect(server.folder / "bluffr.sqlite3", timeout=60)) as database, database:
        return database.execute(statement).fetchall()
