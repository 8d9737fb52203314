"""Spark: a classic or Connect session. pyspark is not imported until there is one."""

import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from types import SimpleNamespace
from typing import Any

from ...errors import AprioriError, InputError
from ...journal import Journal
from ...statements import Column, Kind, Select, Table
from ..base import Existing, Listed, Row
from ..server import Server
from . import catalog
from .dialect import SparkDialect
from .errors import translated
from .publishing import Target
from .session import ASSUMED, ESCAPES, configured, rows_of

BATCH_ROWS = 20_000
# A table of so few rows, with no arrays or maps, is one partition: using it takes no shuffle.
SMALL_ROWS = 250_000
_KINDS: dict[Kind, str] = {
    "array": "array<.*",
    "text": "(string|char|varchar).*",
    "integer": "(tiny|small|big)?int",
    "number": "float|double|decimal.*",
    "boolean": "boolean",
    "other": ".*",
}


class Spark(Server):
    """Work tables are local checkpoints or, with a work schema, real tables.

    The journal spells both as tables, because SQL has no words for a checkpoint.
    """

    dialect = SparkDialect()
    title = "Spark"
    has_snapshot = False

    def __init__(self, session: Any, journal: Journal, secrets: tuple[str, ...] = ()) -> None:
        """`secrets` are texts that no message may show."""
        super().__init__(journal)
        self.session, self._secrets = session, secrets
        self._schema: tuple[str, ...] = ()
        # Every table and view that we began to make, with its checkpoint if it has one.
        self._made: dict[str, Any] = {}
        # The user's rows, as DataFrames: those that we looked at and did not make.
        self._inputs: list[Any] = []
        self._planned: set[tuple[str, ...]] = set()

    def use_work_schema(self, name: str) -> None:
        parts = self.dialect.table_parts(name)
        with self._translated():
            if not self.session.catalog.databaseExists(self.dialect.quote(*parts)):
                raise InputError(f"--work-schema {name}: there is no such schema. Create it.")
        self._schema = parts

    @staticmethod
    def takes(given: Any) -> bool:
        return _is(given, "DataFrame") or _is(given, "SparkSession")

    def adopt(self, label: str, given: Any) -> Table | None:
        if not _is(given, "DataFrame"):
            return None
        name = f"{self.prefix}{label}_{len(self._made)}"
        self._made[name] = None
        with self._translated():
            given.createTempView(name)
        return Table(name)

    def _translated(self) -> AbstractContextManager[None]:
        return translated(self._secrets)

    def _run(self, sql: str) -> tuple[list[Row], int | None]:
        return list(rows_of(self.session.sql(sql), lambda rows: rows.collect())), None

    def _stream(self, sql: str) -> Iterator[list[Row]]:
        rows = rows_of(self.session.sql(sql), lambda rows: rows.toLocalIterator())
        while batch := list(islice(rows, BATCH_ROWS)):
            yield batch

    def _describe(self, sql: str) -> list[Column]:
        rows = self.session.sql(sql)
        columns = [
            Column(name, type, next(k for k, p in _KINDS.items() if re.fullmatch(p, type, re.S)))
            for name, type in rows.dtypes
        ]
        if not any(name in sql for name in self.work):
            self._inputs.append(rows)
        self._planned |= catalog.planned(self.session, self.dialect, sql)
        return columns

    def _work_name(self, label: str) -> str:
        name = super()._work_name(label)
        return f"{self.dialect.quote(*self._schema)}.{name}" if self._schema else name

    def _create(self, name: str, select: Select) -> int | None:
        self._made[name] = None
        create = self.dialect.creation(name, select.sql)[-1]
        if self._schema:
            self.execute(create, select.purpose)
            return self.size(Table(name))
        with self.recording(create, select.purpose, "step") as statement:
            # A checkpoint cuts the lineage. Being eager, it also fixes the ids that were given.
            rows = self._made[name] = _checkpoint(self.session, select.sql)
            # But it keeps the planner's guess at its size, which would be squared at every
            # join. A cache is measured.
            statement.rows = int(rows.cache().count())
            if statement.rows <= SMALL_ROWS and not any("<" in type for _, type in rows.dtypes):
                rows = rows.coalesce(1)
            rows.createTempView(name)
        return statement.rows

    def _drop(self, name: str) -> None:
        with self.recording(f"DROP TABLE {name}", "", "step"):
            self._free(name)

    def _free(self, name: str) -> None:
        if name.startswith(self.prefix):
            self.session.catalog.dropTempView(name)
        else:
            if name not in self.work:
                # A CREATE that failed leaves a folder, which only dropping a table removes.
                with suppress(AprioriError), self._translated():
                    self._run(f"CREATE TABLE IF NOT EXISTS {name} (unfinished INT)")
            self._run(f"DROP TABLE IF EXISTS {name}")
        checkpoint = self._made.pop(name)
        if checkpoint is not None:
            checkpoint.unpersist()
            # Connect frees the rest with this last reference; a classic session would wait for
            # Java's garbage collector.
            if "_jdf" in vars(checkpoint):
                checkpoint._jdf.logicalPlan().child().rdd().unpersist(False)  # noqa: SLF001

    def tables(self) -> list[Listed]:
        return self.tables_near()

    def tables_near(self, *names: tuple[str, ...]) -> list[Listed]:
        with self._translated():
            return catalog.tables_near(self.session, self.dialect, names)

    def tables_read(self) -> set[tuple[str, ...]]:
        near = self.tables_near(*self._planned)
        return {t.parts for t in near if tuple(map(str.lower, t.parts)) in self._planned}

    def check_publishing(self, name: str) -> None:
        *schema, last = self.dialect.table_parts(name)
        target, known = self.dialect.quote(*schema, last), self.session.catalog
        with self._translated():
            if schema and not known.databaseExists(self.dialect.quote(*schema)):
                raise InputError(f"--into {name}: there is no such schema. Create it.")
            if not known.tableExists(target):
                return
            if known.getTable(target).tableType in ("VIEW", "TEMPORARY"):
                raise InputError(f"{name} is a view. Choose another name.")
            # A DataFrame has no SQL to tell what it reads, but it knows its files.
            files = set(self.session.table(target).inputFiles())
            if any(files.intersection(rows.inputFiles()) for rows in self._inputs):
                raise InputError(
                    f"{name} is part of the source, which is never changed. Choose another name."
                )

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        tag = f"apriori-sql{self.prefix}"
        self.session.addTag(tag)
        try:
            with self._translated(), configured(self.session, ASSUMED):
                yield
        except KeyboardInterrupt:
            with suppress(AprioriError), self._translated():
                self.session.interruptTag(tag)
            raise
        finally:
            self.session.removeTag(tag)

    def write(self, rows: Select, name: str, existing: Existing, comment: str | None) -> int | None:
        *schema, last = self.dialect.table_parts(name)
        table = self.dialect.quote(*schema, last)
        draft = self.dialect.quote(*schema, f"{self.prefix}draft_{len(self.journal.statements)}")
        target = Target(self, self.session, table, draft)
        with self.undoable(), self._translated(), configured(self.session, ESCAPES):
            if existing == "refuse" or not self.session.catalog.tableExists(table):
                target.create(rows, comment)
            elif existing == "append":
                raise InputError("Spark cannot add rows whole or not at all. Leave out --append.")
            else:
                try:
                    target.replace(rows, comment)
                finally:
                    self._run(f"DROP TABLE IF EXISTS {draft}")
        return self.size(Table(table))

    def close(self) -> None:
        self._closed = True
        # The session may be gone, and its views with it.
        with suppress(AprioriError), self._translated(), self.resources:
            for name in list(self._made):
                self._free(name)


def _is(given: Any, name: str) -> bool:
    modules = ("pyspark.sql", "pyspark.sql.connect.session")
    return any(isinstance(given, getattr(sys.modules.get(m), name, ())) for m in modules)


def _checkpoint(session: Any, sql: str) -> Any:
    # Connect gives a checkpoint to the thread's active session, whichever session made it.
    active = getattr(session, "_active_session", SimpleNamespace())
    before, active.session = getattr(active, "session", None), session
    try:
        # This coalesces nothing, but hides the checkpoint's sort order. Without adaptive
        # execution that may name columns which are gone, and then the cache fails.
        return session.sql(sql).localCheckpoint().coalesce(1_000_000)
    finally:
        active.session = before
