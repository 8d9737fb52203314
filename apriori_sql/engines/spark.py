"""Spark: a classic or Connect session. pyspark is not imported until there is one."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from itertools import islice
from typing import Any

from ..errors import AprioriError, DatabaseError, InputError
from ..journal import Journal
from ..statements.dialects import Dialect
from ..statements.relations import Column, Kind, Select, Table
from .base import WORK_PREFIX, Engine, Listed, Row, Traits
from .spark_errors import translated

BATCH_ROWS = 20_000
_KINDS: dict[Kind, str] = {
    "array": "array<.*",
    "text": "(string|char|varchar).*",
    "integer": "(tiny|small|big)?int",
    "number": "float|double|decimal.*",
    "boolean": "boolean",
    "other": ".*",
}


class Spark(Engine):
    """Work tables are local checkpoints or, with a work schema, real tables.

    The journal spells both as tables, because SQL has no words for a checkpoint.
    """

    dialect = Dialect("spark")
    traits = Traits(bit_widths=(64, 64), row_cost=100, word_cost=1)

    def __init__(self, session: Any, journal: Journal, secrets: tuple[str, ...] = ()) -> None:
        """`secrets` are texts that no message may show."""
        super().__init__(journal)
        self.session, self._secrets = session, secrets
        # What we opened and must close: nothing, on a caller's session.
        self.resources = ExitStack()
        self._schema: tuple[str, ...] = ()
        # Every table and view that we began to make, with its checkpoint if it has one.
        self._made: dict[str, Any] = {}
        self._busy = False

    def use_work_schema(self, name: str) -> None:
        parts = self.dialect.table_parts(name)
        with self._translated():
            if not self.session.catalog.databaseExists(self.dialect.quote(*parts)):
                raise InputError(f"--work-schema {name}: there is no such schema. Create it.")
        self._schema = parts

    def adopt(self, label: str, frame: Any) -> Table:
        """A caller's DataFrame as a view, until `close`."""
        name = f"{self.prefix}{label}_{len(self._made)}"
        self._made[name] = None
        with self._translated():
            frame.createTempView(name)
        return Table(name)

    @classmethod
    def creation(cls, name: str, sql: str) -> list[str]:
        # The drop lets a script run again after it failed.
        return [f"DROP TABLE IF EXISTS {name}", f"CREATE TABLE {name} AS\n{sql}"]

    def frame(self) -> tuple[list[str], list[str]]:
        left: dict[str, bool] = {}
        for statement in self.journal.statements:
            work = re.match(rf"(CREATE|DROP) TABLE ((?:`.*`\.)?{self.prefix}\w+)", statement.sql)
            if work and statement.role == "step":
                left[work[2]] = work[1] == "CREATE"
        return [], [f"DROP TABLE IF EXISTS {name}" for name in left if left[name]]

    @classmethod
    def _common_table(cls, name: str, body: str) -> str:
        raise InputError(
            "Spark would plan each level again for every use of it, so it has no "
            "--single-statement. Leave that out to get a script."
        )

    def _translated(self) -> AbstractContextManager[None]:
        return translated(self._secrets)

    def _run(self, sql: str) -> tuple[list[Row], int | None]:
        return [tuple(row) for row in self.session.sql(sql).collect()], None

    def _stream(self, sql: str) -> Iterator[list[Row]]:
        rows = map(tuple, self.session.sql(sql).toLocalIterator())
        while batch := list(islice(rows, BATCH_ROWS)):
            yield batch

    def _describe(self, sql: str) -> list[Column]:
        return [
            Column(name, type, next(k for k, p in _KINDS.items() if re.fullmatch(p, type, re.S)))
            for name, type in self.session.sql(sql).dtypes
        ]

    def _work_name(self, label: str) -> str:
        name = super()._work_name(label)
        return f"{self.dialect.quote(*self._schema)}.{name}" if self._schema else name

    def _create(self, name: str, select: Select) -> int | None:
        self._made[name] = None
        create = self.creation(name, select.sql)[-1]
        if self._schema:
            return self.execute(create, select.purpose)
        with self.recording(create, select.purpose, "step") as statement:
            # A checkpoint cuts the lineage. Being eager, it also fixes the ids that were given.
            self._made[name] = self.session.sql(select.sql).localCheckpoint()
            self._made[name].createTempView(name)
            # But it keeps the planner's guess at its size, which would be squared at every
            # join. A cache is measured.
            statement.rows = int(self._made[name].cache().count())
        return statement.rows

    def _drop(self, name: str) -> None:
        with self.recording(f"DROP TABLE {name}", "", "step"):
            self._free(name)

    def _free(self, name: str) -> None:
        if name.startswith(self.prefix):
            self.session.catalog.dropTempView(name)
        else:
            self._run(f"DROP TABLE IF EXISTS {name}")
        checkpoint = self._made.pop(name)
        # Connect frees it with its last reference; a classic session only when Java collects.
        if checkpoint is not None and "_jdf" in vars(checkpoint):
            checkpoint._jdf.logicalPlan().rdd().unpersist(False)

    def tables(self) -> list[Listed]:
        return self.tables_near()

    def tables_near(self, *names: tuple[str, ...]) -> list[Listed]:
        """Listing a whole metastore can take minutes: only the current schema, and the names'."""
        with self._translated():
            current = self._run("SELECT current_catalog(), current_schema()")[0][0]
            listed = self._tables_in(current, visible=True)
            named = {(*current[: max(3 - len(name), 0)], *name[:-1]) for name in names}
            others = {tuple(map(str.lower, schema)): schema for schema in named}
            others.pop(tuple(map(str.lower, current)), None)
            for schema in others.values():
                listed += self._tables_in(schema, visible=False)
        return [table for table in listed if not table.parts[-1].startswith(WORK_PREFIX)]

    def _tables_in(self, schema: tuple[str, ...], visible: bool) -> list[Listed]:
        from pyspark.errors import AnalysisException

        quoted, views = self.dialect.quote(*schema), set()
        try:
            found = self._run(f"SHOW TABLES IN {quoted}")[0]
        except AnalysisException:
            return []
        # Some catalogs have no views, and say so with an error.
        with suppress(AnalysisException):
            views = {name for _, name, _ in self._run(f"SHOW VIEWS IN {quoted}")[0]}
        # A temporary view hides the table of its name.
        found.sort(key=lambda row: not row[2])
        return [
            Listed(("system", "session", name), True, True)
            if temporary and not namespace
            else Listed((*schema, name), visible, name in views or temporary)
            for namespace, name, temporary in found
            if visible or namespace
        ]

    @contextmanager
    def working(self) -> Iterator[None]:
        self._check_open()
        if self._busy:
            yield
            return
        self._busy, tag = True, f"apriori-sql{self.prefix}"
        self.session.addTag(tag)
        try:
            yield
        except KeyboardInterrupt:
            with suppress(AprioriError), self._translated():
                self.session.interruptTag(tag)
            raise
        finally:
            self._busy = False
            self.session.removeTag(tag)

    def publish(self, rows: Select, name: str, replace: bool) -> int | None:
        *schema, last = self.dialect.table_parts(name)
        target = self.dialect.quote(*schema, last)
        if replace:
            self._replace(rows, schema, last)
        else:
            self.execute(f"CREATE TABLE {target} AS\n{rows.sql}", rows.purpose)
        return self.size(Table(target))

    def _replace(self, rows: Select, schema: list[str], name: str) -> None:
        """Spark's own catalog has no CREATE OR REPLACE, so a finished draft is renamed."""
        quote = self.dialect.quote
        draft, target = quote(*schema, f"{self.prefix}draft"), quote(*schema, name)
        self._made[draft] = None
        self.execute(f"CREATE TABLE {draft} AS\n{rows.sql}", rows.purpose)
        self.execute(f"DROP TABLE IF EXISTS {target}")
        # From here on the draft is the only copy.
        del self._made[draft]
        try:
            self.execute(f"ALTER TABLE {draft} RENAME TO {quote(name)}")
        except AprioriError as error:
            raise DatabaseError(f"{error}\nThe rows are in the table {draft}.") from None

    def close(self) -> None:
        self._closed = True
        self.work.clear()
        # The session may be gone, and its views with it.
        with suppress(AprioriError), self._translated(), self.resources:
            for name in list(self._made):
                self._free(name)
