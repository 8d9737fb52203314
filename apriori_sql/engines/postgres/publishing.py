"""Puts rows in a user's table. A table that is replaced stays the same table, so that its
grants, indexes and views stay too, and readers see the old rows until the commit."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from psycopg import errors

from ...errors import AprioriError, InputError
from ...statements.relations import Column, Table
from ..base import Engine
from .session import Session


@dataclass(frozen=True)
class Target:
    engine: Engine
    session: Session
    name: str  # quoted

    def exists(self) -> bool:
        found = self.session.ask(
            "SELECT relkind IN ('r', 'p') FROM pg_class WHERE oid = to_regclass(%s)", self.name
        )
        if found and not found[0][0]:
            raise InputError(f"{self.name} is not a table, so it stays. Choose another name.")
        return bool(found)

    def declared(self, columns: Sequence[Column]) -> list[str]:
        return [f"{self.engine.dialect.quote(column.name)} {column.type}" for column in columns]

    def empty(self, columns: Sequence[Column], before_locking: Callable[[], None]) -> None:
        """Leave the table with these columns and no rows."""
        # Shuts out other writers, and no reader.
        self.engine.execute(f"LOCK TABLE {self.name} IN EXCLUSIVE MODE")
        changes = self._changes(columns)
        if not changes and self._deleted():
            return
        before_locking()
        self.engine.execute(f"TRUNCATE {self.name}")
        try:
            if changes:
                self.engine.execute(f"ALTER TABLE {self.name} {', '.join(changes)}")
        except AprioriError as error:
            if not isinstance(error.__cause__, errors.DependentObjectsStillExist):
                raise
            raise InputError(
                f"{self.name} is as it was: the new rows lack a column that is in use, or have it "
                f"in another type ({error.__cause__.diag.message_detail}). "
                "Change what uses it, or choose another name."
            ) from None

    def _deleted(self) -> bool:
        """DELETE blocks no reader, but misses rows that are hidden or newer than our snapshot."""
        if self.session.ask("SELECT row_security_active(%s)", self.name)[0][0]:
            return False
        with suppress(_Overtaken), self.session.attempt():
            try:
                return bool(self.engine.execute(f"DELETE FROM {self.name}"))
            except AprioriError as error:
                if isinstance(error.__cause__, errors.SerializationFailure):
                    raise _Overtaken from None
                raise
        return False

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
            *(f"ADD COLUMN {added}" for added in self.declared([c for c in new if c not in kept])),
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


class _Overtaken(Exception):
    """Another run replaced the rows since our snapshot."""
