"""Copies rows from another engine into DuckDB."""

from ..statements.relations import Select, Table
from .base import Engine
from .duckdb import DuckDB


def copy_to_duckdb(origin: Engine, rows: Select, target: DuckDB, label: str) -> Table:
    """The rows as a work table of `target`, in their order and nearest types."""
    quote, name = target.dialect.quote, target.prefix + label
    columns = [(quote(c.name), origin.dialect.duckdb_type(c.type)) for c in origin.columns(rows)]
    target.execute(f"CREATE TEMP TABLE {name} ({', '.join(map(' '.join, columns))})")
    target.work[name] = rows
    with target.connection.appender(name) as appender:
        for batch in origin.stream(rows):
            appender.append_rows(batch)
    return Table(name)
