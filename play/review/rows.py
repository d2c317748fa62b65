"""Reads and writes many rows at once, where Django would take several times as long as the database."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, JSONField, Model, QuerySet

Columns = dict[str, Any]  # one row's values, by the attribute name of each field


def plain_rows(values: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """The rows of a `values_list` of numbers and text, as the database gives them."""
    try:
        statement, parameters = values.query.sql_with_params()
    except EmptyResultSet:
        return []
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, parameters)
        return list(cursor.fetchall())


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
    constants = list(defaults.values())
    with database.cursor() as cursor:
        cursor.executemany(statement, [values + constants for values in _prepared(model, rows)])


def update_rows(model: type[Model], rows: Mapping[int, Mapping[str, Any]]) -> None:
    """Change the same fields of each row, by its primary key."""
    if not rows:
        return
    database, changes = connections[DEFAULT_DB_ALIAS], list(rows.values())
    settings = ", ".join(f"{database.ops.quote_name(name)} = %s" for name in changes[0])
    statement = f"UPDATE {model._meta.db_table} SET {settings} WHERE {model._meta.pk.column} = %s"
    with database.cursor() as cursor:
        cursor.executemany(
            statement, [[*values, pk] for pk, values in zip(rows, _prepared(model, changes), strict=True)]
        )


def _prepared(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> list[list[Any]]:
    database, names = connections[DEFAULT_DB_ALIAS], list(rows[0])
    table = [[row[name] for name in names] for row in rows]
    for place, name in enumerate(names):
        if isinstance(field := model._meta.get_field(name), DateTimeField | JSONField):
            for values in table:
                values[place] = field.get_db_prep_save(values[place], database)
    return table
