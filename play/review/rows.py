"""Reads and writes many rows at once, where Django would take several times as long as the database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, JSONField, Model, QuerySet

Columns = dict[str, Any]  # one row's values, by the attribute name of each field


@contextmanager
def row_cursor(values: QuerySet[Any, Any]) -> Iterator[Iterable[tuple[Any, ...]]]:
    """The rows of a `values_list` of numbers and text, as the database gives them."""
    try:
        statement = values.query.sql_with_params()
    except EmptyResultSet:
        yield ()
        return
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(*statement)
        yield cursor.cursor


def plain_rows(values: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    with row_cursor(values) as rows:
        return list(rows)


def insert_rows(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """All rows name the same fields, and the others take their defaults."""
    if not rows:
        return
    fields = [field for field in model._meta.concrete_fields if not field.db_returning]
    database = connections[DEFAULT_DB_ALIAS]
    defaults = {
        field.attname: field.get_db_prep_save(field.get_default(), database)
        for field in fields
        if field.attname not in rows[0]
    }
    names = [*rows[0], *defaults]
    columns = ", ".join(map(database.ops.quote_name, names))
    statement = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(names))})"
    constants = ([value] * len(rows) for value in defaults.values())
    with database.cursor() as cursor:
        cursor.executemany(statement, list(zip(*_prepared(model, rows), *constants, strict=True)))


def update_rows(model: type[Model], rows: Mapping[int, Mapping[str, Any]]) -> None:
    """Change the same fields of each row, by its primary key."""
    if not rows:
        return
    database, changes = connections[DEFAULT_DB_ALIAS], list(rows.values())
    settings = ", ".join(f"{database.ops.quote_name(name)} = %s" for name in changes[0])
    statement = f"UPDATE {model._meta.db_table} SET {settings} WHERE {model._meta.pk.column} = %s"
    with database.cursor() as cursor:
        cursor.executemany(statement, list(zip(*_prepared(model, changes), rows, strict=True)))


def _prepared(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> list[list[Any]]:
    """[column, row]"""
    operations = connections[DEFAULT_DB_ALIAS].ops
    columns = []
    for name in rows[0]:
        field, values = model._meta.get_field(name), [row[name] for row in rows]
        if isinstance(field, DateTimeField):
            values = list(map(_stored_time, values))
        elif isinstance(field, JSONField):
            values = [operations.adapt_json_value(value, None) for value in values]
        columns.append(values)
    return columns


@lru_cache(maxsize=2048)  # A hand's time is written three times.
def _stored_time(at: datetime) -> object:
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(at)
