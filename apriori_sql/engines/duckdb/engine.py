"""The engine: its settings, transactions and work tables."""

import glob
import re
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import duckdb

from ...journal import Journal
from ...options import Execution
from ...statements import Column, Kind, Select, Table
from ..base import WORK_PREFIX, Engine, Listed, Row
from .dialect import SETTINGS, DuckDBDialect
from .errors import translated

# DuckDB is slow to parse more rows than this, and can be handed them directly.
MOST_LITERALS = 2000
BATCH_ROWS = 65_536
# A larger join outgrows the processor's cache, and one over arrays does not spill well.
JOIN_ROWS_A_THREAD = 1_000_000
_KINDS: dict[Kind, str] = {
    "array": r".*\]",
    "text": "VARCHAR.*",
    "integer": "U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER",
    "number": "FLOAT|DOUBLE|DECIMAL.*",
    "boolean": "BOOLEAN",
    "other": ".*",
}
_INSTANT = ("PRAGMA", "SET", "RESET", "DROP", "DESCRIBE", "BEGIN", "COMMIT", "ROLLBACK")
_POLICY, _LENIENT = "transaction_invalidation_policy", "SYNTACTIC_ERRORS_DO_NOT_INVALIDATE"


class DuckDB(Engine):
    dialect = DuckDBDialect()
    title = "DuckDB"

    def __init__(
        self, connection: duckdb.DuckDBPyConnection, journal: Journal, options: Execution
    ) -> None:
        options.refuse(("pull", "work_schema"), "is for a database server, and DuckDB runs here")
        super().__init__(journal)
        self.connection = connection
        self._worker = ThreadPoolExecutor(1)

    @classmethod
    def open(
        cls, journal: Journal, options: Execution, path: Path | None = None, writable: bool = False
    ) -> Self:
        """Open a file or, with none, a database in memory."""
        with ExitStack() as resources, translated():
            # The default spill folder is beside the file, where we may not be able to write.
            spill = resources.enter_context(tempfile.TemporaryDirectory(prefix="apriori-sql-"))
            config: dict[str, Any] = {"temp_directory": spill}
            if options.memory_limit:
                config["memory_limit"] = options.memory_limit
            if options.threads:
                config["threads"] = options.threads
            place, read_only = (path.resolve(), not writable) if path else (":memory:", False)
            connection = resources.enter_context(duckdb.connect(place, read_only, config))
            connection.execute("SET enable_progress_bar = false").fetchall()
            engine = cls(connection, journal, options)
            engine.resources = resources.pop_all()
        if path:
            engine.path, engine.title = path, path.name
        return engine

    def partitions(self, rows: int) -> int:
        threads = int(self._current("threads")["threads"])
        return rows // (threads * JOIN_ROWS_A_THREAD) + 1

    def _translated(self) -> AbstractContextManager[None]:
        return translated()

    def _run(self, sql: str) -> tuple[list[Row], int | None]:
        def run() -> list[Row]:
            return self.connection.execute(sql).fetchall()

        rows = run() if sql.startswith(_INSTANT) else self.interruptibly(run)
        return rows, rows[0][0] if rows and sql.startswith(("CREATE", "INSERT")) else None

    def interruptibly[T](self, work: Callable[[], T]) -> T:
        """DuckDB looks for Ctrl-C only between tasks, and one task can be the whole statement."""
        running = self._worker.submit(work)
        try:
            while not wait([running], 0.2).done:
                pass
        finally:
            while not running.done():
                self.connection.interrupt()
                wait([running], 0.02)
        return running.result()

    def write_file(self, select: str, path: Path, options: str) -> int:
        """Write a SELECT's rows to a file, and say how many."""
        copy = f"COPY ({select}) TO {self.dialect.literal(str(path))} ({options})"
        return int(self._run(copy)[0][0][0])

    def append_from(self, origin: Engine, rows: Select, label: str) -> Table:
        """Another engine's rows as a work table, in their order and nearest types."""
        quote, name = self.dialect.quote, f"{self.prefix}{label}_{len(self.journal.statements)}"
        columns = (
            f"{quote(c.name)} {origin.dialect.duckdb_type(c.type)}" for c in origin.columns(rows)
        )
        self.execute(f"CREATE TEMP TABLE {name} ({', '.join(columns)})")
        self.work[name] = rows
        with self.connection.appender(name) as appender:
            for batch in origin.stream(rows):
                appender.append_rows(batch)
        return Table(name)

    def receive(self, label: str, origin: Engine, rows: Table, again: Select | None) -> Table:
        if again:
            return self.store(label, again)
        if origin.size(rows) > MOST_LITERALS:
            return self.append_from(origin, origin.dialect.select(rows), label)
        return super().receive(label, origin, rows, again)

    def publish_from(self, origin: DuckDB, rows: Select, name: str, replace: bool) -> int:
        """Two connections share no tables, so the rows travel as Parquet."""
        with tempfile.TemporaryDirectory(prefix="apriori-sql-") as folder, self.in_order():
            origin.write_file(rows.sql, path := Path(folder, "rows"), "FORMAT parquet")
            pattern = self.dialect.literal(glob.escape(str(path)))
            file = Table(f"read_parquet({pattern}, hive_partitioning = false)")
            return self.publish(self.dialect.select(file), name, replace) or 0

    def _stream(self, sql: str) -> Iterator[list[Row]]:
        return self._batches(*self._park(sql))

    def detached(self, select: Select) -> Iterator[list[Row]]:
        with self.recording(select.sql, select.purpose, "result") as statement:
            name, statement.rows = self._park(select.sql)
        return self._batches(name, statement.rows)

    def _park(self, sql: str) -> tuple[str, int]:
        """Any other statement would silently end an open result, so rows wait in a table."""
        name = f"{self.prefix}stream_{len(self.journal.statements)}"
        with self.in_order():
            total = self._run(f"CREATE TEMP TABLE {name} AS {sql}")[1] or 0
        return name, total

    def _batches(self, name: str, total: int) -> Iterator[list[Row]]:
        for start in range(0, total, BATCH_ROWS):
            self._check_open()
            with translated():
                # Row numbers change when the caller commits.
                ((first,),), _ = self._run(f"SELECT min(rowid) + {start} FROM {name}")
                span = f"rowid BETWEEN {first} AND {first + BATCH_ROWS - 1}"
                batch, _ = self._run(f"FROM {name} WHERE {span} ORDER BY rowid")
            yield batch
        with suppress(duckdb.Error):
            self._run(f"DROP TABLE {name}")

    def _describe(self, sql: str) -> list[Column]:
        return [
            Column(name, type, next(k for k, p in _KINDS.items() if re.fullmatch(p, type, re.S)))
            for name, type, *_ in self._run(f"DESCRIBE {sql}")[0]
        ]

    def tables(self) -> list[Listed]:
        with translated():
            rows, _ = self._run(
                "SELECT database_name, schema_name, table_name, is_view,"
                " in_search_path(database_name, schema_name) FROM ("
                " SELECT database_name, schema_name, table_name, false AS is_view"
                " FROM duckdb_tables() UNION ALL"
                " SELECT database_name, schema_name, view_name, true"
                " FROM duckdb_views() WHERE NOT internal"
                ") ORDER BY database_name <> 'temp', 1, 2, 3"
            )
        return [
            Listed((database, schema, name), visible, is_view)
            for database, schema, name, is_view, visible in rows
            if not name.startswith(WORK_PREFIX)
        ]

    def definitions(self, table: Listed) -> list[str]:
        name = ", ".join(map(self.dialect.literal, table.parts))
        same = f"(database_name, schema_name, view_name) = ({name})"
        with translated():
            return [sql for (sql,) in self._run(f"SELECT sql FROM duckdb_views() WHERE {same}")[0]]

    def macros(self) -> dict[str, str]:
        with translated():
            rows, _ = self._run(
                "SELECT lower(function_name), string_agg('SELECT (' || macro_definition || ')',"
                " ' UNION ALL ') FROM duckdb_functions()"
                " WHERE NOT internal AND macro_definition IS NOT NULL GROUP BY 1"
            )
        return dict(rows)

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with ExitStack() as stack:
            with translated():
                # DuckDB has no savepoints: after a failure in the caller's transaction, no
                # setting could be put back. There we do without them, at some cost in speed.
                self._tuned = not self._in_transaction()
                stack.enter_context(self._settings(SETTINGS) if self._tuned else self._lenient())
                if self.work and not self.work.keys() <= self._present():
                    # The caller has rolled back the transaction that made them.
                    self._drop_present()
                    self.work.clear()
                    self.epoch += 1
            yield

    def in_order(self) -> AbstractContextManager[None]:
        """Statements inside keep their rows in the order read."""
        return self._settings({"preserve_insertion_order": "true"})

    @contextmanager
    def _settings(self, settings: dict[str, str]) -> Iterator[None]:
        before = self._current(*settings)
        try:
            self._set(settings)
            yield
        finally:
            # Nothing runs in an aborted transaction; the error that aborted it matters more.
            with suppress(duckdb.Error):
                # A value left on the session would hide the caller's next plain SET.
                self._run(";".join(f"RESET SESSION {name}" for name in settings))
                self._set(dict(before.items() - self._current(*settings).items()))

    def _current(self, *names: str) -> dict[str, str]:
        asked = ", ".join(f"CAST(current_setting('{name}') AS TEXT)" for name in names)
        return dict(zip(names, self._run(f"SELECT {asked}")[0][0], strict=True))

    def _set(self, settings: dict[str, str]) -> None:
        for name, value in settings.items():
            self._run(f"SET SESSION {name} = '{value}'")

    @contextmanager
    def _lenient(self) -> Iterator[None]:
        """A mistyped column must not cost the caller their transaction."""
        before = self._current(f"current_{_POLICY}", f"default_{_POLICY}")
        if before[f"default_{_POLICY}"] == _LENIENT:
            yield
            return
        self._run(f"SET current_{_POLICY} = '{_LENIENT}'")
        try:
            yield
        finally:
            with suppress(duckdb.Error):
                self._run(f"SET current_{_POLICY} = '{before[f'current_{_POLICY}']}'")

    def _in_transaction(self) -> bool:
        ask = "SELECT current_transaction_id()"
        return self._run(ask) == self._run(ask)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        if self._in_transaction():
            yield
            return
        before = dict(self.work)
        self._run("BEGIN")
        try:
            yield
        except BaseException:
            self._run("ROLLBACK")
            self.work = before
            raise
        with translated():
            self._run("COMMIT")

    def check_publishing(self, name: str) -> None:
        target = self.dialect.table_name(name)
        with translated():
            self._run(f"EXPLAIN CREATE OR REPLACE TABLE {target} AS SELECT 1")

    def publish(self, rows: Select, name: str, replace: bool) -> int | None:
        target = self.dialect.table_name(name)
        create = "CREATE OR REPLACE TABLE" if replace else "CREATE TABLE"
        return self.execute(f"{create} {target} AS\n{rows.sql}", rows.purpose)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        # The caller may have closed the connection, or lost the transaction, and the tables too.
        with self._worker, self.resources, suppress(duckdb.Error):
            self._drop_present()

    def _present(self) -> set[str]:
        ours = f"temporary AND starts_with(table_name, '{self.prefix}')"
        # Not through `_run`: no thread can start if this is the program's exit.
        found = self.connection.execute(f"SELECT table_name FROM duckdb_tables() WHERE {ours}")
        return {name for (name,) in found.fetchall()}

    def _drop_present(self) -> None:
        if names := self._present():
            self._run(";".join(f"DROP TABLE temp.{name}" for name in names))
