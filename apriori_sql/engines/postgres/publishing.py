"""Puts rows in a user's table.

A table that is replaced stays the same table, so that its grants, indexes and views stay too.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import IO

from psycopg import errors

from ...errors import AprioriError, InputError
from ...statements import Column, Relation, Select, Table
from ..base import Engine
from . import catalog
from .session import Session

NAME_BYTES = 63


class Target:
    def __init__(self, engine: Engine, session: Session, name: str) -> None:
        self.engine, self.session = engine, session
        self.parts = engine.dialect.table_parts(name)
        self.name = engine.dialect.quote(*self.parts)

    def check(self) -> None:
        *schema, table = self.parts
        if len(table.encode()) > NAME_BYTES:
            raise InputError(f"PostgreSQL would cut {self.name} to {NAME_BYTES} bytes. Shorten it.")
        if not self._exists():
            catalog.writable_schema(self.session, schema[-1] if schema else None, "--into")

    def select_into(self, rows: Select, replace: bool) -> int | None:
        engine = self.engine
        if not (replace and self._exists()):
            create = f"CREATE TABLE {self.name} AS\n{engine.complete(rows)}"
            return engine.execute(create, rows.purpose)
        columns = engine.columns(rows)
        new: Relation = rows
        if not self._deleted(columns):
            # Readers will have to wait, so the slow part comes first.
            new = engine.store("published", rows)
            self._truncate(columns)
        select = engine.complete(engine.dialect.select(new))
        count = engine.execute(f"INSERT INTO {self._listed(columns)}\n{select}", rows.purpose)
        engine.drop(new)
        return count

    def copy_into(self, csv: IO[bytes], columns: Sequence[Column], replace: bool) -> int:
        if not (replace and self._exists()):
            self.engine.execute(f"CREATE TABLE {self.name} ({', '.join(self._declared(columns))})")
        elif not self._deleted(columns):
            self._truncate(columns)
        return self.session.copy_in(f"COPY {self._listed(columns)} FROM STDIN (FORMAT csv)", csv)

    def _exists(self) -> bool:
        found = self.session.ask(
            "SELECT relkind IN ('r', 'p') FROM pg_class WHERE oid = to_regclass(%s)", self.name
        )
        if found and not found[0][0]:
            raise InputError(f"{self.name} is not a table, so it stays. Choose another name.")
        return bool(found)

    def _declared(self, columns: Sequence[Column]) -> list[str]:
        return [f"{self.engine.dialect.quote(column.name)} {column.type}" for column in columns]

    def _listed(self, columns: Sequence[Column]) -> str:
        return f"{self.name} ({', '.join(self.engine.dialect.quote(c.name) for c in columns)})"

    def _deleted(self, columns: Sequence[Column]) -> bool:
        """Empty the table in the way that blocks no reader, if that will do.

        DELETE misses rows that a policy hides, or that another run wrote since our snapshot.
        That run deleted the rows we see, which is an error here, unless there are none.
        """
        self.engine.execute(f"LOCK TABLE {self.name} IN EXCLUSIVE MODE")
        hidden = self.session.ask("SELECT row_security_active(%s)", self.name)[0][0]
        if hidden or self._changes(columns):
            return False
        try:
            with self.session.attempt():
                return bool(self.engine.execute(f"DELETE FROM {self.name}"))
        except AprioriError as error:
            if isinstance(error.__cause__, errors.SerializationFailure):
                return False
            raise

    def _truncate(self, columns: Sequence[Column]) -> None:
        """Leave the table with these columns and no rows."""
        self.engine.execute(f"TRUNCATE {self.name}")
        try:
            if changes := self._changes(columns):
                self.engine.execute(f"ALTER TABLE {self.name} {', '.join(changes)}")
        except AprioriError as error:
            if not isinstance(error.__cause__, errors.DependentObjectsStillExist):
                raise
            raise InputError(
                f"{self.name} is as it was: the new rows lack a column that is in use, or have it "
                f"in another type ({error.__cause__.diag.message_detail}). "
                "Change what uses it, or choose another name."
            ) from None

    def _changes(self, new: Sequence[Column]) -> list[str]:
        old = self.engine.columns(Table(self.name))
        if self._is_built_upon():
            kept = [column for column in old if column in new]
        else:
            # Columns can only be added at the end, so their order costs a few more changes.
            alike = takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))
            kept = [column for column, _ in alike]
        quote = self.engine.dialect.quote
        return [
            *(f"DROP COLUMN {quote(column.name)}" for column in old if column not in kept),
            *(f"ADD COLUMN {added}" for added in self._declared([c for c in new if c not in kept])),
        ]

    def _is_built_upon(self) -> bool:
        """Whether a view, index, constraint or grant rests on one of the columns."""
        return bool(
            self.session.ask(
                "SELECT 1 FROM pg_attribute WHERE attrelid = to_regclass(%s) AND attnum > 0"
                " AND (attacl IS NOT NULL OR EXISTS ("
                " SELECT 1 FROM pg_depend WHERE refobjid = attrelid AND refobjsubid = attnum))",
                self.name,
            )
        )
