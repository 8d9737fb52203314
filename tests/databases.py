"""Real databases for the tests, behind one small interface."""

import itertools
import os
import uuid
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

import apriori_sql

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

_TYPES = {
    str: "TEXT",
    int: "BIGINT",
    float: "DOUBLE PRECISION",
    bool: "BOOLEAN",
    date: "DATE",
    Decimal: "NUMERIC(12, 2)",
    uuid.UUID: "UUID",
}
_numbers = itertools.count()


def missing(reason):
    """Skip for want of something that CI has, where it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def shared(name):
    if not (SHARED / name).exists():
        missing(f"needs ../shared/{name}")
    return SHARED / name


class Database:
    """`connection` is what `mine` takes. Subclasses add `insert` and `query`."""

    name = None

    def __init__(self, connection):
        self.connection = connection

    def table(self, rows, columns=("tid", "item")):
        """A new table of the rows, typed by their values. Gives its name."""
        rows, name = list(rows), f"t{next(_numbers)}"
        types = [
            _TYPES[next((type(row[i]) for row in rows if row[i] is not None), str)]
            for i in range(len(columns))
        ]
        self.create(name, columns, types, rows)
        return name

    def create(self, name, columns, types, rows):
        declared = ", ".join(
            f'"{column}" {type}' for column, type in zip(columns, types, strict=True)
        )
        self.query(f"CREATE TABLE {name} ({declared})")
        self.insert(name, rows)

    def baskets(self, baskets):
        return self.table(
            (tid, item) for tid, basket in enumerate(baskets) for item in basket or [None]
        )

    def mine(self, baskets, **options):
        return apriori_sql.mine(self.connection, table=self.baskets(baskets), **options)


class DuckDatabase(Database):
    name = "duckdb"

    def query(self, sql):
        return self.connection.execute(sql).fetchall()

    def insert(self, name, rows):
        with self.connection.appender(name) as appender:
            appender.append_rows(rows)


class PostgresDatabase(Database):
    name = "postgres"

    def query(self, sql):
        cursor = self.connection.execute(sql)
        return cursor.fetchall() if cursor.description else []

    def insert(self, name, rows):
        with self.connection.cursor().copy(f"COPY {name} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def counts(rows):
    """Itemset rows in the oracle's form."""
    rows = list(rows)
    found = {frozenset(row["items"]): row["count"] for row in rows}
    assert len(found) == len(rows), "an itemset appears twice"
    return found


def splits(rows):
    """Rule rows in the oracle's form."""
    rows = list(rows)
    found = {
        (frozenset(row["antecedent"]), frozenset(row["consequent"])): (
            row["count"],
            row["antecedent_count"],
            row["consequent_count"],
        )
        for row in rows
    }
    assert len(found) == len(rows), "a rule appears twice"
    return found
