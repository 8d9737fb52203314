"""Puts rows in a user's table, and keeps what is built upon it or refuses."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import duckdb

from ...errors import InputError, listing
from ...statements import Column, Select
from ..base import Engine, Existing, Listed, find_table
from . import catalog

# Parquet holds these types exactly.
_IN_PARQUET = (
    r"(BOOLEAN|U?(TINY|SMALL|BIG)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)|VARCHAR|BLOB|UUID|DATE"
    r"|TIMESTAMP( WITH TIME ZONE)?)(\[\])*"
)
# Such a view takes the columns of a `*` by their places.
_NAMES_COLUMNS = r'CREATE (TEMP )?VIEW ("[^"]*"|[^ "])+ \('


@dataclass
class Target:
    """To be used inside a transaction."""

    engine: Engine
    ask: catalog.Ask
    scanned: Callable[[str], set[str]]
    given: str

    def __post_init__(self) -> None:
        self.name = self.engine.dialect.table_name(self.given)

    def write(self, rows: Select, existing: Existing, comment: str | None) -> int | None:
        engine, dialect = self.engine, self.engine.dialect
        table = existing != "refuse" and find_table(engine, self.given, engine.tables())
        if table and comment is None:
            # Setting it again also makes one of two writers fail, whose rows might clash.
            ((comment,),) = self._about(table, "duckdb_tables()", "coalesce(comment, '')")
        if table and existing == "append":
            count = self._insert(rows)
        elif table:
            count = self._replace(table, rows)
        else:
            create = "CREATE OR REPLACE" if existing == "replace" else "CREATE"
            count = engine.execute(f"{create} TABLE {self.name} AS\n{rows.sql}", rows.purpose)
        if comment is not None:
            text = dialect.literal(comment) if comment else "NULL"
            engine.execute(f"COMMENT ON TABLE {self.name} IS {text}")
        return count

    def _insert(self, rows: Select) -> int | None:
        return self.engine.execute(f"INSERT INTO {self.name} BY NAME\n{rows.sql}", rows.purpose)

    def _columns(self, sql: str) -> dict[str, str]:
        """Not through the engine, which would take the table for one that the run reads."""

        return {name.lower(): type for name, type, *_ in self.ask(f"DESCRIBE {sql}")}

    def _replace(self, table: Listed, rows: Select) -> int | None:
        """DuckDB alters no table that has an index, so both are made again."""
        engine, dialect = self.engine, self.engine.dialect
        old, new = self._columns(self.name), self._columns(rows.sql)
        constraints = self._about(table, "duckdb_constraints()", "constraint_text")
        if constraints and old == new:
            engine.execute(f"DELETE FROM {self.name}")
            return self._insert(rows)
        indexes = self._about(table, "duckdb_indexes()", "index_name, sql")
        # Found before any change: in a caller's transaction, none could be undone.
        lost = [f"constraint {text}" for (text,) in constraints]
        if changed := {name for name in old if old[name] != new.get(name)}:
            built = [*((f"index {name}", sql) for name, sql in indexes), *self._views(table)]
            lost += (name for name, sql in built if self._uses(sql, changed))
        if lost:
            raise InputError(
                f"{self.name} is as it was: its columns must change for the new rows, and are in "
                f"use ({listing(lost)}). Change or drop what uses them, or choose another name."
            )
        # Its own schema, wherever in the search path that is.
        place = self.name if len(dialect.table_parts(self.given)) > 1 else self._place(table)
        count = engine.execute(f"CREATE OR REPLACE TABLE {place} AS\n{rows.sql}", rows.purpose)
        for name, sql in indexes:
            engine.execute(self._index(name, sql, table))
        return count

    def _place(self, table: Listed) -> str:
        ((*current,),) = self.ask("SELECT current_database(), current_schema()")
        is_here = table.parts[:-1] == tuple(current)
        return self.name if is_here else self.engine.dialect.quote(*table.parts)

    def _index(self, name: str, sql: str, table: Listed) -> str:
        """The stored statement does not say which database its table is in."""
        quote, unique = self.engine.dialect.quote, "UNIQUE " * sql.startswith("CREATE UNIQUE")
        keys = re.sub(r'^(?:"[^"]*"|[^"(])*?(?= USING |\()', "", sql).removesuffix(";")
        return f"CREATE {unique}INDEX {quote(name)} ON {quote(*table.parts)}{keys}"

    def _about(self, table: Listed, function: str, columns: str) -> list[tuple[str, ...]]:
        name = ", ".join(map(self.engine.dialect.literal, table.parts))
        same = f"(database_name, schema_name, table_name) = ({name})"
        return self.ask(f"SELECT {columns} FROM {function} WHERE {same}")

    def _views(self, table: Listed) -> Iterator[tuple[str, str]]:
        """The name and SQL of each view that shows the table's rows."""
        dialect = self.engine.dialect
        views = self.ask(
            "SELECT database_name, schema_name, view_name, sql FROM duckdb_views()"
            " WHERE NOT internal AND sql IS NOT NULL"
        )
        # Only those that lead to it by name are planned: any other may be slow or broken.
        names = [table.parts[-1]]
        for name in names:
            for view in [view for view in views if name.lower() in view[3].lower()]:
                views.remove(view)
                with suppress(duckdb.Error):
                    scans = self.scanned(f"FROM {dialect.quote(*view[:3])}")
                    if catalog.is_among(table, scans, dialect):
                        names.append(view[2])
                        yield f"view {view[2]}", view[3]

    def _uses(self, sql: str, columns: set[str]) -> bool:
        words = self.engine.dialect.words([sql], "A view or index")
        return bool(columns & words or ("*" in words and re.match(_NAMES_COLUMNS, sql)))


def through_parquet(column: Column, name: str) -> tuple[str, str]:
    """The SQL that writes a column to Parquet, and that reads it back as it was."""
    if re.fullmatch(_IN_PARQUET, column.type):
        return name, name
    return f"CAST({name} AS VARCHAR) AS {name}", f"CAST({name} AS {column.type}) AS {name}"
