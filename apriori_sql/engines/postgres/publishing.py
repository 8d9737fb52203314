"""Puts rows in a user's table.

A table that is replaced stays the same table, so that its grants, indexes and views stay too.
"""

import tempfile
from collections.abc import Sequence
from functools import cached_property
from typing import IO

from psycopg import errors

from ...errors import AprioriError, InputError
from ...statements import Column, Select
from ..base import Engine, Existing, spooling
from . import catalog
from .reshaping import Shape
from .session import Session

_FROZEN = "These rows went through the client and COPY FREEZE, which lets older snapshots see them."
# Another run has replaced the rows since our snapshot, or a publication lacks a key for them.
_NO_DELETE = (errors.SerializationFailure, errors.ObjectNotInPrerequisiteState)


class Target:
    def __init__(self, engine: Engine, session: Session, name: str) -> None:
        self.engine, self.session = engine, session
        self.parts = engine.dialect.table_parts(name)
        self.name = engine.dialect.quote(*self.parts)

    def check(self) -> None:
        *schema, _ = self.parts
        if not self._exists():
            catalog.writable_schema(self.session, schema[-1] if schema else None, "--into")

    def select_into(self, rows: Select, existing: Existing) -> int | None:
        engine, select = self.engine, self.engine.complete(rows)
        if existing == "refuse" or not self._exists():
            return engine.execute(f"CREATE TABLE {self.name} AS\n{select}", rows.purpose)
        columns = catalog.columns(self.session, select)
        listed = self._listed(columns)
        insert = f"INSERT INTO {listed}\n{select}"
        if existing == "append" or self._deleted(columns):
            return engine.execute(insert, rows.purpose)
        if not self._freezes:
            self._truncate(columns)
            return engine.execute(insert, rows.purpose)
        with spooling(), tempfile.TemporaryFile() as file:
            # Readers will have to wait, so the slow part comes first.
            with engine.recording(f"COPY ({select}\n) TO STDOUT", "", "probe") as copy:
                self.session.copy_out(copy.sql, file)
            file.seek(0)
            self._truncate(columns)
            with engine.recording(insert, f"{rows.purpose}\n{_FROZEN}".strip(), "step") as done:
                done.rows = self._copy(f"COPY {listed} FROM STDIN (FREEZE)", file)
        return done.rows

    def copy_into(self, csv: IO[bytes], columns: Sequence[Column], existing: Existing) -> int:
        options = "FORMAT csv"
        if existing == "refuse" or not self._exists():
            declared = (f"{self.engine.dialect.quote(c.name)} {c.type}" for c in columns)
            self.engine.execute(f"CREATE TABLE {self.name} ({', '.join(declared)})")
        elif existing == "replace" and not self._deleted(columns):
            options += ", FREEZE" * self._freezes
            self._truncate(columns)
        return self._copy(f"COPY {self._listed(columns)} FROM STDIN ({options})", csv)

    def _copy(self, sql: str, file: IO[bytes]) -> int:
        with self.engine.recording(sql, "", "probe") as done:
            done.rows = self.session.copy_in(sql, file)
        return done.rows

    def describe_as(self, comment: str | None) -> None:
        if comment is not None:
            text = self.engine.dialect.literal(comment)
            if self.session.ask(catalog.IS_OWNER, self.name):
                self.engine.execute(f"COMMENT ON TABLE {self.name} IS {text}")
            else:
                self.engine.journal.notice(f"{self.name} keeps its comment: it has another owner.")

    def _exists(self) -> bool:
        # Not from pg_class, where our snapshot would miss a table that is newer.
        ((kind,),) = self.session.ask(
            "SELECT type FROM pg_identify_object(CAST('pg_class' AS regclass), to_regclass(%s), 0)",
            self.name,
        )
        if kind not in (None, "table"):
            raise InputError(f"{self.name} is not a table, so it stays. Choose another name.")
        return kind is not None

    def _listed(self, columns: Sequence[Column]) -> str:
        return f"{self.name} ({', '.join(self.engine.dialect.quote(c.name) for c in columns)})"

    @cached_property
    def _hides_rows(self) -> bool:
        return bool(self.session.ask("SELECT row_security_active(%s)", self.name)[0][0])

    @property
    def _freezes(self) -> bool:
        """Whether the table takes COPY FREEZE: a partitioned one has no file of its own."""
        ((file,),) = self.session.ask("SELECT pg_relation_filenode(%s)", self.name)
        return file is not None and not self._hides_rows

    def _deleted(self, columns: Sequence[Column]) -> bool:
        """Empty the table in the way that blocks no reader, if that will do.

        DELETE misses rows that a policy hides, or that another run wrote since our snapshot.
        That run deleted the rows we see, which is an error here, unless there are none.
        """
        self.engine.execute(f"LOCK TABLE {self.name} IN EXCLUSIVE MODE")
        if self._hides_rows or Shape(self.engine, self.session, self.parts).changes(columns):
            return False
        try:
            with self.session.attempt():
                return bool(self.engine.execute(f"DELETE FROM {self.name}"))
        except AprioriError as error:
            if isinstance(error.__cause__, _NO_DELETE):
                return False
            raise

    def _truncate(self, columns: Sequence[Column]) -> None:
        """Leave the table with these columns and no rows."""
        self.engine.execute(f"TRUNCATE {self.name}")
        Shape(self.engine, self.session, self.parts).change_to(columns)
